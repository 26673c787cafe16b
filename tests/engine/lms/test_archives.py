"""Folders without an LMS, students' own zips, and archives that must be refused."""

import io
import itertools
import os
import random
import shutil
import signal
import stat
import struct
import zipfile

import pytest

from autograder.base.errors import CourseError
from autograder.submissions import imports
from autograder.submissions.imports import import_download
from tests.engine.lms.generated import (
    JANE,
    JOSE,
    MING,
    NAME,
    NOTEBOOK,
    TUESDAY,
    Staff,
    canvas_file,
    files_of,
    moodle_file,
    tree,
    work,
    write_folder,
    zip_bytes,
)

ONE, TWO = work(1), work(2)


@pytest.mark.parametrize(
    "names",
    [
        ["ann.ipynb", "bob.ipynb"],
        [f"ann/{NOTEBOOK}", "bob/mine.ipynb"],
        [f"ann/{NOTEBOOK}", "bob.ipynb"],
        [f"ann\\{NOTEBOOK}", f"./bob/{NOTEBOOK}"],
        ["week 2/ann.ipynb", "week 2/bob.ipynb"],
        [f"a/b/ann/{NOTEBOOK}", f"a/b/bob/{NOTEBOOK}"],
        [f"submitted/ann/{NAME}/{NOTEBOOK}", f"submitted/bob/{NAME}/{NOTEBOOK}"],
        [f"ann/{NOTEBOOK}"],
        ["ann/mine.ipynb"],
        ["submissions/ann.ipynb"],
        [f"late/ann/{NAME}/{NOTEBOOK}"],
    ],
)
def test_plain_layouts(staff, names):
    assert staff.take(dict(zip(names, (ONE, TWO), strict=False))) == ()
    assert staff.scores() == dict(zip(["ann", "bob"], range(1, len(names) + 1), strict=False))


def test_one_notebook_can_be_named(staff):
    import_download(
        staff.course, NAME, write_folder(staff.folder, {"ann.ipynb": ONE}) / "ann.ipynb"
    )
    assert staff.scores() == {"ann": 1}


def test_what_cannot_be_placed_is_listed(staff):
    strays = {NOTEBOOK: ONE, "notes\x1b[31m.txt": b"", "ann/03-next/03-next.ipynb": TWO}
    folder = write_folder(
        staff.folder / "in", strays | {f"ann/{NAME}/{NOTEBOOK}": ONE, "bob.pdf": b""}
    )
    (folder / "cy.ipynb").symlink_to(folder / NOTEBOOK)
    os.mkfifo(folder / "di.ipynb")
    listed = [line.partition(" was not")[0] for line in import_download(staff.course, NAME, folder)]
    assert listed == [NOTEBOOK, "ann/03-next/03-next.ipynb", "cy.ipynb", "di.ipynb", "notes.txt"]
    assert staff.scores() == {"ann": 1, "bob": None}
    assert staff.take({canvas_file(JANE): ONE, "stray.ipynb": TWO})[0].startswith("stray.ipynb")


def test_utf8_names_without_the_flag(staff):
    content = zip_bytes({"JosXX.ipynb": ONE}).replace(b"XX", "é".encode())
    import_download(staff.course, NAME, write_folder(staff.folder, {"a.zip": content}) / "a.zip")
    assert staff.scores() == {"José": 1}


def test_no_file_overwrites_another(staff):
    names = [
        "a.ipynb",
        "A.ipynb",
        "a (2).ipynb",
        "a?.ipynb",
        "a*.ipynb",
        "d",
        "d/a",
        "é" * 300,
        "deep/" * 900 + "a",
    ]
    names += [f"{'x' * 300}{n}" for n in range(100)]
    staff.take({moodle_file(JANE, name): name.encode() for name in names})
    assert {name.encode() for name in names} <= set(tree(staff.submissions()[0].folder).values())


def test_a_students_zip_is_flattened(staff):
    inside = {f"my/work/{NOTEBOOK}": ONE, "my/work/data/a.csv": b"1", "__MACOSX/._x": b""}
    staff.take({canvas_file(JANE, "work.ZIP"): zip_bytes(inside), canvas_file(JANE): TWO})
    files = tree(staff.submissions()[0].folder)
    assert (files[NOTEBOOK], files[f"{NAME} (2).ipynb"], files["data/a.csv"]) == (TWO, ONE, b"1")


def odd_zip(name, **fields):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("ann.ipynb", ONE)
        archive.writestr(name, b"/etc/passwd")
        for field, value in fields.items():
            setattr(archive.getinfo(name), field, value)
    return content.getvalue()


LINKED = odd_zip("bob.ipynb", external_attr=stat.S_IFLNK << 16)
HUGE_INDEX = bytes(2**25 + 1) + struct.pack("<4s4H2LH", b"PK\5\6", 0, 0, 1, 1, 2**25 + 1, 0, 0)
BAD = {
    "dots": (odd_zip("../../bob.ipynb"), "reaches outside"),
    "backslashes": (odd_zip("..\\bob.ipynb"), "reaches outside"),
    "absolute": (odd_zip("/tmp/bob.ipynb"), "reaches outside"),
    "drive": (odd_zip("C:\\bob.ipynb"), "reaches outside"),
    "index": (HUGE_INDEX, "list of files"),
    "password": (odd_zip("bob.ipynb", flag_bits=1), "password"),
    "method": (odd_zip("bob.ipynb", compress_type=zipfile.ZIP_BZIP2), "unusual method"),
    "huge": (odd_zip("bob.ipynb", file_size=2**40), "limit of"),
    "checksum": (odd_zip("bob.ipynb", CRC=1), "damaged"),
    "understated": (odd_zip("bob.ipynb", file_size=3), "damaged"),
    "cut off": (odd_zip("bob.ipynb")[:-30], "damaged"),
    "empty": (b"", "damaged"),
}


@pytest.mark.parametrize(("content", "cause"), BAD.values(), ids=BAD)
def test_a_bad_download_is_refused_whole(staff, content, cause):
    source = write_folder(staff.folder, {"bad.zip": content}) / "bad.zip"
    with pytest.raises(CourseError, match=f"bad.zip .*{cause}.*Nothing was imported"):
        import_download(staff.course, NAME, source)
    assert not (staff.course.root / "submitted").exists()


@pytest.mark.parametrize(("content", "cause"), BAD.values(), ids=BAD)
def test_a_students_bad_zip_concerns_that_student_alone(staff, content, cause):
    staff.take({canvas_file(JANE, "work.zip"): content, canvas_file(JOSE): TWO})
    bad, good = staff.submissions()
    assert cause in bad.concern
    assert [path.name for path in bad.folder.glob("[!.]*")] == ["work.zip"]
    assert not good.concern


def test_a_link_is_refused_in_a_download_and_left_out_of_a_students_zip(staff):
    with pytest.raises(CourseError, match="holds a link"):
        import_download(staff.course, NAME, write_folder(staff.folder, {"a": LINKED}) / "a")
    staff.take({canvas_file(JANE, "work.zip"): LINKED})
    (submission,) = staff.submissions()
    assert sorted(p.name for p in submission.folder.glob("[!.]*")) == ["ann.ipynb", "work.zip"]


def test_autosaved_copies_are_kept_but_are_nobodys_new_attempt(staff):
    files = {f"all/ann/{NOTEBOOK}": ONE, "all/ann/.ipynb_checkpoints/a.ipynb": TWO}
    files |= {"all/bob.ipynb": TWO, ".ipynb_checkpoints/x.ipynb": ONE}
    assert staff.take(files) == ()
    assert staff.take(files | {"all/ann/.ipynb_checkpoints/b.ipynb": ONE}) == ()
    assert staff.scores() == {"ann": 1, "bob": 2}
    assert TWO in tree(staff.course.submitted("ann", NAME)).values()


def test_a_folder_whose_names_are_not_utf8(staff):
    files = {f"Jos{byte}/{NOTEBOOK}": ONE for byte in "\udce9\udce8"}
    import_download(staff.course, NAME, write_folder(staff.folder / "in", files))
    assert len({student.encode() for student in staff.scores()}) == 2


def test_random_damage_to_students_zips_stops_nobody(staff):
    generator = random.Random(2)
    files = {"good.ipynb": ONE}
    for trial in range(500):
        content = bytearray(zip_bytes({f"a/{NOTEBOOK}": TWO}))
        for _ in range(2):
            content[generator.randrange(len(content))] = generator.randrange(256)
        files[f"s{trial}.zip"] = bytes(content)
    staff.take(files)
    scores = staff.scores()
    assert (len(scores), scores["good"]) == (501, 1)


def test_limits(staff, monkeypatch):
    write_folder(staff.course.root, {"course.toml": b"notebook_mb = 0.5"})
    megabyte = zip_bytes({"a": bytes(2**20)})
    files = {canvas_file(JOSE, f"{n}.zip"): megabyte for n in "ab"}
    staff.take(files | {canvas_file(JANE): bytes(2**21), canvas_file(MING): ONE})
    assert ["limit" in s.concern for s in staff.submissions()] == [True, True, False]
    monkeypatch.setattr(imports, "MAX_FILES", 1)
    with pytest.raises(CourseError, match="limit of 1 files"):
        staff.take(files)


def test_random_damage_never_escapes_as_a_traceback(tmp_path):
    generator = random.Random(1)
    good = zip_bytes(files_of("blackboard", {JANE: ONE, JOSE: TWO}))
    for trial in range(150):
        staff, content = Staff(tmp_path / str(trial)), bytearray(good)
        content[generator.randrange(len(content))] = generator.randrange(256)
        try:
            import_download(staff.course, NAME, write_folder(staff.folder, {"a": content}) / "a")
        except CourseError:
            assert staff.scores() == {}
        else:
            assert set(staff.scores().values()) <= {1, 2, None}


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "no hand-in"),
        ({NOTEBOOK: ONE}, "no hand-in"),
        (files_of("canvas", {JANE: ONE, JOSE: TWO}, file="03-next.ipynb"), "hand-ins for 03-next"),
    ],
)
def test_the_wrong_download_is_refused(staff, files, cause):
    with pytest.raises(CourseError, match=cause):
        staff.take(files)


@pytest.mark.parametrize("source", ["nowhere.zip", ".", "submitted/ann"])
def test_the_wrong_source_is_refused(staff, source):
    staff.take({"ann.ipynb": ONE})
    with pytest.raises(CourseError, match="no file or folder|overlaps"):
        import_download(staff.course, NAME, staff.course.root / source)


def import_until_killed(staff, files, steps):
    """Whether a real process was killed, just before its `steps`-th change to a folder."""
    if pid := os.fork():
        status = os.waitpid(pid, 0)[1]
        assert status in (0, signal.SIGKILL)
        return status == signal.SIGKILL
    counter = itertools.count()

    def fatal(function):
        def call(*arguments, **options):
            if next(counter) == steps:
                os.kill(os.getpid(), signal.SIGKILL)
            return function(*arguments, **options)

        return call

    try:
        for name in ("rename", "replace", "mkdir", "rmdir", "unlink"):
            setattr(os, name, fatal(getattr(os, name)))
        staff.take(files)
        os._exit(0)
    finally:
        os._exit(1)


def test_a_kill_at_any_step_loses_nothing(tmp_path):
    def attempt(person, score, day):
        return files_of("blackboard", {person: work(score)}, time=TUESDAY.replace(day=day))

    start = Staff(tmp_path / "start")
    start.take(attempt(JANE, 1, 1) | attempt(JANE, 2, 2) | attempt(JOSE, 3, 5))
    files = attempt(JANE, 4, 9) | attempt(JOSE, 5, 1) | attempt(MING, 6, 1)
    whole = Staff(shutil.copytree(start.folder, tmp_path / "whole"))
    whole.take(files)
    seen = []
    for steps in itertools.count():
        staff = Staff(shutil.copytree(start.folder, tmp_path / str(steps)))
        if not import_until_killed(staff, files, steps):
            break
        seen.append(staff.scores())
        assert seen[-1] in (start.scores(), whole.scores())
        staff.take(files)
        assert tree(staff.course.root) == tree(whole.course.root)
    assert (seen[0], seen[-1]) == (start.scores(), whole.scores())
