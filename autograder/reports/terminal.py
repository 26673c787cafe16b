"""What grading shows at the terminal: its progress, then a summary."""

import os
import shlex
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from autograder.base.course import Course
from autograder.base.plain_text import count, number, one_line, shortened
from autograder.base.records import Assignment, Result, Status
from autograder.reports.sheet_rows import marking_page, sheets_folder
from autograder.reports.standing import (
    Standing,
    concerns,
    lateness,
    moved,
    remarks,
    score_line,
    standing,
)
from autograder.reports.tallies import distribution, left_to_mark

LISTED = 8  # lines of one kind; the class report has them all
LAST_NOTICES = 12  # always shown: those about the upload come last
ALIKE = 3  # students with the same note, beyond which they share a line
PURPOSES = {
    "report.html": "the class report: read this first",
    "grades.csv": "every score",
    "appeals.html": "failed hidden cases, for staff only",
    "history.html": "each student's hand-ins, decisions and uploads",
}


@contextmanager
def progress(total: int) -> Iterator[Callable[[], None]]:
    """Yields the function to call as each hand-in is finished."""
    if not (total and sys.stdout.isatty()):
        yield _plain_progress(total)
        return
    from rich import progress as bars  # slow to import, and a pipe has no use for it

    columns = (bars.BarColumn(), bars.MofNCompleteColumn(), bars.TimeRemainingColumn(compact=True))
    # No thread refreshes the bar, because the caller may fork.
    with bars.Progress("Grading", *columns, "left", auto_refresh=False, transient=True) as bar:
        task = bar.add_task("", total=total)
        drawn = 0.0

        def advance() -> None:
            nonlocal drawn
            bar.advance(task)
            if time.monotonic() - drawn > 0.1:
                bar.refresh()
                drawn = time.monotonic()

        yield advance


def _plain_progress(total: int) -> Callable[[], None]:
    """A line for each tenth of the class."""
    started, done = time.monotonic(), 0

    def advance() -> None:
        nonlocal done
        done += 1
        if done * 10 // total > (done - 1) * 10 // total:
            seconds = round((time.monotonic() - started) / done * (total - done))
            left = f", about {seconds} s left" if seconds else ""
            print(f"Graded {done} of {total}{left}", flush=True)

    return advance


def print_summary(
    course: Course,
    assignment: Assignment,
    results: Sequence[Result],
    files: Sequence[Path],
    notices: Sequence[str],
    newly_graded: int,
) -> None:
    results = sorted(
        results, key=lambda result: (result.status is Status.GRADED, result.student.id)
    )
    handed_in = sum(result.status is not Status.MISSING for result in results)
    blocks = {
        f"{assignment.name}: {count(handed_in, 'hand-in')}, {newly_graded} graded in this run": (
            _totals(assignment, results)
        ),
        "Needs a look": _first(_looks(results)),
        "Scores that moved": _first([_move(result) for result in results if moved(result)]),
        "Notices": [*_first(notices[:-LAST_NOTICES]), *notices[-LAST_NOTICES:]],
    }
    for title, lines in blocks.items():
        _print(title, [shortened(one_line(line), 1000) for line in lines])
    _print("Open", _files(course, assignment, files))
    _print("Next", _next_steps(course, assignment, results))


def print_decision(assignment: Assignment, what: str, before: Result, after: Result | None) -> None:
    """`after` is None where the notebook that now counts could not be run."""
    lines = [f"Before: {score_line(assignment, before)}"]
    if after is None:
        lines.append("After: known once `linreg grade` has run the notebook")
    else:
        lines += [f"After: {score_line(assignment, after)}", *remarks(after)]
    _print(one_line(f"{_who(before)}: {what}"), [one_line(line) for line in lines])


def _print(title: str, lines: Sequence[str]) -> None:
    if lines:
        text = "\n  ".join([f"\n{title}", *lines])
        # A name in a script that this terminal lacks must not stop the run.
        encoding = sys.stdout.encoding or "utf-8"
        print(text.encode(encoding, "backslashreplace").decode(encoding))


def _first(lines: Sequence[str]) -> Sequence[str]:
    if len(lines) <= LISTED + 1:
        return lines
    return [*lines[:LISTED], f"and {len(lines) - LISTED} more, in the class report"]


def _who(result: Result) -> str:
    student = result.student
    return f"{student.id} ({student.name})" if student.name not in ("", student.id) else student.id


def _looks(results: Sequence[Result]) -> list[str]:
    """Many students with the same note share one line, to leave room for the other notes."""
    alike: dict[str, dict[str, str]] = defaultdict(dict)
    for result in filter(concerns, results):
        note = f"[{result.status}]: {' '.join(concerns(result))}"
        general = note.replace(f" {shlex.quote(result.student.id)}`", " STUDENT...`")
        alike[general][_who(result)] = note
    lines = []
    for general, notes in alike.items():
        if len(notes) > ALIKE:
            lines.append(f"{len(notes):,} students, named in the class report {general}")
        else:
            lines += [f"{who} {note}" for who, note in notes.items()]
    return lines


def _move(result: Result) -> str:
    before, now = (number(score or 0) for score in (result.previous_score, result.score))
    cause = f", after {result.moved_because}" if result.moved_because else ""
    return f"{_who(result)}: from {before} to {now}{cause}"


def _totals(assignment: Assignment, results: Sequence[Result]) -> list[str]:
    counts = Counter(map(standing, results))
    lines = [", ".join(f"{counts[kind]} {kind}" for kind in Standing if counts[kind]) or "Nobody"]
    if spread := distribution(assignment, results):
        part = " on the tests" if spread.tests_only else ""
        lines.append(f"Median {number(spread.median)} of {number(spread.out_of)}{part}")
    if late := sum(bool(lateness(result)) for result in results):
        lines.append(f"{late} handed in late")
    return lines


def _short(path: Path) -> str:
    return one_line(os.path.relpath(path) if path.is_relative_to(Path.cwd()) else str(path))


def _files(course: Course, assignment: Assignment, files: Sequence[Path]) -> list[str]:
    sheets = sheets_folder(course, assignment.name)
    rows = {}
    for file in sorted(files, key=lambda file: file.name != "report.html"):
        if file == marking_page(course, assignment.name):
            rows[_short(file)] = "the marking page, for staff only"
        elif file.parent == sheets:
            rows[_short(sheets) + os.sep] = "the marking sheets, for a spreadsheet instead"
        else:
            upload = "feedback, to upload" if file.suffix == ".zip" else "to import into the LMS"
            ours = file.parent == course.reports(assignment.name)
            rows[_short(file)] = PURPOSES.get(file.name, upload if ours else "")
    width = max(map(len, rows), default=0)
    return [f"{path:{width}}  {purpose}".rstrip() for path, purpose in rows.items()]


def _next_steps(course: Course, assignment: Assignment, results: Sequence[Result]) -> list[str]:
    counts = Counter(result.status for result in results)
    steps = []
    if errors := counts[Status.ERROR]:
        steps.append(f"Mend the cause of {count(errors, 'error')}, and run this command again.")
    if reviews := counts[Status.REVIEW]:
        steps.append(f"Settle {count(reviews, 'review')} as each note says, and grade again.")
    if waiting := left_to_mark(results).total():
        folder = shlex.quote(_short(sheets_folder(course, assignment.name)))
        steps.append(
            f"Mark {count(waiting, 'written answer')} in the marking page, put the sheet that it "
            "saves beside it, then add this option:"
        )
        steps.append(f"  --marks {folder}")
    if not steps and counts[Status.GRADED]:
        feedback = _short(course.root / "feedback") + os.sep
        steps.append("Every hand-in has its final score. Return the grades and the feedback.")
        steps.append(f"Each student's page is in {feedback}")
    return steps
