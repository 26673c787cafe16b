"""Fetching a data set from its publisher."""

from http.client import HTTPException
from pathlib import Path
from urllib.request import Request, urlopen

from autograder.base.errors import CourseError
from autograder.base.files import write_whole
from autograder.datasets.published import Published

LARGEST_BYTES = 1_000_000  # both files are under 5 kB
TIMEOUT_SECONDS = 30


def holds(path: Path, source: Published) -> bool:
    """Whether the file exists and is a correct copy of `source`."""
    try:
        source.read(path.read_bytes())
    except OSError, ValueError:
        return False
    return True


def download(source: Published, path: Path) -> None:
    """Write `path` only after the whole file has been downloaded and checked."""
    by_hand = f"Try again later, or save it from a browser as {path}."
    try:
        request = Request(source.url, headers={"User-Agent": "linreg-course"})
        with urlopen(request, timeout=TIMEOUT_SECONDS) as response:
            content = response.read(LARGEST_BYTES + 1)
        if len(content) > LARGEST_BYTES:
            raise ValueError(f"it is larger than {LARGEST_BYTES:,} bytes")
        source.read(content)
    except (OSError, HTTPException) as error:
        cause = ascii(str(error))[1:-1]  # escapes any control codes that the server sent
        raise CourseError(f"Could not download {source.url}: {cause}. {by_hand}") from None
    except ValueError as error:
        raise CourseError(f"{source.url} did not send the data: {error}. {by_hand}") from None
    try:
        if path.is_file():
            write_whole(set_aside(path), path.read_bytes())
        write_whole(path, content)
    except OSError as error:
        raise CourseError(
            f"Could not write {path}: {error.strerror}. Set LINREG_DATA to a folder of your own."
        ) from None


def set_aside(path: Path) -> Path:
    """The backup of a file that a download replaces."""
    return path.with_name(f"{path.name}.old")
