"""What a student receives: the notebook, its data and the checks."""

import io
import json
import zipfile
from collections.abc import Collection, Mapping
from fnmatch import fnmatch
from pathlib import Path

from autograder import checks, datasets
from autograder.base.course import Course
from autograder.base.errors import CourseError
from autograder.base.own_files import mentioned_files, own_files
from autograder.base.records import Notebook
from autograder.checks.stored import examples_file


def checks_package() -> dict[str, bytes]:
    """The modules of `autograder.checks`, by their paths within a download."""
    # There is no autograder/__init__.py: handed back in, it would hide the grader's own package.
    files = own_files(Path(checks.__file__).parent)
    return {f"autograder/checks/{name}": path.read_bytes() for name, path in files.items()}


def data_files(path: Path, released: Notebook, ignored: Collection[str] = ()) -> dict[str, bytes]:
    """The data that goes beside a student's notebook, by relative path.

    That is each data set that the metadata names, and each file beside `path` that the released
    notebook mentions. Every other file there is for the grader alone.
    """
    return shared_files(path.parent, released, ignored) | {
        f"data/{name}.csv": datasets.csv_text(name, path.parent).encode()
        for name in _data_names(path, released)
    }


def shared_files(folder: Path, released: Notebook, ignored: Collection[str]) -> dict[str, bytes]:
    """The author's files that the released notebook mentions, but for those that are ignored."""
    return {
        name: content
        for name, content in mentioned_files(folder, _text(released)).items()
        if not any(fnmatch(part, pattern) for part in name.split("/") for pattern in ignored)
    }


def _text(notebook: Notebook) -> str:
    return "\n".join("".join(cell["source"]) for cell in notebook["cells"])


def contents(
    path: Path, notebook: bytes, data: Mapping[str, bytes], examples: bytes
) -> dict[str, bytes]:
    """Every file of the download. `examples` is empty for an assignment that has no tasks."""
    visible_checks = {examples_file(path.parent.name): examples} if examples else {}
    return {**data, **checks_package(), **visible_checks, path.name: notebook}


def pack(course: Course, name: str) -> bytes:
    return zipped(released_files(course, name))


def released_files(course: Course, name: str) -> dict[str, bytes]:
    """The download's files, made from exercises/ so that they hold only what has been released."""
    path = course.released_notebook(name)
    examples = path.parent / examples_file(name)
    try:
        notebook = path.read_bytes()
        released = json.loads(notebook)
        has_tasks = examples.exists() or "Checks(" in _text(released)
        data = data_files(path, released)
        return contents(path, notebook, data, examples.read_bytes() if has_tasks else b"")
    except FileNotFoundError as error:
        raise CourseError(f"{error.filename} is missing. Run `linreg release {name}`.") from None
    except ValueError, KeyError, TypeError:
        raise CourseError(f"{path} is not a notebook. Run `linreg release {name}`.") from None


def zipped(
    files: Mapping[str, bytes],
    compression: int = zipfile.ZIP_STORED,
    executable: Collection[str] = (),
) -> bytes:
    """It has no dates, so without compression the same files give the same bytes on any machine."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, so that the next line means "a file that all may read"
            entry.external_attr = (0o100755 if name in executable else 0o100644) << 16
            archive.writestr(entry, files[name], compression)
    return content.getvalue()


def _data_names(path: Path, released: Notebook) -> list[str]:
    settings = released["metadata"].get("linreg", {})
    names = settings.get("data", []) if isinstance(settings, dict) else None
    if not isinstance(names, list) or any(name not in datasets.NAMES for name in names):
        raise CourseError(
            f"{path}: its metadata has linreg = {settings!r}. Make that "
            f'{{"data": [...]}}, with names from: {", ".join(datasets.NAMES)}.'
        )
    return names
