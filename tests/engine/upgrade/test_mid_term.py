"""A folder that version 1.0.0 made, released and graded goes on working after `linreg upgrade`."""

import io
import json
import shutil
import sys
import zipfile
from types import SimpleNamespace

import nbformat
import pytest
from nbgrader.api import Gradebook
from nbgrader.apps.api import NbGraderAPI

from autograder.base.course_files import course_files
from autograder.base.errors import CourseError
from autograder.base.nbgrader_settings import NbgraderSettings
from autograder.cli import main
from autograder.execution.sandbox import obstacle
from autograder.release import handout
from autograder.release.assignment import load_assignment
from autograder.submissions.notebook_file import handed_cells
from autograder.submissions.rebuild import rebuild
from autograder.upgrade import version_1
from autograder.upgrade.notebook_text import NEW_RULE
from tests.commands import grades, linreg, nbgrader
from tests.engine.grading.students import hand_in
from tests.engine.release.folders import run, snapshot
from tests.engine.upgrade.old_course import (
    FIRST,
    SECOND,
    append_to,
    copy_assignment,
    copy_of,
    drop_question,
    editing,
    replace_in,
    solved,
    use_plain_assert,
)
from tests.notebooks import REPOSITORY, tiny_cells, write_source
from tests.reference import has_its_data
from tests.released import old_commands

pytestmark = pytest.mark.skipif(bool(obstacle()), reason="needs the sandbox: run on Linux")

NAMES = [name for name in version_1.ASSIGNMENTS if has_its_data(name)]
MEAN = "assert squared_error(np.eye(2), np.array([1.0, 3.0]), np.zeros(2)) == 5"
OWN_SETTING = 'c.Exchange.timezone = "Europe/Paris"  # mine\n'
IGNORED_STUB = 'c.ClearSolutions.text_stub = "Write here."\n'


def edit_as_an_instructor(course):
    root = course.root
    replace_in(course.source_notebook(FIRST), "A gym would", "A clinic would")
    replace_in(course.source_notebook(SECOND), "So mend failed checks", "Always mend failed checks")
    shutil.copy(course.source_notebook(SECOND), root / "solutions" / SECOND / "draft.ipynb")
    replace_in(root / "book/02-matrix-form.md", "## The matrix equation", "## All rows at once")
    append_to(root / "docs/student.md", "Ask me on Fridays.\n")
    append_to(root / "nbgrader_config.py", OWN_SETTING + IGNORED_STUB)
    append_to(root / ".gitignore", "/notes/\n")
    write_source(course, "tiny", tiny_cells())
    copy_assignment(course, FIRST, "resit")
    with editing(course, "resit") as paper:
        drop_question(paper, "hand_difference")
        body = paper.cell("squared_error")["source"].partition("### BEGIN SOLUTION\n")[2]
        mean = "    return np.mean(residuals(X, y, beta) ** 2)\n    ### END SOLUTION"
        use_plain_assert(paper, "squared_error", body, mean, MEAN)


def hand_in_a_class(course):
    def paper(**answers):
        right = solved(course, FIRST)
        for name, source in answers.items():
            right.write(name, source)
        return right

    wrong = "def convert_coefficients(beta, x_factors, y_factor):\n    return beta / x_factors"
    papers = {
        "right": paper(),
        "stripped": paper(convert_coefficients=wrong).without_metadata().without_ids(),
        "appealed": paper(convert_coefficients=wrong),
        "lent": paper(predict="def predict(X, beta):\n    raise NotImplementedError()"),
    }
    written = next(q.name for q in load_assignment(course, FIRST).questions if q.written)
    papers["right"].write(written, "Misses on either side would cancel.")
    for student, work in papers.items():
        hand_in(course, student, work, FIRST)
    hand_in(course, "right", solved(course, "resit"), "resit")
    stripped = solved(course, "resit").without_metadata().without_ids()
    hand_in(course, "stripped", stripped, "resit")
    return written


@pytest.fixture(scope="module")
def term(release, as_made, tmp_path_factory):
    folder = tmp_path_factory.mktemp("term")
    old = copy_of(as_made, folder / "old")
    edit_as_an_instructor(old)
    edited = (FIRST, SECOND, "resit", "tiny")
    old_commands(release, old.root, *(["release", name] for name in edited))
    written = hand_in_a_class(old)
    appeal = ["resolve", FIRST, "appealed", "--score", "84", "--reason", "appeal"]
    old_commands(release, old.root, ["grade", FIRST], ["grade", "resit"], appeal)
    with Gradebook(f"sqlite:///{old.root}/gradebook.db") as formgrader:
        formgrader.find_grade(written, FIRST, FIRST, "right").manual_score = 5
        formgrader.db.commit()
    old_commands(release, old.root, ["grade", FIRST])
    new = copy_of(old, folder / "new")
    said = linreg(new, "upgrade").stdout
    return SimpleNamespace(release=release, old=old, new=new, said=said)


@pytest.fixture
def course(term, tmp_path):
    return copy_of(term.new, tmp_path / "course")


def test_the_stored_record_of_version_1_is_true(term):
    files = course_files(term.release)
    assert {n: version_1.digest(p.read_bytes()) for n, p in files.items()} == version_1.DIGESTS
    assert all(files[n].read_text().splitlines() == lines for n, lines in version_1.LINES.items())


@pytest.mark.parametrize(
    "command",
    ["build", "data", "release", f"grade {FIRST}", f"resolve {FIRST} right --accept", "init ."],
)
def test_until_then_every_command_stops(term, command, monkeypatch, capsys):
    before = snapshot(term.old.root)
    monkeypatch.chdir(term.old.root)
    assert main(command.split()) == 1
    assert "Run `linreg upgrade`" in capsys.readouterr().err
    assert snapshot(term.old.root) == before


@pytest.mark.parametrize(
    "command", [f"autograde {FIRST} --force", f"generate_assignment {FIRST} --force", "export"]
)
@pytest.mark.sample(1)
def test_until_then_nbgrader_stops_and_runs_nothing(term, command, tmp_path):
    course, ran = copy_of(term.old, tmp_path / "course"), tmp_path / "ran"
    hand_in(course, "writer", solved(course, FIRST).add(f"open({str(ran)!r}, 'w')"), FIRST)
    before = snapshot(course.root)
    assert "Run `linreg upgrade`" in nbgrader(course, *command.split(), expect=1).stderr
    assert snapshot(course.root) == before and not ran.exists()


def test_until_then_formgraders_buttons_stop(term, monkeypatch):
    before = snapshot(term.old.root)
    monkeypatch.chdir(term.old.root)
    settings = NbgraderSettings.of(term.old)
    api = NbGraderAPI(settings.directory, config=settings.config)
    for press in (lambda: api.autograde(FIRST, "right"), lambda: api.generate_assignment(FIRST)):
        with pytest.raises(CourseError, match="Run `linreg upgrade`"):
            press()
    assert snapshot(term.old.root) == before


def test_version_1_refuses_the_upgraded_folder(term):
    with pytest.raises(AssertionError, match="no setting 'format'"):
        old_commands(term.release, term.new.root, ["grade", FIRST])


def test_all_that_changed_is_in_a_backup_that_git_ignores(term, course):
    (backup,) = course.root.glob("backups/before-upgrade-*")
    before, after, kept = snapshot(term.old.root), snapshot(course.root), snapshot(backup)
    changed = {name: content for name, content in before.items() if after.get(name) != content}
    assert kept.pop("report.txt").decode() in term.said
    assert kept == changed and "gradebook.db" in changed
    run(course.root, "git", "init")
    untracked = run(course.root, "git", "status", "--short", "--untracked-files")
    assert "backups" not in untracked and f"examples/{FIRST}.json" in untracked


def test_a_second_run_does_nothing(course, monkeypatch, capsys):
    before = snapshot(course.root)
    monkeypatch.chdir(course.root)
    assert main(["upgrade"]) == 0
    assert "is up to date" in capsys.readouterr().out
    assert snapshot(course.root) == before


def test_edits_are_kept_and_reported(term):
    old, new = snapshot(term.old.root), snapshot(term.new.root)
    assert "Kept as you edited them: docs/student.md\n" in term.said
    assert "as you edited book/02-matrix-form.md." in term.said
    for name in ("docs/student.md", "book/03-least-squares.md", "solutions/tiny/tiny.ipynb"):
        assert new[name] == old[name]
    assert new["docs/author.md"] == (REPOSITORY / "docs/author.md").read_bytes()
    assert new[f"solutions/{SECOND}/drafts/draft.ipynb"] == old[f"solutions/{SECOND}/draft.ipynb"]
    assert OWN_SETTING.encode() in new["nbgrader_config.py"] and b"/notes/\n" in new[".gitignore"]
    assert "tasks.py" in NbgraderSettings.of(term.new).directory.ignore
    assert term.new.assignment_names() == term.old.assignment_names()
    assert f'{SECOND}: cell 3: your words on "A mistake costs once" stay' in term.said
    assert "resit: cell 3: its typed points differ" in term.said
    assert "resit: Your solution of best_candidate gives other results" in term.said
    assert term.said.count("gives other results") == 1
    assert "book lacks: 02-matrix-form#the-matrix-equation" in term.said


@pytest.mark.parametrize("name", version_1.ASSIGNMENTS)
def test_no_question_changes_and_old_notebooks_raise_no_doubt(term, name):
    assignment = load_assignment(term.new, name)
    handed = json.loads(term.old.released_notebook(name).read_bytes())
    pairs = zip(assignment.cells, handed["cells"], strict=True)
    changed = [cell.released for cell, old in pairs if cell.released != "".join(old["source"])]
    assert [text.partition("\n")[0] for text in changed] == ["## What counts"]
    assert (NEW_RULE in changed[0]) == (name != SECOND)
    assert f"{name}: cell 3: its typed" not in term.said
    assert " points: " not in "".join(c.source for c in nbformat.read(assignment.path, 4).cells)

    stripped = [cell | {"metadata": {}, "id": ""} for cell in handed["cells"]]
    for cells in (handed["cells"], stripped):
        work = rebuild(assignment, handed_cells(handed | {"cells": cells}))
        assert not work.doubts and not any(cell.touched for cell in work.cells)


@pytest.mark.long
def test_everything_releases(term, course):
    assert "NEEDS YOUR ATTENTION" not in term.said
    examples = {path: path.read_bytes() for path in course.root.glob("exercises/**/*.json")}
    said = linreg(course, "release").stdout
    assert all(f"Released {name} " in said for name in (*NAMES, "resit", "tiny"))
    assert len(examples) == 6 and all(path.read_bytes() == examples[path] for path in examples)
    assert not list(course.root.glob("exercises/*/tasks.py"))


@pytest.mark.parametrize("name", [FIRST, "resit"])
def test_the_books_download_works_before_any_new_release(term, name, tmp_path):
    zipfile.ZipFile(io.BytesIO(handout.pack(term.new, name))).extractall(tmp_path)
    cells = solved(term.new, name).cells
    code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    as_student = "import autograder\nautograder.staff = None\n" + code.replace("%matplotlib", "#")
    printed = run(tmp_path, sys.executable, "-c", as_student, MPLBACKEND="agg")
    assert f"{8 if name == FIRST else 6} of {8 if name == FIRST else 6} visible checks" in printed


def test_marks_and_decisions_stand_and_a_rise_is_listed(term, course):
    before = grades(term.old, FIRST)
    said = linreg(course, "grade", FIRST).stdout
    after = grades(course, FIRST)
    assert {student: row["status"] for student, row in after.items()} == dict.fromkeys(
        before, "graded"
    )
    scores = {student: row["score"] for student, row in after.items()}
    assert scores == {"right": "92", "stripped": "73", "appealed": "84", "lent": "76"}
    assert [student for student in before if before[student]["score"] != scores[student]] == [
        "lent"
    ]
    move = f"from {before['lent']['score']} to 76, after an upgraded grader"
    assert float(before["lent"]["score"]) < 76 and move in " ".join(said.split())
    assert "Waits" not in after["stripped"]["note"]


def test_a_copied_and_changed_assignment_grades_as_before(term, course):
    linreg(course, "grade", "resit")
    assert grades(course, "resit") == grades(term.old, "resit")
    assert {row["score"] for row in grades(course, "resit").values()} == {"74"}


def test_nbgrader_is_confined_afterwards(course, tmp_path):
    ran = tmp_path / "ran"
    hand_in(course, "writer", solved(course, FIRST).add(f"open({str(ran)!r}, 'w')"), FIRST)
    nbgrader(course, "autograde", FIRST, "--student", "writer")
    assert course.autograded_notebook("writer", FIRST).exists() and not ran.exists()
