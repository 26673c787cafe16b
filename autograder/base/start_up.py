"""What a process does before it imports Jupyter's libraries."""

import sys


def skip_slow_import() -> None:
    """jsonschema spends two seconds loading an optional checker of IRIs, which nothing here has."""
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
