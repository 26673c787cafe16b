"""Turns what a failed build printed into one message: the first error, and where the rest are."""

import re
from pathlib import Path

STARTS_AN_ERROR = re.compile(r"^(?=(?:\S.*: )?(?:WARNING|ERROR|CRITICAL): )", re.MULTILINE)
# A kernel may log one of these while it shuts down. It says nothing about the book.
KERNELS_LOG = re.compile(r"^ERROR:tornado\..*?^[\w.]+Error: [^\n]*\n", re.MULTILINE | re.DOTALL)
FAILED_CELL = "Executing notebook failed"
# The traceback through Jupyter's own code, which is printed before the cell's traceback.
JUPYTERS_FRAMES = re.compile(rf"{FAILED_CELL}.*^nbclient\.exceptions\.\w+: ", re.M | re.DOTALL)
NOISE = re.compile(r"^-+\n.*Traceback \(most recent call last\)\n|\s*\[[\w.]+\]\Z", re.MULTILINE)


def describe(printed: str, root: Path, log: Path) -> str:
    printed = KERNELS_LOG.sub("", printed)
    errors = [text.strip() for text in STARTS_AN_ERROR.split(printed) if text.strip()]
    # Once a cell fails, every later {eval} on its page does too, and is reported before it.
    first = min(errors, key=lambda text: FAILED_CELL not in text, default="It gave no reason.")
    first = NOISE.sub("", JUPYTERS_FRAMES.sub("", first)).replace(f"{root}/", "")
    rest = f" {log} lists the other messages." if len(errors) > 1 else ""
    return f"The book did not build.\n\n{first}\n\nMend that and build again.{rest}"
