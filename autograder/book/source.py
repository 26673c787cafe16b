"""Applies `% if data` and `remove-cell` to a page's source, keeping its line numbers."""

import re
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.util import logging

from autograder import datasets

CONDITIONAL = re.compile(
    r"^% if data (?P<name>\w+) *$(?P<present>.*?)(?:^% else *$(?P<absent>.*?))?^% end if *$",
    re.MULTILINE | re.DOTALL,
)
STRAY_MARKER = re.compile(r"^% *(if data\b.*|else|end ?if) *$", re.MULTILINE)
REMOVE_CELL = re.compile(r"^(:?tags: *\[.*?)\"?remove-cell\"?", re.MULTILINE)
logger = logging.getLogger(__name__)


def dataset_text(name: str, root: Path) -> str:
    """The data set as this course has it: empty if it is not downloaded yet."""
    try:
        return datasets.csv_text(name, root)
    except datasets.MissingData:
        return ""


def prepare(app: Sphinx, page: str, source: list[str]) -> None:
    if app.quiet:  # in place of Sphinx's own progress
        print(f"  {page}", flush=True)

    def choose(block: re.Match[str]) -> str:
        if block["name"] not in datasets.NAMES:
            return block[0]
        present, absent = block["present"], block["absent"] or ""
        if dataset_text(block["name"], app.srcdir):
            return present + "\n" * absent.count("\n")
        return "\n" * present.count("\n") + absent

    text = CONDITIONAL.sub(choose, source[0])
    if stray := STRAY_MARKER.search(text):
        logger.warning(
            "Write `%% if data NAME`, perhaps `%% else`, then `%% end if`, with a NAME from: %s.",
            ", ".join(datasets.NAMES),
            location=(page, text.count("\n", 0, stray.start()) + 1),
        )
    # MyST-NB runs a `remove-cell` cell only on reaching a later one that is shown: too late for
    # an {eval} in between, and never at the end of a page. These two tags hide it and run it.
    source[0] = REMOVE_CELL.sub(r"\1remove-input, remove-output", text)
