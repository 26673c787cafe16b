"""Converts what version 1.0.0 stored about one student into a StudentRecord."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from autograder.base.course import Course
from autograder.base.records import Event
from autograder.commands.grading.hand_in import cells_digest, digest
from autograder.gradebook.decisions import RESOLVE, Decision, DecisionKind
from autograder.gradebook.migration import OldAssignment
from autograder.gradebook.rows import SubmissionRows
from autograder.gradebook.student_record import Grading, HandIn, Reported, StudentRecord
from autograder.gradebook.tables import from_json
from autograder.submissions.answers import answers_digest, notebook_digest
from autograder.submissions.notebook_choice import CHECKPOINTS, handed_files

UNKNOWN = "unknown"  # in place of a digest: it equals no other
MARKER = "a marker"  # version 1.0.0 did not keep where a mark came from


def converted(course: Course, old: OldAssignment, student: str) -> StudentRecord:
    entry, decided = old.entries.get(student, {}), old.decisions.get(student, {})
    rows = old.rows.get(student, SubmissionRows())
    folder, limit = course.submitted(student, old.name), course.settings.notebook_mb
    files = entry.get("hand_in", "")
    hand_in = HandIn(files, _answers(folder, limit, files), rows.timestamp)
    grading = _grading(old, entry, decided, hand_in, rows)
    general, by_question = _reasons(decided.get("reason", ""), old)
    decisions = (
        *_marks(grading, rows, by_question),
        *_decisions(decided, _answers(folder, limit, decided.get("hand_in", "")), general),
    )
    return StudentRecord(
        student,
        hand_in,
        grading,
        _reported(entry, grading, rows, len(decisions)),
        decisions=decisions,
        events=tuple(_events(entry, general)),
    )


def _answers(folder: Path, limit_mb: float, old_digest: str) -> str:
    """Today's digest of the answers, if the folder still holds the files that had `old_digest`."""
    files = handed_files(folder)
    # Opening the hand-in in JupyterLab will have added an autosave.
    for paths in (files, [path for path in files if CHECKPOINTS not in path.parts]):
        found = hashlib.sha256()
        for path in paths:
            size = path.stat().st_size
            found.update(repr((path.relative_to(folder).as_posix(), size)).encode())
            found.update(path.read_bytes() if size <= limit_mb * 2**20 else b"")
        if found.hexdigest() == old_digest:
            return answers_digest(folder, limit_mb)
    return old_digest


def _grading(
    old: OldAssignment,
    entry: dict[str, Any],
    decided: dict[str, Any],
    hand_in: HandIn,
    rows: SubmissionRows,
) -> Grading:
    # A notebook may have been supplied or withdrawn since. The fingerprint tells what was graded.
    tests, notebook = old.entries.get("", {}).get("fingerprint"), decided.get("notebook")
    answers = UNKNOWN
    if entry.get("fingerprint") in ("", digest(tests, hand_in.files, None)):
        answers = hand_in.answers
    elif notebook and entry.get("fingerprint") == digest(tests, hand_in.files, notebook):
        answers = notebook_digest(notebook.encode())
    cells = entry.get("answers", {})
    questions = {
        name: replace(question, score=grade["auto_score"], answer=cells_digest(cells, [name]))
        for name, question in old.questions.items()
        if (grade := rows.grades.get(name))
    }
    unchanged: Grading = from_json(Grading, entry)
    return replace(
        unchanged,
        answers=answers,
        inputs={"hand-in": hand_in.answers, "grader": "1.0.0"},
        questions=questions,
        cells=cells,
        first_points={name: question.points for name, question in questions.items()},
    )


def _reasons(text: str, old: OldAssignment) -> tuple[str, dict[str, str]]:
    """Version 1.0.0 joined them as "REASON; QUESTION: REASON; QUESTION: REASON"."""
    names = "|".join(map(re.escape, old.questions))
    general, *rest = re.split(f"(?:^|; )({names}): ", text)
    return general, dict(zip(rest[::2], rest[1::2], strict=True))


def _marks(grading: Grading, rows: SubmissionRows, reasons: dict[str, str]) -> Iterator[Decision]:
    for name, question in grading.questions.items():
        grade = rows.grades[name]
        if grade["manual_score"] is not None:
            mark = Decision(DecisionKind.MARK, name, grade["manual_score"], source=MARKER)
            if name in reasons:
                mark = replace(mark, reason=reasons[name], source=RESOLVE)
            if grade["needs_manual_grade"] and question.written:  # it was for an earlier answer
                yield replace(mark, question=replace(question, answer=UNKNOWN))
            else:
                yield replace(mark, answers=grading.answers, question=question)
        if grade["extra_credit"] is not None:
            yield Decision(DecisionKind.EXTRA_CREDIT, name, grade["extra_credit"], source=MARKER)
    for name, comment in rows.comments.items():
        if text := comment["manual_comment"]:
            yield Decision(DecisionKind.COMMENT, name, text=text, source=MARKER)


def _decisions(decided: dict[str, Any], answers: str, reason: str) -> list[Decision]:
    decisions = []
    if (days := decided.get("days_late")) is not None:
        decisions.append(Decision(DecisionKind.DAYS_LATE, value=days, answers=answers))
    if notebook := decided.get("notebook"):
        supplied = notebook_digest(notebook.encode())
        decisions.append(
            Decision(DecisionKind.NOTEBOOK, text=notebook, answers=answers, supplied=supplied)
        )
        answers = supplied
    if decided.get("accepted"):
        decisions.append(Decision(DecisionKind.ACCEPT, answers=answers))
    if (score := decided.get("score")) is not None:
        out_of = decided["out_of"]
        decisions.append(Decision(DecisionKind.SCORE, value=score, answers=answers, out_of=out_of))
    return [*decisions[:-1], *(replace(last, reason=reason) for last in decisions[-1:])]


def _reported(
    entry: dict[str, Any], grading: Grading, rows: SubmissionRows, decisions: int
) -> Reported:
    scores: dict[str, float | None] = {}
    for name in grading.questions if grading.ran else ():
        grade = rows.grades[name]
        score = grade["auto_score"] if grade["manual_score"] is None else grade["manual_score"]
        unmarked = score is None or name in entry["reported_unmarked"]
        scores[name] = None if unmarked else score + (grade["extra_credit"] or 0)
    automatic = {name: question.score for name, question in grading.questions.items()}
    score = entry.get("reported_score")
    return Reported(score, max(rows.penalty, 0), scores, automatic, grading.inputs, decisions)


def _events(entry: dict[str, Any], reason: str) -> Iterator[Event]:
    if entry.get("hand_in"):
        yield Event("", "hand-in", "graded by version 1.0.0")
    for note in filter(None, [*entry.get("set_aside", ()), reason]):
        yield Event("", "note", note)
