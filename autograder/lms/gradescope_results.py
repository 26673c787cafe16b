"""Gradescope's `results.json`.

Until grades are published, a student reads only what came of a run that had no hidden test and no
lent function. Gradescope withholds the total while any entry is withheld, so one always is.
"""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from autograder.base.chapters import section_link
from autograder.base.plain_text import count, number, shortened, visible
from autograder.base.python_source import statements
from autograder.base.records import Assignment, Question, Verdict

FOR_STAFF = "NEEDS STAFF"  # the name of an entry, by which an export shows whom to look at
NOW, LATER, NEVER = "visible", "after_published", "hidden"  # for students; staff see all
MESSAGE_CHARACTERS = 5_000
TestEntry = dict[str, object]


@dataclass(frozen=True)
class Findings:
    """What came of one run of a hand-in."""

    verdicts: Mapping[str, Verdict] = field(default_factory=dict)  # by question
    causes: tuple[str, ...] = ()  # for review
    fault: str = ""


def results_json(assignment: Assignment, seen: Findings, whole: Findings, book_url: str) -> str:
    """`seen` comes from the visible tests alone, and `whole` from the grading that counts."""
    tests = [*_for_staff(whole), *_tests(assignment, seen, whole, book_url)]
    tests.append(_entry("Status", LATER, _status(whole)))
    formats = dict.fromkeys(("output_format", "test_output_format", "test_name_format"), "text")
    output = visible("\n\n".join(_summary(assignment, seen, whole)))
    return json.dumps({"output": output, **formats, "stdout_visibility": NEVER, "tests": tests})


def _summary(assignment: Assignment, seen: Findings, whole: Findings) -> Iterator[str]:
    if whole.fault:
        yield (
            "The grader did not finish, so this is not your score. Your work was received. "
            "Tell your instructor, who can run it again."
        )
    if seen.causes:
        yield (
            f"This hand-in needs a look: {'; '.join(seen.causes)}. "
            "Mend that and hand it in again, or tell your instructor."
        )
    if seen.verdicts:
        yield "These are the visible checks. The rest is shown when grades are published."
    if written := sum(question.points for question in assignment.questions if question.written):
        yield f"Staff mark the written answers, which carry {count(written, 'point')}."


def _status(whole: Findings) -> str:
    if whole.fault or not whole.verdicts:
        return "The tests gave no score. If staff have not set one, ask your instructor."
    return "Staff were asked to check this score." if whole.causes else "Every test was run."


def _for_staff(whole: Findings) -> Iterator[TestEntry]:
    """A cause may quote what a hidden call raised, so the student never sees these."""
    if whole.fault:
        text = f"The grader failed ({whole.fault}). This is not the student's score. Rerun it."
        yield _entry(FOR_STAFF, NEVER, text, passed=False)
    elif whole.causes:
        text = f"Check this score before you publish it: {'; '.join(whole.causes)}."
        yield _entry(FOR_STAFF, NEVER, text, passed=False)
    details = [f"{v.question}: {v.staff_detail}" for v in whole.verdicts.values() if v.staff_detail]
    if details:
        yield _entry("Details of failed tests, for staff", NEVER, "\n\n".join(details))


def _tests(
    assignment: Assignment, seen: Findings, whole: Findings, book_url: str
) -> Iterator[TestEntry]:
    released = {cell.name: cell.released for cell in assignment.cells}
    for question in assignment.questions:
        name, points = question.name, question.points
        first, final = seen.verdicts.get(name), whole.verdicts.get(name)
        if first and not question.hidden:
            said = _words(first, book_url)
            yield _entry(name, NOW, said, first.points, points, _passed(question, first))
            # A lent function may earn the points that the first run did not give.
            if final and (final.points, _words(final, book_url)) != (first.points, said):
                score = f"This test's final score is {number(final.points)} of {number(points)}."
                said, change = f"{score}\n{_words(final, book_url)}", final.points - first.points
                yield _entry(f"{name}, final", LATER, said, change, 0, _passed(question, final))
            continue
        if first and statements(released[name]):
            said = _words(first, book_url)
            yield _entry(f"{name}, visible part", NOW, said, passed=_passed(question, first))
        if final:
            said = _words(final, book_url)
            yield _entry(name, LATER, said, final.points, points, _passed(question, final))


def _passed(question: Question, verdict: Verdict) -> bool:
    return verdict.points == question.points and not verdict.message


def _words(verdict: Verdict, book_url: str) -> str:
    lines = [shortened(verdict.message, MESSAGE_CHARACTERS), verdict.lending]
    for mistake in verdict.mistakes:
        lines += [mistake.advice(), section_link(mistake, book_url)]
    return "\n".join(filter(None, lines)) or "Passed."


def _entry(
    name: str, visibility: str, output: str, score: float = 0, of: float = 0, passed: bool = True
) -> TestEntry:
    return {
        "name": name,
        "score": score,
        "max_score": of,
        "status": "passed" if passed else "failed",
        "output": visible(output),
        "visibility": visibility,
    }
