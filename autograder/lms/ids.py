"""Makes a student id, safe as a folder's name, from what an LMS calls the student."""

import hashlib
import re
import unicodedata

from autograder.lms.records import Label, System
from autograder.lms.text import letters, words

MAX_LENGTH = 48  # characters; at 4 bytes each, nbgrader's exchange can still add to a name
WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def usual_id(label: Label, assignment: str) -> str:
    """The id that a student gets unless someone else has it, or one that looks the same."""
    if label.has_username:
        return label.account if _is_safe(label.account) else with_hash(label.account, label.account)
    if label.system is System.CANVAS and not label.anonymous:
        return f"{letters(label.name)[:24] or 'student'}-canvas-{label.account}"
    # These numbers hold for one assignment only, and a name alone identifies nobody.
    number = label.account.partition("-")[0]
    identity = (assignment, label.system, label.account, letters(label.name))
    return with_hash(f"{label.name[:24]} {number}", *identity)


def _is_safe(name: str) -> bool:
    return (
        len(name) <= MAX_LENGTH
        and unicodedata.is_normalized("NFC", name)
        and name[0].isalnum()
        and name[-1] not in ". "
        and all(unicodedata.category(c)[0] in "LMN" or c in "_-.@ " for c in name)
        and not WINDOWS_DEVICE.match(name)
    )


def with_hash(readable: str, *identity: str) -> str:
    """The words of `readable`, and eight characters that depend on `identity` alone."""
    tag = hashlib.sha256(ascii(list(map(str, identity))).encode()).hexdigest()[:8]
    return f"{'-'.join(words(readable))[: MAX_LENGTH - 9] or 'student'}-{tag}"
