"""The jail's own folders, made from a small library. test_sandbox.py grades in a real one."""

import errno
import os
import stat
import sys
from multiprocessing import get_context
from pathlib import Path
from types import SimpleNamespace

import pytest

from autograder.base.errors import CourseError
from autograder.execution import jail, scratch

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="a jail needs root"),
    pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning"),
]
MODES = {"plain": 0o644, "private": 0o600, "writable": 0o666, "secret": 0o644}


def refuse(*_):
    raise PermissionError(errno.EPERM, "not here")


@pytest.fixture
def library(tmp_path, monkeypatch):
    monkeypatch.setattr(jail, "CACHE", tmp_path / "cache")
    (folder := tmp_path / "library").mkdir(0o700)
    for name, mode in MODES.items():
        (folder / name).write_text(name)
        (folder / name).chmod(mode)
    (tmp_path / "alternative").symlink_to(folder / "plain")
    (folder / "roundabout").symlink_to(tmp_path / "alternative")
    (folder / "to-secret").symlink_to("secret")
    (tmp_path / "alias").symlink_to(folder)
    umask = os.umask(0o077)
    yield folder
    os.umask(umask)


def built(library):
    readable, secret = [library.with_name("alias")], [library / "secret"]
    return jail.root_folder.__wrapped__(frozenset(readable), frozenset(secret))


def admitted(root, home):
    """As an examiner would, for a student who handed in a file."""
    own, handouts = home / "scratch", home / "handouts"
    for folder in (own, handouts / "data"):
        folder.mkdir(parents=True)
    (handouts / "data/table").write_text("rows")
    user = jail.admit(root, own, handouts)
    scratch.reset(own, handouts, {"code/mine.py": handouts / "data/table"}, 1)
    return SimpleNamespace(root=root, user=user, scratch=own, handouts=handouts)


def inside(place, function):
    """What the function returns in the jail, where no seccomp filter helps."""
    ours, theirs = get_context("fork").Pipe()

    def run():
        jail.enter(os.open(place.root, os.O_RDONLY), place.user, str(place.scratch))
        theirs.send(function())

    (process := get_context("fork").Process(target=run)).start()
    process.join()
    assert process.exitcode == 0
    return ours.recv()


def rights(path):
    return "".join(
        right for right, mode in (("r", os.R_OK), ("w", os.W_OK)) if os.access(path, mode)
    )


@pytest.mark.parametrize("can_link", [True, False])
def test_a_library_can_only_be_read_whatever_its_permissions(library, monkeypatch, can_link):
    if not can_link:
        monkeypatch.setattr(os, "link", refuse)
    place = admitted(built(library), library.with_name("home"))
    names = [*MODES, "roundabout", "to-secret", "."]
    found = inside(place, lambda: {n: rights(library.with_name("alias") / n) for n in names})
    assert found == dict.fromkeys(names, "r") | {"secret": "", "to-secret": ""}
    assert {name: stat.S_IMODE((library / name).stat().st_mode) for name in MODES} == MODES
    assert stat.S_IMODE(library.stat().st_mode) == 0o700


def test_students_who_run_at_the_same_time_share_nothing(library):
    root = built(library)
    one, other = (admitted(root, library.with_name(name)) for name in ("one", "other"))
    own = {".": "rw", "code": "rw", "code/mine.py": "rw", "data": "rw", "data/table": "r"}
    assert inside(one, lambda: {name: rights(one.scratch / name) for name in own}) == own
    theirs = [*(other.scratch / name for name in own), other.handouts / "data/table"]
    assert inside(one, lambda: set(map(rights, theirs))) == {""}
    jail.release(library.with_name("one"))
    assert not one.scratch.exists() and other.scratch.exists()


@pytest.mark.parametrize("can_make_devices", [True, False])
def test_output_can_be_thrown_away_and_leaves_no_message(library, monkeypatch, can_make_devices):
    if not can_make_devices:
        monkeypatch.setattr(os, "mknod", refuse)
    place = admitted(built(library), library.with_name("home"))
    assert inside(place, lambda: Path(os.devnull).write_text("for the next student"))
    assert inside(place, lambda: Path(os.devnull).read_text()) == ""
    assert (inside(place, lambda: os.devnull) == "/dev/null") == can_make_devices
    assert bool(list(place.root.rglob("*.null"))) != can_make_devices


def test_it_is_kept_until_a_library_changes_and_removed_a_week_later(library):
    first = built(library)
    (library / "__pycache__").mkdir()
    assert built(library) == first
    (library / "private").write_text("a new version")
    assert (second := built(library)) != first and first.exists()
    os.utime(first, (0, 0))
    (library / "plain").unlink()
    assert {second, built(library)} == set(first.parent.iterdir())


def test_a_jail_that_cannot_be_finished_is_not_kept(library, monkeypatch):
    monkeypatch.setattr("shutil.copyfile", refuse)
    with pytest.raises(CourseError, match="its jail could not be made"):
        built(library)
    assert os.listdir(jail.CACHE) == ["lock"]
