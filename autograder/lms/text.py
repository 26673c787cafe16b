"""Names and numbers, as different systems and spreadsheets spell them."""

import re
import unicodedata

_NUMBER = re.compile(r"-?(\d+([.,]\d+)*|[.,]\d+)([Ee][+-]?\d\d?)?")


def words(text: str) -> list[str]:
    """The runs of letters and digits in any script, in lower case. Accents stay."""
    text = unicodedata.normalize("NFC", re.sub("['’]", "", text).lower())
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in text).split()


def letters(text: str) -> str:
    """The words run together, as Canvas writes a name."""
    return "".join(words(text))


def folded(name: str) -> str:
    """A key that is equal for two names that macOS or Windows would take for the same file."""
    return unicodedata.normalize("NFKD", name).casefold()


def decimal_mark_of(text: str) -> str:
    """A number's decimal mark; "" if it has none, or if it may separate thousands, as in 1,000."""
    text = text.strip()
    if not _NUMBER.fullmatch(text) or re.fullmatch(r"-?[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*", text):
        return ""
    return re.sub(r"[^.,]", "", text)[-1:]


def read_number(text: str, usual_mark: str = ".") -> float | None:
    """None if it is no number. `usual_mark` decides where the text can be read in two ways."""
    text = re.sub(r"\s", "", unicodedata.normalize("NFKC", text))
    mark = decimal_mark_of(text) or usual_mark
    if not _NUMBER.fullmatch(text) or text.count(mark) > 1:
        return None
    return float(text.replace("." if mark == "," else ",", "").replace(",", "."))
