"""The names that IPython gives every notebook, for cells that run without it."""

import pprint
from typing import Any


class IdleShell:
    """Takes IPython's place: magics and `!` commands are accepted, and do nothing."""

    def __getattr__(self, name: str) -> Any:
        return lambda *arguments, **options: None


def display(*values: object, **options: object) -> None:
    for value in values:
        pprint.pprint(value)


def notebook_globals() -> dict[str, Any]:
    return {"__name__": "__main__", "get_ipython": IdleShell, "display": display}
