"""What a student receives: the notebook, its data and the checks."""

import io
import json
import re
import zipfile
from collections.abc import Mapping
from pathlib import Path

from autograder import datasets
from autograder.base.course import Course
from autograder.base.errors import CourseError
from autograder.base.records import Notebook

CHECKS = Path(__file__).parents[1] / "checks"


def data_files(folder: Path, released: Notebook) -> dict[str, bytes]:
    """The data that goes beside a student's notebook, by relative path.

    That is each data set that the metadata names, and each file of `folder` that the released
    notebook mentions. Every other file there is for the grader alone.
    """
    return mentioned_files(folder, released) | {
        f"data/{name}.csv": datasets.csv_text(name, folder).encode()
        for name in _data_names(folder, released)
    }


def mentioned_files(folder: Path, released: Notebook) -> dict[str, bytes]:
    text = "\n".join("".join(cell["source"]) for cell in released["cells"])
    files = own_files(folder)
    return {name: path.read_bytes() for name, path in files.items() if _mentions(text, name)}


def own_files(folder: Path) -> dict[str, Path]:
    """The files that an author keeps beside a notebook. A notebook may hold answers: never one."""
    paths = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*"))}
    return {
        name: path
        for name, path in paths.items()
        if path.is_file() and not re.search(r"(^|/)(\.|__pycache__/)|\.ipynb$", name)
    }


def _mentions(text: str, name: str) -> bool:
    """Whether `text` spells out the whole relative path, or imports that Python file."""
    spelled = rf"(?<![\w./-])(\./)?{re.escape(name)}(?![\w/-]|\.\w)"
    module = re.escape(name.removesuffix(".py").replace("/", "."))
    imported = rf"^\s*(from +{module} +import\b|import +([\w. ]+, *)*{module}(?![\w.]))"
    return bool(
        re.search(spelled, text) or (name.endswith(".py") and re.search(imported, text, re.M))
    )


def contents(folder: Path, notebook: bytes) -> dict[str, bytes]:
    """Every file of the download, for the assignment that `folder` is named after."""
    # There is no autograder/__init__.py: handed back in, it would hide the grader's own package.
    checks = {
        f"autograder/checks/{name}": path.read_bytes()
        for name, path in own_files(CHECKS).items()
        # Another assignment's examples would show questions that may not be open yet.
        if path.parent.name != "examples" or path.stem.encode() in notebook
    }
    return data_files(folder, json.loads(notebook)) | checks | {f"{folder.name}.ipynb": notebook}


def pack(course: Course, name: str) -> bytes:
    """The download's zip, made from exercises/ without a look at solutions/."""
    path = course.released_notebook(name)
    try:
        return zipped(contents(path.parent, path.read_bytes()))
    except FileNotFoundError:
        raise CourseError(f"{path} is missing. Run `linreg release {name}`.") from None
    except (ValueError, KeyError, TypeError):
        raise CourseError(f"{path} is not a notebook. Run `linreg release {name}`.") from None


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same files give the same bytes on any machine: no dates, and no compressor to vary."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, so that the next line means "a file that all may read"
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, files[name])
    return content.getvalue()


def _data_names(folder: Path, released: Notebook) -> list[str]:
    settings = released["metadata"].get("linreg", {})
    names = settings.get("data", []) if isinstance(settings, dict) else None
    if not isinstance(names, list) or any(name not in datasets.NAMES for name in names):
        raise CourseError(
            f"{folder / folder.name}.ipynb: its metadata has linreg = {settings!r}. Make that "
            f'{{"data": [...]}}, with names from: {", ".join(datasets.NAMES)}.'
        )
    return names
