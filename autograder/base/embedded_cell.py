"""The cell that carries a download's files within its notebook: its code, and how to tell it."""

import base64
import re

# Colab shows only the title of a cell that has one, and JupyterLab only a hidden cell's first line.
TITLE = "# @title Run this cell first. It unpacks the checks and the data."
# With an __init__.py, the carried checks win over anything else that is called autograder, such as
# another course's autograder.py. Stock nbgrader's hidden tests need the installed package instead.
UNPACK = """def _unpack_download(archive):
    import base64, io, os, sys, tempfile, zipfile

    folder = tempfile.mkdtemp(prefix="linreg-")
    zipfile.ZipFile(io.BytesIO(base64.b64decode(archive))).extractall(folder)
    if os.environ.get("NBGRADER_EXECUTION") != "autograde":
        open(os.path.join(folder, "autograder", "__init__.py"), "w").close()
    sys.path.insert(0, folder)
    from autograder.checks.unpacked import use_files

    use_files(folder)
"""
# An editor may respace the title, add options to it, or wrap the last line.
TITLE_LINE = re.compile(r"^# ?@title Run this cell first\. It unpacks.*\n?", re.MULTILINE)
FIRST_LINE = re.compile(r"^def _unpack_download\(", re.MULTILINE)
LAST_LINE = re.compile(r"""^_unpack_download\([\s"'A-Za-z0-9+/=,]*\)""", re.MULTILINE)


def embedded_source(archive: bytes) -> str:
    return f'{TITLE}\n{UNPACK}\n\n_unpack_download("{base64.b64encode(archive).decode()}")'


def without_embedded(source: str) -> str:
    """What else a cell holds. A student may have typed in that cell, or merged it with another."""
    first = FIRST_LINE.search(source)
    last = first and LAST_LINE.search(source, first.end())
    if not (first and last):
        return source
    return (TITLE_LINE.sub("", source[: first.start()]) + source[last.end() :]).strip("\n")
