"""Takes students' names and ids out of what they wrote, and leaves their numbers alone."""

import re
from collections.abc import Iterable, Iterator
from itertools import permutations
from unicodedata import normalize

from autograder.base.records import Result

WORD = re.compile(r"[^\W_]+")
ADDRESS = re.compile(
    r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)*\.(?:com|edu|org|net|[a-z]{2})\b(?![.(]\w)"
)
PICTURE_FILE = re.compile(r"(?<![\w.%-])[\w.%-]+\.(?:png|jpe?g|gif|webp|heic)\b", re.I)
ACCENT = re.compile("[\u0300-\u036f]")
HIDDEN = "[name]"
# The fewest characters at which an id is unlikely to be a word or a result as well.
OWN_ID, OWN_NUMBER, ANY_ID, ANY_NUMBER = 3, 5, 5, 7
Phrase = tuple[str, ...]


class Blinder:
    """Hides anyone's full name or id, and each part of the writer's own name."""

    def __init__(self, results: Iterable[Result]) -> None:
        self._phrases = {phrase for result in results for phrase in _phrases(result, own=False)}
        self._starts = {phrase[0] for phrase in self._phrases}
        self._lengths = {len(phrase) for phrase in self._phrases}

    def for_writer(self, result: Result) -> WritersBlinder:
        return WritersBlinder(self._phrases, self._starts, self._lengths, result)


class WritersBlinder:
    def __init__(
        self, phrases: set[Phrase], starts: set[str], lengths: set[int], result: Result
    ) -> None:
        self._class, self._class_starts = phrases, starts
        self._own = set(_phrases(result, own=True))
        self._parts = {w for name in _names(result) for w in _name_words(name) if not w.isdigit()}
        self._own_starts = {phrase[0] for phrase in self._own} | self._parts
        self._lengths = sorted({*lengths, *map(len, self._own)}, reverse=True)
        # Scripts without capitals may run words together, so a name there is found anywhere.
        names = (part for name in _names(result) for part in (name.replace(" ", ""), name))
        self._uncased = [n for n in names if n[1:] and n[0].isalpha() and n.lower() == n.upper()]

    def __call__(self, text: str) -> str:
        if "@" in text:
            text = ADDRESS.sub("[address]", text)
        text = PICTURE_FILE.sub("[picture]", text)
        for name in self._uncased:
            text = text.replace(name, HIDDEN)
        present = _words(text)
        if self._own_starts.isdisjoint(present) and self._class_starts.isdisjoint(present):
            return text
        text = normalize("NFC", text)
        pieces: list[str] = []
        done = 0
        for start, end in self._spans(text):
            if not pieces or text[done:start].strip(" ,-_"):
                pieces += [text[done:start], HIDDEN]
            done = max(done, end)
        return "".join([*pieces, text[done:]])

    def _spans(self, text: str) -> Iterator[tuple[int, int]]:
        found = list(WORD.finditer(text))
        words = [_folded(match[0]) for match in found]
        for index, (match, word) in enumerate(zip(found, words, strict=True)):
            if word not in self._own_starts and word not in self._class_starts:
                continue
            before = text[max(match.start() - 2, 0) : match.start()]
            if word.isdigit() and re.fullmatch(r"\d[.,]", before):  # the decimals of a number
                continue
            phrases = (tuple(words[index : index + length]) for length in self._lengths)
            if phrase := next((p for p in phrases if p in self._own or p in self._class), None):
                yield match.start(), found[index + len(phrase) - 1].end()
            # "Min" is a name, and so is the "min" in /home/min, but not that in min(x).
            elif word in self._parts and (not match[0].islower() or before.endswith(("/", "\\"))):
                yield match.span()


def _names(result: Result) -> set[str]:
    origin = result.submission.origin if result.submission else {}
    return {result.student.name, origin.get("name", "")} - {""}


def _phrases(result: Result, own: bool) -> Iterator[Phrase]:
    for name in _names(result):
        words = _name_words(name)[:6]
        for first, second in permutations(words, 2):
            yield first, second
            if own:
                yield (first + second,)
        if own and len(words) == 1 and len(words[0]) >= ANY_ID:  # Canvas gives "doejane"
            whole = words[0]
            yield (whole,)
            for cut in range(2, len(whole) - 1):
                yield from permutations((whole[:cut], whole[cut:]))
    origin = result.submission.origin if result.submission else {}
    for identifier in (result.student.id, origin.get("account", "")):
        if identifier.isdigit():
            shortest = OWN_NUMBER if own else ANY_NUMBER
        else:
            shortest = OWN_ID if own else ANY_ID
        phrase = tuple(_words(identifier))
        if phrase and len(identifier) >= shortest and (own or not identifier.isalpha()):
            yield phrase


def _name_words(name: str) -> list[str]:
    """Without initials, which formulas use too."""
    return [word for word in _words(name) if len(word) > 1]


def _words(text: str) -> list[str]:
    return WORD.findall(_folded(text))


def _folded(text: str) -> str:
    """Without case or accents."""
    if text.isascii():
        return text.lower()
    return ACCENT.sub("", normalize("NFD", text.casefold()))
