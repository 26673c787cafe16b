"""Makes the autograder's zip: the grader, and a course folder that has only this assignment."""

import pickle
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from autograder import datasets
from autograder.base.cells import headings
from autograder.base.chapters import pages_left_out
from autograder.base.errors import CourseError
from autograder.base.own_files import own_files
from autograder.commands.gradescope.requirements import imported_modules, requirements_text
from autograder.commands.gradescope.running import CONFIGS, COURSE, UNFINISHED
from autograder.datasets.held_out import HELD_OUT_FILE, held_out_rows
from autograder.datasets.packaged import PACKAGED
from autograder.datasets.published import PUBLISHED
from autograder.execution.requests import GradingConfig
from autograder.execution.sandbox import PACKAGE
from autograder.lms.gradescope_results import Findings, results_json
from autograder.release.handout import zipped

SCRIPTS = ("setup.sh", "run_autograder")
# Not the course that a wheel carries, nor upgrade/: both hold other assignments' answers.
PARTS = (
    *("base", "checks", "commands", "datasets", "execution"),
    *("gradebook", "lms", "submissions", "tasks"),
)
VARIABLES = f"""\
RELEASE={sys.version_info.major}.{sys.version_info.minor} # of Python
TIME_LIMIT="${{TIME_LIMIT:-540}}" # seconds; Gradescope discards a run that takes 600
export PYTHONPATH="$PWD/source" PYTHONUTF8=1 XDG_CACHE_HOME="$PWD/cache"
"""


def autograder_zip(visible: GradingConfig, real: GradingConfig) -> bytes:
    """`visible` runs the tests as students have them, and `real` as `linreg grade` does."""
    texts = {
        **{name: Path(__file__).with_name(name).read_text("utf-8") for name in SCRIPTS},
        "variables.sh": VARIABLES,
        "requirements.txt": _requirements(real),
        "unfinished.json": results_json(
            real.assignment, Findings(), Findings(fault=UNFINISHED), ""
        ),
    }
    modules = [PACKAGE / "__init__.py", *(p for n in PARTS for p in (PACKAGE / n).rglob("*.py"))]
    files = {
        **{name: text.encode() for name, text in texts.items()},
        **{path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in modules},
        **{f"{COURSE}/{name}": content for name, content in _course(real)},
        # Reading the notebook there would need nbgrader, and the course's settings for it.
        CONFIGS: pickle.dumps([_movable(visible), _movable(real)]),
    }
    return zipped(files, zipfile.ZIP_DEFLATED, executable=SCRIPTS)


def _movable(config: GradingConfig) -> GradingConfig:
    path = config.assignment.path.relative_to(config.course_root)
    assignment = replace(config.assignment, path=path)
    return replace(config, assignment=assignment, course_root=Path(), confined=True)


def _course(config: GradingConfig) -> Iterator[tuple[str, bytes]]:
    root, assignment = config.course_root, config.assignment
    yield "nbgrader_config.py", b"# This file only marks a course folder.\n"
    own = own_files(assignment.folder).values()
    for path in (assignment.path, *own, *root.glob(f"solutions/*/{HELD_OUT_FILE}")):
        yield path.relative_to(root).as_posix(), path.read_bytes()
    yield from _headings(root)
    for name in held_out_rows(root, datasets.NAMES).keys() & PUBLISHED:
        if (path := datasets.download_folder(root) / PUBLISHED[name].file_name).is_file():
            yield f"data/{path.name}", path.read_bytes()


def _headings(root: Path) -> Iterator[tuple[str, bytes]]:
    """All that hints need of the book, to name the section to reread."""
    pages = {path.relative_to(root).as_posix(): path for path in root.glob("book/**/*.md")}
    with suppress(CourseError):  # as in grading, a mistake in _toc.yml leaves out no page
        for page in pages_left_out(root):
            del pages[f"{page}.md"]
    for name, path in pages.items():
        titles = headings(path.read_text("utf-8", "replace"))
        yield name, "".join(f"# {title}\n" for title in titles).encode()


def _requirements(config: GradingConfig) -> str:
    own = own_files(config.assignment.folder)
    sources = [cell.source for cell in config.assignment.cells if cell.is_code]
    sources += [p.read_text("utf-8-sig", "replace") for p in own.values() if p.suffix == ".py"]
    beside = {name.partition("/")[0].removesuffix(".py") for name in own}
    held_out = held_out_rows(config.course_root, datasets.NAMES).keys() & PACKAGED
    for_data = [PACKAGED[name].package for name in held_out]
    return requirements_text(set(imported_modules(sources)) - beside, for_data)
