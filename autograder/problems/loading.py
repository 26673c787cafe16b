"""Runs the files in problems/, and reports a fault in one with its line."""

import runpy
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from autograder.base.errors import CourseError
from autograder.problems import definitions
from autograder.problems.definitions import AuthorError, Definition, place_in

PACKAGE = "course_problems"  # the folder's name while it runs, so that `from ._tools` works


def chapters_with_problems(root: Path) -> list[str]:
    return sorted(path.stem for path in (root / "problems").glob("[!._]*.py"))


def load(root: Path, chapter: str) -> list[Definition]:
    """What problems/CHAPTER.py defines, in order: nothing if there is no such file."""
    path = root / "problems" / f"{chapter}.py"
    if not path.is_file():
        return []
    for name in [name for name in sys.modules if name.partition(".")[0] == PACKAGE]:
        del sys.modules[name]
    sys.modules[PACKAGE] = ModuleType(PACKAGE)
    sys.modules[PACKAGE].__path__ = [str(path.parent)]
    definitions.defined.clear()
    with located(f"problems/{path.name}"):
        runpy.run_path(str(path), run_name=f"{PACKAGE}.chapter")
    return list(definitions.defined)


@contextmanager
def located(place: str) -> Iterator[None]:
    """Turn any error into a CourseError at the last line that ran in problems/, or at `place`."""
    try:
        yield
    except (Exception, SystemExit) as error:
        for frame, line in traceback.walk_tb(error.__traceback__):
            if frame.f_globals.get("__package__") == PACKAGE:
                place = place_in(frame.f_code.co_filename, line)
        if isinstance(error, AuthorError):
            raise CourseError(f"{place}: {error}") from None
        cause, remedy = str(error), "Mend that line, and run this again."
        if isinstance(error, SyntaxError) and error.filename:
            place, cause = place_in(error.filename, error.lineno), error.msg
        elif isinstance(error, NameError):
            remedy = "Define or import it. For TeX's braces in an f-string, write {{ and }}."
        elif isinstance(error, ZeroDivisionError):
            remedy = "Return None for such numbers, and they are drawn again."
        raise CourseError(f"{place}: {type(error).__name__}: {cause}. {remedy}") from None
