"""`linreg resolve`: a person's decision about a student's score."""

import json
from dataclasses import replace
from pathlib import Path

from autograder.base.course import Course
from autograder.base.errors import CourseError
from autograder.base.plain_text import count, number
from autograder.base.records import Assignment, Result, Status
from autograder.commands.grade import alone_in, cores
from autograder.commands.grading.grader import CLASS, Grader
from autograder.commands.grading.student_names import find_student
from autograder.commands.trial import grading_config
from autograder.execution.engine import Engine
from autograder.execution.sandbox import obstacle
from autograder.gradebook.decisions import Decision, DecisionKind, subject_of
from autograder.gradebook.results import on_removed_cells
from autograder.gradebook.review import misfit_decisions
from autograder.gradebook.store import open_gradebook
from autograder.gradebook.student_record import StudentRecord
from autograder.lms.upload import withdraw_lms_files
from autograder.release.assignment import load_assignment
from autograder.reports.standing import score_line
from autograder.reports.terminal import print_decision
from autograder.submissions.answers import notebook_digest
from autograder.submissions.notebook_file import Unreadable, parse_notebook


def resolve(
    course: Course,
    assignment: str,
    students: list[str],
    *,
    notebook: Path | None = None,
    score: float | None = None,
    question: str | None = None,
    accept: bool = False,
    days_late: float | None = None,
    reason: str = "",
) -> None:
    """With none of `notebook`, `score`, `accept` and `days_late`, the latest decision is undone."""
    name, source = assignment, load_assignment(course, assignment)
    if notebook:
        decision = _supplied(notebook)
    elif score is not None:
        decision = _score(source, score, question)
    elif days_late is not None:
        decision = Decision(DecisionKind.DAYS_LATE, value=days_late)
    else:
        decision = Decision(DecisionKind.ACCEPT if accept else DecisionKind.UNDO)
    decision = replace(decision, reason=reason)

    config = grading_config(course, source, confined=True)
    with alone_in(course), open_gradebook(course, source) as gradebook:
        grader = Grader(course, config, gradebook, roster=None)
        in_class = {*gradebook.memory.get(CLASS, ()), *grader.submissions}
        ids = list(dict.fromkeys(find_student(given, grader.names, in_class) for given in students))
        _refuse_unseen_work(grader, ids, decision)
        grader.record_hand_ins(ids)
        if _grade(grader, ids):
            raise CourseError(f"{name} or a hand-in has changed. Run `linreg grade {name}` first.")
        before = {student: grader.record(student) for student in ids}
        results = {student: grader.result(record) for student, record in before.items()}
        for record in before.values():
            _refuse_if_idle(grader, record, decision)
        withdraw_lms_files(course, name)
        gradebook.update(ids, lambda record: _decided(source, record, decision))
        not_run = _grade(grader, ids)
        for student in ids:
            record = grader.record(student)
            after = None if student in not_run else grader.result(record)
            what = _described(source, before[student], record, results[student], after)
            print_decision(source, what, results[student], after)
    print(
        f"\nRecorded for {count(len(ids), 'student')}. "
        f"Run your `linreg grade {name}` command again to bring the reports up to date."
    )


def _supplied(path: Path) -> Decision:
    try:
        content = json.dumps(parse_notebook(path.read_bytes()))
        supplied = notebook_digest(content.encode())
    except Unreadable as cause:
        raise CourseError(f"{path} {cause}. Supply the student's .ipynb file.") from None
    return Decision(DecisionKind.NOTEBOOK, text=content, supplied=supplied)


def _score(assignment: Assignment, score: float, question: str | None) -> Decision:
    points = {question.name: question.points for question in assignment.questions}
    if question and question not in points:
        raise CourseError(
            f"{assignment.name} has no question {question!r}. Name one of: {', '.join(points)}."
        )
    most = points[question] if question else assignment.max_score
    if not 0 <= score <= most:
        raise CourseError(f"{score:g} is out of range. Give a score from 0 to {number(most)}.")
    if question:
        return Decision(DecisionKind.MARK, question, score)
    return Decision(DecisionKind.SCORE, value=score, out_of=most)


def _refuse_unseen_work(grader: Grader, students: list[str], decision: Decision) -> None:
    """A decision about a student's answers must be about those that the reports showed."""
    if decision.kind in (DecisionKind.DAYS_LATE, DecisionKind.UNDO):
        return
    for student in students:
        if grader.hand_in(student).answers not in ("", grader.record(student).hand_in.answers):
            raise CourseError(
                f"{grader.submissions[student].folder} has not been graded as it is now. "
                f"Run `linreg grade {grader.name}`."
            )


def _grade(grader: Grader, students: list[str]) -> list[str]:
    """Bring their records up to date, and return those for which this machine has no sandbox."""
    outdated = grader.outdated(students, any_options=True)
    if outdated and obstacle():
        return [s for s in outdated if not grader.record(s).grading.fault and grader.work(s)]
    if outdated:
        with Engine() as engine:
            grader.grade(engine, outdated, cores())
    return []


def _decided(assignment: Assignment, record: StudentRecord, decision: Decision) -> StudentRecord:
    ended: list[str] = []
    if decision.kind in (DecisionKind.NOTEBOOK, DecisionKind.ACCEPT):
        ended += [subject_of(DecisionKind.SCORE), subject_of(DecisionKind.ACCEPT)]
    if decision.kind is DecisionKind.ACCEPT:
        unfit = (*misfit_decisions(record), *on_removed_cells(assignment, record))
        ended += [earlier.subject for earlier in unfit]
    return record.with_decision(replace(decision, replaces=tuple(ended)))


def _refuse_if_idle(grader: Grader, record: StudentRecord, decision: Decision) -> None:
    """Refuse a decision that could have no effect."""
    student, kind, problem = record.student, decision.kind, ""
    set_score = record.fitting(DecisionKind.SCORE)
    ran = record.grading.ran and not record.missing
    if kind is DecisionKind.UNDO and not record.latest_resolved:
        problem = f"{student} has no decision to undo. Change a marker's mark with --question."
    elif kind is DecisionKind.MARK and set_score:
        problem = (
            f"{student} has {set_score}, so one question's score would not count. "
            "Set the whole score again with --score N, or withdraw it first with --undo."
        )
    elif kind in (DecisionKind.MARK, DecisionKind.ACCEPT) and not ran:
        if kind is DecisionKind.MARK or record.missing or not misfit_decisions(record):
            problem = (
                f"Nothing of {student}'s could be run, so there is no score to keep or to change. "
                "Use --notebook FILE, or --score N --reason TEXT for the whole assignment."
            )
    elif kind is DecisionKind.ACCEPT:
        before = grader.result(record)
        after = grader.result(_decided(grader.assignment, record, decision))
        if before.status is Status.REVIEW and after.note == before.note:
            problem = f"--accept does not settle {student}'s review. {before.note}"
    if problem:
        raise CourseError(f"{problem} Nothing was recorded.")


def _described(
    assignment: Assignment,
    old: StudentRecord,
    new: StudentRecord,
    before: Result,
    after: Result | None,
) -> str:
    """The decision, what it ends, and why the score is the same if it is."""
    decision = new.decisions[-1]
    if decision.kind is DecisionKind.UNDO:
        text = f"withdrawn: {old.latest_resolved}"
    else:
        ended = [str(d) for d in old.in_force.values() if d not in new.in_force.values()]
        text = f"{decision}, in place of {' and '.join(ended)}" if ended else str(decision)
    if after is None or score_line(assignment, after) != score_line(assignment, before):
        return text
    if decision.kind is not DecisionKind.DAYS_LATE:
        return f"{text}. The score is the same."
    if new.missing:
        return f"{text}. It applies when their work arrives."
    if new.fitting(DecisionKind.SCORE):
        return f"{text}. The score is the same, since no penalty comes off a score that staff set."
    return f"{text}. The late penalty is the same."
