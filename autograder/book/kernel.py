"""Runs the chapters on the same Python as the build, whatever other kernels are installed."""

import importlib
import json
import os
import sys

from sphinx.application import Sphinx
from sphinx.config import Config

from autograder.base.files import write_whole
from autograder.datasets import download_folder

NAME = "linreg-book"
# As errors, warnings fail the build even in a cell whose output is hidden.
STRICT = (
    "[__import__('warnings').simplefilter('error', kind)"
    " for kind in (UserWarning, RuntimeWarning, FutureWarning)]"
)


def choose(app: Sphinx, config: Config) -> None:
    folder = app.doctreedir / "jupyter"
    options = [
        "--HistoryManager.enabled=False",
        "--InlineBackend.figure_formats=svg",
        "--IPKernelApp.log_level=ERROR",
        f"--IPKernelApp.code_to_run={STRICT}",
        "--colors=nocolor",
    ]
    spec = {
        "argv": [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}", *options],
        "display_name": "Python",
        "language": "python",
        "env": {
            "IPYTHONDIR": str(folder / "ipython"),  # leaves out the user's start-up files
            "LINREG_DATA": str(download_folder(app.srcdir).resolve()),  # chapters run in book/
            "MPLBACKEND": "module://matplotlib_inline.backend_inline",
        },
    }
    write_whole(folder / "kernels" / NAME / "kernel.json", json.dumps(spec))
    os.environ["JUPYTER_PATH"] = str(folder)
    config.nb_kernel_rgx_aliases = {".*": NAME}


def cache_fonts(app: Sphinx, env: object, pages: list[str]) -> None:
    """Build Matplotlib's font cache now. In a cell, its warning about that would fail the build."""
    if pages:
        importlib.import_module("matplotlib.font_manager")
