"""Gradescope's export, laid out as other people's parsers and their samples have it."""

from datetime import datetime

import pytest

from autograder.base.errors import CourseError
from autograder.submissions.imports import import_download
from tests.engine.lms.generated import (
    JANE,
    JOSE,
    MING,
    NAME,
    NAMESAKE,
    NOTEBOOK,
    SYSTEMS,
    gradebook,
    work,
    write_folder,
)

WHEN = "2026-03-02 05:15:00.000000000 -08:00"
# Real exports have been seen with "..." between submissions.
REST = """\
  :score: 3.0
  :results:
    output: |
      submission_9:
        :submitters: \x1b[0m
    tests:
    - name: {test}
  :history:
  - :submitters: []
    :created_at: 2020-01-01 00:00:00.000000000 Z
    :results:
      tests:
      - name: NEEDS STAFF
...
"""


def listed(number, *people, when=WHEN, test="fit", email="{0.username}@example.edu"):
    members = "".join(
        f"  - :name: {p.first} {p.last}\n    :sid: S{p.number}\n    :email: {email.format(p)}\n"
        for p in people
    )
    rest = REST.format(test=test)
    return f"submission_{number}:\n  :submitters:\n{members}  :created_at: {when}\n{rest}"


def export(metadata, scores, folder="assignment_77_export/"):
    files = {f"submission_{n}/{NOTEBOOK}": work(score) for n, score in scores.items()}
    files["submission_metadata.yml"] = f"---\n{metadata}".encode()
    return {folder + name: content for name, content in files.items()}


@pytest.mark.parametrize("folder", ["assignment_77_export/", ""])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_students_have_their_names_and_times_and_a_group_gives_each_its_work(
    staff, folder, line_end
):
    metadata = listed(1, JANE) + listed(2, NAMESAKE, JOSE, MING)
    assert staff.take(export(metadata.replace("\n", line_end), {1: 7, 2: 9}, folder)) == ()
    assert staff.scores() == {"jdoe@example.edu": 7} | {
        f"{name}@example.edu": 9 for name in ("j_doe2", "jnunez", "mli")
    }
    found = staff.submissions()
    assert {s.student.name for s in found} == {"Jane Doe", "José Núñez-O'Hara", "明 李"}
    assert {s.timestamp for s in found} == {datetime(2026, 3, 2, 13, 15)}


def test_an_unzipped_export_and_a_student_who_changes_group(staff, tmp_path):
    write_folder(tmp_path / "first", export(listed(1, JANE, JOSE), {1: 4}))
    import_download(staff.course, NAME, tmp_path / "first")
    later = listed(1, JOSE) + listed(5, JANE, MING, when="2026-03-02 14:00:00.000000000 Z")
    assert staff.take(export(later, {1: 4, 5: 8})) == ()
    assert list(staff.scores().values()) == [8, 4, 8]
    assert "older work" in staff.take(export(listed(1, JANE, JOSE), {1: 4}))[0]
    assert list(staff.scores().values()) == [8, 4, 8]


@pytest.mark.parametrize("system", SYSTEMS)
def test_any_lms_gradebook_is_filled_in(staff, system):
    staff.take(export(listed(1, JANE) + listed(2, NAMESAKE, JOSE), {1: 7, 2: 9}))
    assert [cell and float(cell) for cell in staff.send(gradebook(system))] == [7, 9, 9, "", ""]


def test_a_student_number_tells_namesakes_apart_and_a_name_alone_does_not(staff):
    both = listed(1, JANE, email="a@b.org") + listed(2, NAMESAKE, email="")
    staff.take(export(both + listed(3, JOSE, email="jdoe@b.org"), {1: 7, 2: 9, 3: 5}))
    assert [cell and float(cell) for cell in staff.send(gradebook("canvas"))][:3] == [7, 9, 5]
    assert [cell and float(cell) for cell in staff.send(gradebook("moodle"))][:3] == ["", "", 5]


def test_it_lists_whom_the_autograder_left_for_staff_and_folders_of_nobody(staff):
    metadata = listed(1, JANE) + listed(2, JOSE, MING, test="NEEDS STAFF")
    stray, flagged = staff.take(export(metadata, {1: 7, 2: 9, 9: 1}))
    assert "submission_9" in stray and "was not imported" in stray
    assert flagged.endswith("before you publish: José Núñez-O'Hara; 明 李.")


def test_a_time_that_cannot_be_read_is_not_taken_as_timely(staff):
    staff.take(export(listed(1, JANE, when="soon"), {1: 7}))
    (found,) = staff.submissions(due=lambda student: datetime(2026, 3, 1))
    assert "lateness is not known" in found.lateness_doubt


@pytest.mark.parametrize("submitters", ["[unclosed", "text", "[[a]]", "[{':name': [a]}]"])
def test_damaged_metadata_is_refused(staff, submitters):
    with pytest.raises(CourseError, match="who handed in submission_1"):
        staff.take(export(f"submission_1:\n  :submitters: {submitters}\n", {1: 7}))
    assert not (staff.course.root / "submitted").exists()
