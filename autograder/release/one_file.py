"""The download as one notebook, which carries every other file in a hidden cell."""

import json
import zipfile
from collections.abc import Mapping

from autograder.base.embedded_cell import embedded_source
from autograder.release.handout import zipped

MAX_MB = 10  # of the carried files, compressed. Editors are slow to open and save a larger cell
CELL_ID = "linreg-files"


def one_file(files: Mapping[str, bytes], notebook_name: str) -> bytes | None:
    """`files` are those of the zip. None if they are too large for a notebook."""
    carried = {name: content for name, content in files.items() if name != notebook_name}
    archive = zipped(carried, zipfile.ZIP_DEFLATED)
    if len(archive) > MAX_MB * 2**20:
        return None
    notebook = json.loads(files[notebook_name])
    cell = {
        "cell_type": "code",
        "execution_count": None,
        "metadata": {
            "cellView": "form",  # hides its code on Colab
            "jupyter": {"source_hidden": True},
            "deletable": False,
            "editable": False,
        },
        "outputs": [],
        "source": embedded_source(archive).splitlines(keepends=True),
    } | ({"id": CELL_ID} if notebook["nbformat_minor"] >= 5 else {})
    kinds = [other["cell_type"] for other in notebook["cells"]]
    notebook["cells"].insert([*kinds, "code"].index("code"), cell)
    return f"{json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False)}\n".encode()
