"""An upload changes only what it should, and feedback reaches its author in a form that opens."""

import json
from dataclasses import replace

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from autograder.base.tables import read_table
from autograder.lms.feedback_notebook import as_notebook
from autograder.reports.markdown import untrusted_html
from tests.engine.lms.generated import (
    JANE,
    JOSE,
    MING,
    NAME,
    NOTEBOOK,
    SYSTEMS,
    TUESDAY,
    brightspace_file,
    canvas_file,
    files_of,
    gradebook,
    moodle_file,
    moodle_worksheet,
    upload_rows,
    work,
    zip_bytes,
)

WORK = {JANE: work(8), JOSE: work(10), MING: work(0)}


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_upload_holds_no_cell_that_it_does_not_fill(staff, system):
    staff.take(files_of(system, WORK))
    staff.send(gradebook(system, ["", "", "10.00", "7", "2"]))
    assert read_table(staff.upload).rows == upload_rows(system, ["8", "", "", "", ""])
    assert "holds 1 score for" in staff.said
    assert "already has 1 more" in staff.said
    (cell,) = staff.outcome.filled
    assert ("Doe" in cell.recipient.name, cell.score, cell.maximum) == (True, 8, 10)
    assert staff.scores()[cell.student] == 8


def test_canvass_notes_and_posting_policies_are_left_out(staff):
    rows = [[*row[:5], "old note", *row[5:]] for row in gradebook("canvas")]
    rows[0][5] = "Notes"
    rows.insert(1, [""] * 7 + ["Manual Posting", ""])
    staff.take(files_of("canvas", WORK))
    staff.send(rows)
    assert read_table(staff.upload).rows == upload_rows("canvas", ["8", "", "10", "0", ""])


def test_the_summary_says_when_an_export_may_be_older_than_an_upload(staff):
    staff.take(files_of("canvas", WORK))
    for cells, said in [(None, False), (None, True), (["8", "", "10", "0", ""], False)]:
        staff.send(gradebook("canvas", cells))
        assert ("An earlier run wrote 3 of these" in staff.said) == said


@pytest.mark.parametrize("system", ["canvas", "moodle", "blackboard"])
def test_a_name_is_no_formula_in_the_upload(staff, system):
    person = replace(JANE, first="=A1", last="=A2")
    staff.take(files_of(system, {person: work(8)}))
    assert staff.send(gradebook(system, people=[person])) == ["8"]
    assert not [c for c in read_table(staff.upload).rows[-1] if c.startswith("=")]


@pytest.mark.parametrize("language", ["English", "German"])
def test_moodles_upload_has_the_three_columns_that_it_needs(staff, language):
    rows = moodle_worksheet(language, {JANE: {"graded": "Monday, 9 March 2026, 9:00 AM"}})
    staff.take(files_of("moodle", {JANE: work(8)}))
    staff.send(rows)
    assert read_table(staff.upload).rows == [
        [rows[0][i] for i in (0, 1, 4, 10)],
        [rows[1][0], "Jane Doe", "8", "Monday, 9 March 2026, 9:00 AM"],
    ]


@pytest.mark.parametrize(("language", "no"), [("English", "No"), ("German", "Nein")])
def test_a_grade_that_moodle_would_not_change_is_listed(staff, language, no):
    staff.take(files_of("moodle", {JANE: work(8), JOSE: work(10)}))
    assert staff.send(moodle_worksheet(language, {JANE: {"changeable": no}, JOSE: {}})) == [
        "",
        "10",
    ]
    assert "holds 1 score" in staff.said
    assert "cannot be changed: Jane Doe" in staff.said


def test_the_summary_puts_moodles_worksheet_before_its_feedback(staff):
    staff.take(files_of("moodle", WORK))
    staff.send(gradebook("moodle"))
    steps = staff.outcome.notices[-1]
    assert steps.index("first") < steps.index("upload-to-") < steps.index("feedback-for-")


@pytest.mark.parametrize("rows", [None, gradebook("canvas"), gradebook("moodle")])
def test_a_moodle_group_gets_no_feedback_until_a_worksheet_names_its_members(staff, rows):
    staff.take({moodle_file(JANE, name="Red Team"): work(7)})
    staff.send(rows)
    assert not staff.outcome.zips
    assert not list(staff.course.reports(NAME).glob("*.zip"))
    assert ("grading worksheet: add --roster" if not rows else "was not filled in") in staff.said


@pytest.mark.parametrize("joint", ["/", "_/", "_"])
@pytest.mark.parametrize("name", ["Default group", "Standardgruppe"])
@pytest.mark.parametrize("others", [True, False])
def test_moodles_default_group_is_imported_and_reviewed(staff, joint, name, others):
    groups = ["Group", name, "Red", "Red", name, "Green"]
    rows = [[*r[:4], g, *r[4:]] for r, g in zip(gradebook("moodle"), groups, strict=True)]
    files = {f"{name}_assignsubmission_file{joint}{NOTEBOOK}": work(7)}
    assert staff.take(files | ({moodle_file(JANE, name="Red"): work(4)} if others else {})) == ()
    assert "default group" in staff.submissions()[0 if name < "Red" else -1].concern
    red = "4" if others else ""
    assert staff.send(rows) == ["", red, red, "", ""]

    assert staff.send(rows, accept=True) == ["7", red, red, "7", ""]
    sevens = [file.split("_")[1] for file, score in staff.feedback().items() if score == "7"]
    assert sevens == ["101", "104"]


@pytest.mark.parametrize(
    ("files", "sent"),
    [
        ({1: NOTEBOOK}, "1_{}.ipynb"),
        ({1: "work.IPYNB", 2: "work.pdf", 3: "work.html"}, "1_{}.ipynb"),
        ({1: "work.zip", 2: "notes.txt"}, "1_{}.zip"),
        ({1: "work.pdf", 2: "work.html"}, "2_{}.html"),
        ({1: "work.ipynb.txt"}, None),
    ],
)
def test_canvas_feedback_has_the_format_of_the_file_whose_name_it_will_take(staff, files, sent):
    contents = {".zip": zip_bytes({NOTEBOOK: work(8)})}
    staff.take(
        {
            canvas_file(JANE, f, attachment=n): contents.get(f[-4:], work(8))
            for n, f in files.items()
        }
        | {canvas_file(JOSE): work(8)}
    )
    staff.send(change=lambda result: replace(result, marks=()), accept=True)
    janes = [name for name in staff.feedback() if name.startswith("doejane")]
    assert janes == ([f"doejane_101_{sent.format(f'{NAME}-feedback')}"] if sent else [])
    assert ("by hand: doejane" in staff.said) == (not sent)


def test_a_students_text_stays_text_in_the_feedback_notebook():
    code = "a = 1\n\n# *not* a heading, at $2 or $3\n\n&lt;script&gt;"
    notebook = json.loads(as_notebook(f"<main><section><pre>{code}</pre></section></main>"))
    shown = BeautifulSoup(MarkdownIt().render(notebook["cells"][-1]["source"]), "html.parser")
    assert [tag.name for tag in shown.find_all()] == ["section", "pre"]
    assert shown.pre.text == "a = 1\n\n# *not* a heading, at $2 or $3\n\n<script>"


@pytest.mark.parametrize("joint", ["/", " - "])
def test_brightspace_feedback_goes_back_under_the_latest_attempts_name(staff, joint):
    staff.take(
        files_of("brightspace", {JANE: work(1), JOSE: work(2)}, joint=joint)
        | files_of("brightspace", {JANE: work(3)}, joint=joint, time=TUESDAY)
    )
    staff.send()
    page = f"{NAME}-feedback.html"
    assert staff.feedback() == {
        brightspace_file(JANE, page, TUESDAY, joint): "3",
        brightspace_file(JOSE, page, joint=joint): "2",
    }
    assert "Add Feedback Files for feedback-for-brightspace.zip" in staff.said


def test_a_formula_is_tex_again_in_the_feedback_notebook():
    html = untrusted_html(r"So $\beta < 1$, and $$X^T X$$")
    notebook = json.loads(as_notebook(f"<main><section>{html}</section></main>"))
    shown = BeautifulSoup(notebook["cells"][-1]["source"], "html.parser")
    assert shown.text.strip() == r"So $\beta < 1$, and $$X^T X$$"
