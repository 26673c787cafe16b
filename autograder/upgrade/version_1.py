"""What a new course folder of version 1.0.0 held."""

import hashlib
import json
from pathlib import Path

_STORED = json.loads(Path(__file__).with_suffix(".json").read_bytes())
DIGESTS: dict[str, str] = _STORED["digests"]  # by path
LINES: dict[str, list[str]] = _STORED["lines"]  # of .gitignore and nbgrader_config.py
ASSIGNMENTS = sorted(name.split("/")[1] for name in DIGESTS if name.startswith("solutions/"))


def digest(content: bytes) -> str:
    """Line endings do not count, since git may have changed them."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]


def is_unedited(name: str, content: bytes | None) -> bool:
    """None is a missing file, which is as it should be if version 1.0.0 had none of that name."""
    return DIGESTS.get(name) == (None if content is None else digest(content))
