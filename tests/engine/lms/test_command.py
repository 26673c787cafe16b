"""Each system's round trip through the real command, with real notebooks."""

import csv
import zipfile

import nbformat
import pytest

from autograder.base.tables import read_table
from autograder.execution.sandbox import obstacle
from tests.commands import grades, linreg, nbgrader
from tests.engine.grading.students import WRONG_DOUBLE, Paper
from tests.engine.lms.generated import (
    JANE,
    JOSE,
    MING,
    NAMESAKE,
    SYSTEMS,
    TUESDAY,
    files_of,
    gradebook,
    moodle_worksheet,
    table_bytes,
    upload_rows,
    write_folder,
    zip_bytes,
)
from tests.notebooks import tiny_course

UNCONFINED = ["--no-sandbox"] if obstacle() else []  # the notebooks here are our own
COLUMN = {"title": "Homework: tiny", "maximum": 20}
FEEDBACK = {
    "canvas": "doejane_102_9102_tiny-feedback.ipynb",
    "moodle": "Jane Doe_102_assignsubmission_file/tiny-feedback.html",
    "brightspace": "102-7700 - Jane Doe j_doe2 - Mar 2, 2026 115 PM/tiny-feedback.html",
}


def exported(system, cells=None):
    return table_bytes(gradebook(system, cells, **COLUMN))


def student(course, **columns):
    (found,) = (s for s, row in grades(course).items() if columns.items() <= row.items())
    return found


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.sample(1)
def test_from_the_download_to_the_upload(tmp_path, system):
    course = tiny_course(tmp_path)
    explained = Paper.blank(course).right().write("why", "It keeps sums.").encoded()
    half_right = Paper.blank(course).right().write("double", WRONG_DOUBLE).encoded()
    zipped = zip_bytes({"work/tiny.ipynb": Paper.blank(course).right().encoded()})
    papers = {JANE: explained, NAMESAKE: half_right, MING: explained[:200]}
    files = files_of(system, papers, file="tiny.ipynb") | files_of(
        system, {JOSE: zipped}, file="a.zip"
    )
    write_folder(tmp_path, {"all.zip": zip_bytes(files), "export.csv": exported(system)})
    upload = course.reports("tiny") / f"upload-to-{system}.csv"
    grade = ["grade", "tiny", "all.zip", "--roster", "export.csv", *UNCONFINED]

    said = " ".join(linreg(course, *grade).stdout.split())
    assert read_table(upload).rows == upload_rows(system, ["", "8", "16", "", ""], **COLUMN)
    assert "scaled from 10 points" in said
    statuses = sorted(row["status"] for row in grades(course).values())
    assert statuses == ["graded", "graded", "graded", "missing", "review"]
    if system in FEEDBACK:
        page = course.feedback_page(student(course, score="4"), "tiny")
        with zipfile.ZipFile(upload.with_name(f"feedback-for-{system}.zip")) as archive:
            assert len(archive.namelist()) == 2
            sent = archive.read(FEEDBACK[system]).decode()
        if system == "canvas":
            assert "<strong>4</strong> out of 10" in nbformat.reads(sent, 4).cells[2].source
        else:
            assert sent == page.read_text()

    # A marker marks, staff settle the cut-off notebook, and an appeal is settled in the LMS.
    (sheet,) = course.reports("tiny").glob("marking/*.csv")
    rows = list(csv.reader(sheet.read_text("utf-8-sig").splitlines(keepends=True)))
    column = next(row.index("mark") for row in rows if "mark" in row)
    next(row for row in rows if "It keeps sums." in row)[column] = "1.5"
    sheet.write_bytes(table_bytes(rows))
    linreg(
        course,
        "resolve",
        "tiny",
        student(course, status="review"),
        "--score",
        3,
        "--reason",
        "oral",
    )
    assert not upload.exists()
    write_folder(tmp_path, {"export.csv": exported(system, ["", "12.00", "16.00", "", ""])})
    linreg(course, *grade, "--marks", sheet)
    assert read_table(upload).rows == upload_rows(system, ["19", "", "", "6", ""], **COLUMN)


@pytest.mark.long
def test_nbgraders_due_date_decides_which_attempt_is_late(tmp_path):
    course = tiny_course(tmp_path)
    paper = Paper.blank(course).right().encoded()
    files = files_of("brightspace", {MING: paper, JANE: paper}, file="tiny.ipynb")
    files |= files_of("brightspace", {JANE: paper + b" "}, file="tiny.ipynb", time=TUESDAY)
    write_folder(tmp_path, {"all.zip": zip_bytes(files)})
    nbgrader(course, "db", "assignment", "add", "tiny", "--duedate", "2026-03-03 00:00:00 UTC")
    write_folder(course.root, {"course.toml": b'time_zone = "Europe/London"'})
    linreg(course, "grade", "tiny", "all.zip", *UNCONFINED)
    assert "is late, and displaced" in grades(course)[student(course, status="review")]["note"]


def graded_with_a_penalty(course, files, *options):
    write_folder(course.root, {"all.zip": zip_bytes(files)})
    linreg(course, "grade", "tiny", "all.zip", *options, *UNCONFINED)
    (row,) = grades(course).values()
    return row["status"], row["score"], row["note"]


@pytest.mark.long
def test_moodles_lateness_costs_the_penalty_or_is_reviewed(tmp_path):
    course = tiny_course(tmp_path)
    files = files_of("moodle", {JANE: Paper.blank(course).right().encoded()}, file="tiny.ipynb")
    rows = moodle_worksheet("English", {JANE: {"status": "Submitted - 3 days 2 hours late"}})
    settings = b"late_penalty_per_day = 10"
    write_folder(course.root, {"course.toml": settings, "w.csv": table_bytes(rows)})

    status, _, note = graded_with_a_penalty(course, files)
    assert (status, "--roster" in note) == ("review", True)
    late = ("graded", "4", "Handed in late by 3 days 2 hours, 4 points off.")
    assert graded_with_a_penalty(course, files, "--roster", "w.csv") == late
    assert read_table(course.reports("tiny") / "upload-to-moodle.csv").rows[1][2] == "4"
    assert graded_with_a_penalty(course, files) == late


@pytest.mark.long
def test_no_penalty_comes_from_the_servers_zone(tmp_path):
    """Handed in at 13:15 in Paris, which is 12:15 UTC: on time."""
    course = tiny_course(tmp_path)
    files = files_of("blackboard", {JANE: Paper.blank(course).right().encoded()}, file="tiny.ipynb")
    nbgrader(course, "db", "assignment", "add", "tiny", "--duedate", "2026-03-02 13:00:00 UTC")
    settings = b"late_penalty_per_day = 10\n"
    write_folder(course.root, {"course.toml": settings})
    status, score, note = graded_with_a_penalty(course, files)
    assert (status, score, "time_zone" in note) == ("review", "8", True)

    for zone, score in [(b"Europe/Paris", "8"), (b"America/Chicago", "7")]:
        write_folder(course.root, {"course.toml": settings + b'time_zone = "%s"' % zone})
        assert graded_with_a_penalty(course, files)[:2] == ("graded", score)


def test_a_locale_that_cannot_write_a_students_name(tmp_path):
    course = tiny_course(tmp_path)
    write_folder(tmp_path, {"all.zip": zip_bytes(files_of("canvas", {MING: b"{}"}))})
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = linreg(course, "grade", "tiny", "all.zip", *UNCONFINED, env=ascii_only, expect=1)
    assert "PYTHONUTF8=1" in done.stderr
