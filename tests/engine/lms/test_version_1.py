"""Hand-ins that release 1.0.0 imported keep their ids, and gain what it could not read."""

import subprocess
import sys

import pytest

from tests.commands import environment
from tests.engine.lms.generated import (
    JANE,
    JOSE,
    MONDAY,
    NAME,
    NOTEBOOK,
    SYSTEMS,
    files_of,
    gradebook,
    work,
    write_folder,
    zip_bytes,
)
from tests.released import checkout

WORK = {JANE: work(1), JOSE: work(2)}
IMPORT = """
from pathlib import Path
from autograder.course import Course
from autograder.intake.imports import import_download
import_download(Course(Path("course").resolve()), "{}", Path("submissions.zip"))
"""
DAY_FIRST = "{0.number}-7700 - {0.username} - {0.first}- 2 March 2026 1315 - x.ipynb"


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    return checkout(tmp_path_factory.mktemp("release"))


def import_with_version_1(release, staff, files):
    write_folder(staff.folder, {"submissions.zip": zip_bytes(files)})
    subprocess.run(
        [sys.executable, "-P", "-c", IMPORT.format(NAME)],
        cwd=staff.folder,
        env=environment(PYTHONPATH=str(release), TZ="Asia/Tokyo"),
        check=True,
    )


@pytest.mark.parametrize(
    ("system", "files"),
    [
        *((system, files_of(system, WORK)) for system in SYSTEMS),
        ("blackboard", files_of("blackboard", WORK, word="poging")),
        ("brightspace", {DAY_FIRST.format(p): content for p, content in WORK.items()}),
    ],
)
def test_the_same_download_again_keeps_every_id(release, staff, system, files):
    import_with_version_1(release, staff, files)
    before = staff.scores()
    assert sorted(before.values()) == [1, 2]
    staff.configure('time_zone = "UTC"')
    staff.take(files)
    assert staff.scores() == before
    assert not any(submission.concern for submission in staff.submissions())
    assert staff.send(gradebook(system)) == ["1", "", "2", "", ""]
    if system in ("blackboard", "brightspace"):
        assert {submission.timestamp for submission in staff.submissions()} == {MONDAY}
    if system != "blackboard":
        assert sorted(staff.feedback().values()) == ["1", "2"]


def test_moodles_default_group_keeps_its_id(release, staff):
    files = {f"Default group_assignsubmission_file/{NOTEBOOK}": work(1)}
    import_with_version_1(release, staff, files)
    before = staff.scores()
    staff.take(files)
    assert staff.scores() == before
    assert "default group" in staff.submissions()[0].concern


@pytest.mark.parametrize("system", ["blackboard", "brightspace"])
def test_the_zone_that_it_assumed_is_forgotten(release, staff, system):
    import_with_version_1(release, staff, files_of(system, {JANE: work(1)}))
    assert staff.submissions(due=lambda student: MONDAY)[0].lateness_doubt
    staff.configure('time_zone = "Europe/Paris"')
    assert staff.submissions()[0].timestamp == MONDAY.replace(hour=12)


def test_canvas_feedback_is_sent_only_where_the_files_format_is_known(release, staff):
    pdf = files_of("canvas", {JOSE: b"%PDF"}, file="x.pdf", attachment=9999)
    import_with_version_1(release, staff, files_of("canvas", WORK) | pdf)
    staff.send()
    assert staff.feedback() == {f"doejane_101_9101_{NAME}-feedback.ipynb": "1"}
