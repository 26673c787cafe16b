"""The rules of docs/reference.md for one student's score, written without the grader's code."""

from dataclasses import dataclass, field
from typing import NamedTuple

TEST, WRITTEN = "double-hidden", "why"


class Answers(NamedTuple):
    right: bool  # whether `double` is
    why: str
    readable: bool = True


class Version(NamedTuple):
    """Of the assignment."""

    lenient: bool = False  # the hidden test passes a wrong `double`
    test_points: int = 3
    written_points: int = 2

    @property
    def total(self):
        return 5 + self.test_points + self.written_points

    def automatic(self, answers):
        return self.test_points if answers.right or self.lenient else 0


class Choice(NamedTuple):
    subject: str
    value: object
    about: object = None  # what it must go on fitting
    by: str = "resolve"
    ends: tuple = ()


@dataclass
class Student:
    attempts: list = field(default_factory=list)  # of (Answers, late), as imported
    choices: list = field(default_factory=list)
    shown: tuple | None = None  # the (Answers, Version) that formgrader shows

    @property
    def handed(self):
        return self.attempts[-1][0] if self.attempts else None

    @property
    def latest(self):
        found = {}
        for choice in self.choices:
            found = {s: c for s, c in found.items() if s not in choice.ends}
            found[choice.subject] = choice
        return {subject: choice for subject, choice in found.items() if choice.value is not None}

    @property
    def supplied(self):
        notebook = self.latest.get("notebook")
        return notebook if notebook and self.handed in (notebook.about[0], notebook.value) else None

    @property
    def answers(self):
        return self.supplied.value if self.supplied else self.handed

    @property
    def runs(self):
        return bool(self.answers and self.answers.readable)

    @property
    def doubt(self):
        """Which good, timely attempt a late or unreadable one has displaced, and how."""
        good = [n for n, (a, late) in enumerate(self.attempts) if a.readable and not late]
        if good and good[-1] != len(self.attempts) - 1:
            return good[-1], self.attempts[-1][1]
        return None

    def fits(self, subject, version):
        if not (choice := self.latest.get(subject)):
            return False
        if subject == "notebook":
            return bool(self.supplied)
        if subject == "days":
            return choice.value == 0 or choice.about in (None, self.handed)
        if subject == "score":
            return choice.about == (self.answers, version.total)
        if subject == "accept":
            return choice.about[0] == self.answers and self.runs
        if subject == "extra":
            return True
        (then, old), now = choice.about, self.answers
        if not self.runs:
            return False
        if subject == WRITTEN:
            return (then.why, old.written_points) == (now.why, version.written_points)
        same = (then.right, old.test_points) == (now.right, version.test_points)
        return same and version.automatic(now) in (old.automatic(then), choice.value)

    def misfits(self, version):
        subjects = ("notebook", "days", "score", TEST)
        return tuple(s for s in subjects if s in self.latest and not self.fits(s, version))

    def waits(self, version):
        if WRITTEN in self.latest:
            return not self.fits(WRITTEN, version)
        return bool(self.answers.why)

    def final_score(self, version):
        """None if no score may be uploaded."""
        latest = self.latest
        if self.fits("score", version):
            return latest["score"].value
        if not self.runs or self.misfits(version) or self.waits(version):
            return None
        seen = [latest[s].about[1] for s in ("notebook", "accept") if self.fits(s, version)]
        if self.doubt and self.doubt not in seen:
            return None

        def given(subject, otherwise):
            return latest[subject].value if subject in latest else otherwise

        earned = 4 + self.answers.right + given(TEST, version.automatic(self.answers))
        earned += given(WRITTEN, 0) + given("extra", 0)
        if "days" not in latest and self.attempts and self.attempts[-1][1]:
            return None  # Canvas does not say how late
        return max(0, earned - given("days", 0) * version.total / 10)

    def undo(self):
        del self.choices[max(n for n, choice in enumerate(self.choices) if choice.by == "resolve")]
