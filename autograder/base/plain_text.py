"""Text that is safe to show, and numbers as people write them."""

import re

# Colour codes, other control codes, overrides of the writing direction, and what UTF-8 cannot hold.
_UNSEEN = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
    r"(?:(?<=\x1b)\[[0-9;]*[A-Za-z])?"
)


def visible(text: str) -> str:
    """`text` without anything that a terminal would obey. Tabs and newlines stay."""
    return _UNSEEN.sub("", text)


def one_line(text: str) -> str:
    return " ".join(visible(text).split())


def shortened(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    return f"{text[:limit]} … ({len(text) - limit:,} more characters)"


def number(value: float) -> str:
    """8 for 8.0, and 0.3 for 0.30000000000000004."""
    return f"{round(value, 4) + 0.0:.12g}"


def count(amount: float, singular: str, plural: str = "") -> str:
    return f"{number(amount)} {singular if amount == 1 else plural or singular + 's'}"
