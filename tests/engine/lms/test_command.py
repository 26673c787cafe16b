"""Each system's round trip through the real command, with real notebooks."""

import csv
import zipfile

import pytest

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
    table_bytes,
    write_folder,
    zip_bytes,
)
from tests.notebooks import tiny_course

UNCONFINED = ["--no-sandbox"] if obstacle() else []  # the notebooks here are our own
FEEDBACK = {
    "canvas": "doejane_102_9102_tiny-feedback.html",
    "moodle": "Jane Doe_102_assignsubmission_file/tiny-feedback.html",
}


def exported(system, cells=None):
    return table_bytes(gradebook(system, cells, title="Homework: tiny", maximum=20))


def student(course, **columns):
    (found,) = (s for s, row in grades(course).items() if columns.items() <= row.items())
    return found


@pytest.mark.parametrize("system", SYSTEMS)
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
    assert upload.read_bytes() == exported(system, ["", "8", "16", "", ""])
    assert "scaled from 10 points" in said
    statuses = sorted(row["status"] for row in grades(course).values())
    assert statuses == ["graded", "graded", "graded", "missing", "review"]
    if system in FEEDBACK:
        page = course.feedback_page(student(course, score="4"), "tiny")
        with zipfile.ZipFile(upload.with_name(f"feedback-for-{system}.zip")) as archive:
            assert len(archive.namelist()) == 2
            assert archive.read(FEEDBACK[system]) == page.read_bytes()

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
    assert upload.read_bytes() == exported(system, ["19", "12.00", "16.00", "6", ""])


def test_nbgraders_due_date_decides_which_attempt_is_late(tmp_path):
    course = tiny_course(tmp_path)
    paper = Paper.blank(course).right().encoded()
    files = files_of("brightspace", {MING: paper, JANE: paper}, file="tiny.ipynb")
    files |= files_of("brightspace", {JANE: paper + b" "}, file="tiny.ipynb", time=TUESDAY)
    write_folder(tmp_path, {"all.zip": zip_bytes(files)})
    nbgrader(course, "db", "assignment", "add", "tiny", "--duedate", "2026-03-03 00:00:00 UTC")
    linreg(course, "grade", "tiny", "all.zip", *UNCONFINED)
    assert "is late, and displaced" in grades(course)[student(course, status="review")]["note"]
