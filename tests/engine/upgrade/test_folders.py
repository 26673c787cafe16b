"""`linreg upgrade` on unusual folders, and when it is interrupted. Nothing is graded here."""

import shutil

import pytest

from autograder.base import course_files as shipped
from autograder.base.course import Course
from autograder.base.errors import CourseError
from autograder.base.nbgrader_settings import NbgraderSettings
from autograder.base.outdated import why_outdated
from autograder.checks.stored import examples_file
from autograder.commands import upgrade as command
from autograder.commands.init import init
from autograder.commands.release import release as release_assignments
from autograder.release import handout
from autograder.upgrade import version_1
from tests.engine.gradebook.term import killed_at
from tests.engine.release.folders import snapshot
from tests.engine.upgrade.old_course import (
    FIRST,
    SECOND,
    append_to,
    copy_assignment,
    copy_of,
    drop_question,
    editing,
    keep_only,
    replace_in,
)
from tests.notebooks import REPOSITORY, tiny_cells, write_source
from tests.released import old_linreg

NEW = sorted(set(Course(REPOSITORY).assignment_names()) - set(version_1.ASSIGNMENTS))


@pytest.fixture
def upgrade(monkeypatch, capsys):
    """The command without its trial release, which is slow and changes nothing."""
    monkeypatch.setattr(command, "_trial_release", lambda course: ())
    return lambda course: command.upgrade(Course(course.root)) or capsys.readouterr().out


def course_only(course):
    files = snapshot(course.root).items()
    return {n: c for n, c in files if not n.startswith(("backups/", "gradebook.db"))}


def test_an_unedited_folder_gets_the_new_book_but_offers_no_new_assignment(old, upgrade):
    keep_only(old, FIRST)
    for path in old.root.glob("book/*.md"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))  # as git does on Windows
    replace_in(old.root / "_config.yml", "Linear Regression", "STAT 201")
    assert "Kept as you edited them: _config.yml\n" in upgrade(old)
    files = snapshot(old.root)
    for name, path in shipped.course_files(REPOSITORY).items():
        if name.startswith(("book/", "docs/", "_toc", ".git", "nbg")) or path.parent.name in NEW:
            assert files[name] == path.read_bytes(), name
    assert b"STAT 201" in files["_config.yml"]
    assert old.assignment_names() == [FIRST, *NEW]
    assert Course(old.root).settings.open_assignments == ([FIRST] if NEW else None)


def test_without_the_chicago_data_its_checks_are_ready_for_when_it_comes(old, upgrade, monkeypatch):
    keep_only(old, name := "04-chicago")
    monkeypatch.setenv("LINREG_DATA", "")
    upgrade(old)
    for file in (f"solutions/{name}/tasks.py", f"exercises/{name}/{examples_file(name)}"):
        assert b"design_matrix" in (old.root / file).read_bytes()
    assert not (old.root / "exercises" / name / "data").exists()


@pytest.mark.parametrize(
    ("lines", "ignored"),
    [
        ('c.CourseDirectory.ignore = ["*.bak"]', "*.bak"),
        ('c.CourseDirectory.ignore.append("*.bak")', "*.bak"),
        (
            'c.Autograde.sanitize_preprocessors = [\n  "autograder.pipeline.autograde.X",\n]',
            "*.pyc",
        ),
        ("# autograder.pipeline is the grader. Caf\xe9", "*.pyc"),
    ],
)
def test_an_edited_config_gets_the_shipped_hooks(old, upgrade, lines, ignored):
    keep_only(old)
    append_to(old.root / "nbgrader_config.py", f'{lines}\nc.ExportApp.plugin_class = "my.Plugin"\n')
    upgrade(old)
    ours, theirs = NbgraderSettings.of(Course(REPOSITORY)), NbgraderSettings.of(old)
    for section in ("Autograde", "GenerateAssignment", "GenerateFeedback"):
        assert theirs.config[section] == ours.config[section]
    assert theirs.config.ExportApp.plugin_class == "my.Plugin"
    assert {"tasks.py", ignored} <= set(theirs.directory.ignore)
    assert why_outdated(Course(old.root)) is None


def test_a_stub_that_students_really_have_stays_in_force(old, upgrade):
    keep_only(old, FIRST)
    append_to(old.root / "nbgrader_config.py", 'c.ClearSolutions.text_stub = "Réponse :"\n')
    replace_in(old.released_notebook(FIRST), "YOUR ANSWER HERE", "Réponse :")
    upgrade(old)
    assert NbgraderSettings.of(old).config.ClearSolutions.text_stub == "Réponse :"


def test_a_notebook_made_of_two_assignments_with_a_question_deleted(old, upgrade):
    copy_assignment(old, FIRST, "exam")
    with editing(old, "exam") as exam, editing(old, SECOND) as second:
        drop_question(second, "gradient")
        start, end = second.index("gradient_descent"), second.index("gradient_descent-edges")
        descent = second.cells[start : end + 1]
        own_gradient = "def gradient(X, y, beta):\n    return 2 * X.T @ (X @ beta - y)"
        exam.add(f'{own_gradient}\ncheck = Checks("{SECOND}")').cells[-1]["id"] = "given-gradient"
        exam.cells += descent
    keep_only(old, "exam")
    said = upgrade(old)
    assert f"checks of {FIRST} and {SECOND}." in said
    assert 'in place of subtracting it" does not fit' in said
    release_assignments(old, "exam")


def test_a_notebook_that_kept_only_the_set_up_cell(old, upgrade):
    cells = tiny_cells()
    cells[1].source += f'\nfrom autograder.checks import Checks\ncheck = Checks("{FIRST}")'
    write_source(old, "tiny", cells)
    keep_only(old, "tiny")
    upgrade(old)
    release_assignments(old, "tiny")
    assert handout.pack(old, "tiny") == old.download("tiny").read_bytes()


def test_what_a_release_would_refuse_is_reported(old, capsys):
    cells = tiny_cells()
    cells[3].source = "assert False"
    write_source(old, "tiny", cells)
    keep_only(old, "tiny")
    append_to(old.root / "_toc.yml", "# mine\n")
    command.upgrade(old)
    said = capsys.readouterr().out
    assert "tiny: NEEDS YOUR ATTENTION" in said and "cell 4 (double-visible)" in said
    assert why_outdated(Course(old.root)) is None


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (f"solutions/{FIRST}/{FIRST}.ipynb", "<<<< autograder.answers", "not a readable notebook"),
        (f"solutions/{FIRST}/tasks.py", "CHORES = []", "tasks.py is a file of yours"),
        ("nbgrader_config.py", "c.(", "nbgrader_config.py failed"),
        ("course.toml", "colour = 1\nformat = 3", "a later version of linreg"),
    ],
)
def test_it_stops_before_changing_anything(old, upgrade, name, content, message):
    (old.root / name).write_text(content)
    before = course_only(old)
    with pytest.raises(CourseError, match=message):
        upgrade(old)
    assert course_only(old) == before


def test_an_old_notebook_brought_into_a_new_folder(old, upgrade, tmp_path):
    init(tmp_path / "new")
    new = Course(tmp_path / "new")
    assert why_outdated(new) is None
    before = course_only(new)
    new.source_notebook("lent").parent.mkdir()
    shutil.copy(old.source_notebook(FIRST), new.source_notebook("lent"))
    assert "lent.ipynb uses autograder.answers" in why_outdated(new)
    upgrade(new)
    after = course_only(new)
    assert why_outdated(new) is None and after.items() >= before.items()
    assert set(after) - set(before) == {"solutions/lent/lent.ipynb", "solutions/lent/tasks.py"}


def test_a_clone_where_git_has_brought_the_new_files(old, release, upgrade, monkeypatch):
    write_source(old, "tiny", tiny_cells())
    (old.submitted("ann", "tiny")).mkdir(parents=True)
    shutil.copy(old.source_notebook("tiny"), old.submitted("ann", "tiny"))
    old_linreg(release, old.root, "grade", "tiny", "--no-sandbox")
    for name, path in shipped.course_files(REPOSITORY).items():
        (old.root / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, old.root / name)
    keep_only(old, "tiny", FIRST, *NEW)
    for module in ("assignments", "settings_files", "shipped_files"):
        monkeypatch.setattr(f"autograder.upgrade.{module}.shipped_course", lambda: old.root)
    pulled = course_only(old)
    assert why_outdated(Course(old.root)) == "its gradebook was written by linreg 1.0.0"
    said = upgrade(old)
    assert "tiny: kept 0 marks" in said and f"{FIRST}:" not in said
    changed = {name for name, _ in pulled.items() - course_only(old).items()}
    assert {n for n in changed if not n.startswith("reports/")} == (
        {"course.toml"} if NEW else set()
    )
    assert why_outdated(Course(old.root)) is None


def interrupted_everywhere(course, folder, upgrade, step):
    """Kills the upgrade at every so many writes, and runs it again. Returns how many it makes."""
    whole = copy_of(course, folder / "whole")
    report = upgrade(whole).splitlines()[1:-2]
    (backup,) = whole.root.glob("backups/before-*")
    originals = {name: old for name, old in snapshot(backup).items() if name != "report.txt"}
    for write in range(0, 10_000, step):
        shutil.rmtree(folder / "killed", ignore_errors=True)
        killed = copy_of(course, folder / "killed")
        with killed_at(write) as died:
            upgrade(killed)
        if not died:
            return write
        assert why_outdated(Course(killed.root))
        assert set(upgrade(killed).splitlines()) >= set(report)
        assert course_only(killed) == course_only(whole)
        (other,) = killed.root.glob("backups/before-*")
        assert snapshot(other).items() >= originals.items()
    raise AssertionError("it never finished")


@pytest.mark.parametrize("step", [97, pytest.param(5, marks=pytest.mark.long)])
def test_it_can_be_killed_at_any_write(old, upgrade, tmp_path, step):
    copy_assignment(old, FIRST, "resit")
    with editing(old, "resit") as paper:
        del paper.cells[paper.index("predict-edges") + 1 :]
    shutil.copy(old.source_notebook("resit"), old.root / "solutions/resit/draft.ipynb")
    old.released_notebook("resit").parent.mkdir()
    shutil.copy(old.released_notebook(FIRST), old.released_notebook("resit"))
    append_to(old.root / "nbgrader_config.py", "# mine\n")
    keep_only(old, "resit")
    assert interrupted_everywhere(old, tmp_path, upgrade, step) > 100
