"""Copies the book's styles, scripts, fonts and in-page Python into the built site."""

import base64
import os
import shutil
import subprocess
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.util import logging

from autograder.base.files import write_whole
from autograder.book import vendor
from autograder.release import handout

# For each folder that the styles refer to: the installed folder, and the files to take from it.
FONTS = {
    "katex": ("katex/dist", ["katex.min.css", "fonts/*.woff2"]),
    "serif": ("@fontsource-variable/source-serif-4/files", ["*-latin-wght-*", "*-greek-wght-*"]),
    "sans": ("@fontsource-variable/source-sans-3/files", ["*-latin-wght-*", "*-greek-wght-*"]),
}
PYODIDE = [
    *("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"),
    *("pyodide-lock.json", "python_stdlib.zip"),
]
REVEAL = ["reveal.css", "reveal.js", "plugin/notes.js"]
THEME_SCRIPTS = Path(__file__).with_name("theme") / "scripts"
logger = logging.getLogger(__name__)


def publish(app: Sphinx) -> None:
    target = app.outdir / "_static/book"
    shutil.copytree(app.srcdir / "book/styles", target / "styles")
    _copy_fonts(target / "fonts")
    own_scripts = [THEME_SCRIPTS / f"{name}.js" for name in ("sidebar", "search-page", "practice")]
    _bundle([app.srcdir / "book/scripts/page.js", *own_scripts], target)
    for name in REVEAL:
        shutil.copy(vendor.installed() / "node_modules/reveal.js/dist" / name, target)
    _pack_python(target / "python")
    app.add_css_file("book/fonts/katex/katex.min.css")
    for sheet in sorted((target / "styles").glob("*.css")):
        last = sheet.name == "print.css"  # it overrides the others
        app.add_css_file(f"book/styles/{sheet.name}", priority=901 if last else 900)
    app.add_js_file("book/page.js", loading_method="defer")
    app.add_js_file("book/sidebar.js", loading_method="defer")
    app.add_js_file("book/practice.js", loading_method="defer")


def _copy_fonts(target: Path) -> None:
    for name, (package, patterns) in FONTS.items():
        source = vendor.installed() / "node_modules" / package
        for path in (path for pattern in patterns for path in source.glob(pattern)):
            write_whole(target / name / path.relative_to(source), path.read_bytes())


def _bundle(scripts: list[Path], target: Path) -> None:
    """Join each script to its imports, because a page opened from disk cannot load modules."""
    packages = vendor.installed() / "node_modules"
    esbuild = packages / "esbuild/bin/esbuild"
    options = ["--bundle", "--minify", "--log-level=warning", "--entry-names=[name]"]
    as_text = ["--loader:.py=text", "--loader:.mjs=text"]  # the worker's code
    done = subprocess.run(
        ["node", esbuild, *scripts, f"--outdir={target}", *options, *as_text],
        env={**os.environ, "NODE_PATH": str(packages)},
        capture_output=True,
        encoding="utf-8",
    )
    if complaint := done.stderr.partition("node:child_process")[0].strip():
        logger.warning("%s", complaint)


def _pack_python(target: Path) -> None:
    """Wrap each file in a script: a page opened from disk can load scripts, but cannot fetch."""
    installed = vendor.installed()
    files = {name: (installed / "node_modules/pyodide" / name).read_bytes() for name in PYODIDE}
    files["numpy.zip"] = (installed / "numpy.zip").read_bytes()
    files["checks.zip"] = handout.zipped(handout.checks_package())
    for name, content in files.items():
        script = b'document.currentScript.content = "%s";' % base64.b64encode(content)
        write_whole(target / f"{name}.js", script)
