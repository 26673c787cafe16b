"""Turns a student's record into the result that the reports show."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from autograder.base.nbgrader_settings import LatePenalty
from autograder.base.records import Assignment, Event, Mark, Result, Status, Student
from autograder.gradebook.decisions import RESOLVE, Decision, DecisionKind
from autograder.gradebook.moves import why_moved
from autograder.gradebook.review import accepted, misfit_decisions, review_of
from autograder.gradebook.score import Score, score_of
from autograder.gradebook.student_record import StudentRecord


def result_of(
    assignment: Assignment,
    record: StudentRecord,
    late_penalty: LatePenalty,
    broken_tests: Collection[str],
) -> Result:
    """`record` must have been graded on `assignment` as it is now."""
    student, grading = Student(record.student), record.grading
    decided = "; ".join(str(decision) for decision in resolved(record))
    note = f"Decided by staff: {decided}." if decided else ""
    if record.missing:
        return Result(student, Status.MISSING, note=note)

    score, set_score = score_of(record, late_penalty), record.fitting(DecisionKind.SCORE)
    status = Status.GRADED
    commands: tuple[str, ...] = ()
    if grading.fault and not set_score:
        status, note = Status.ERROR, f"The grader failed ({grading.fault}). Grade again."
    elif review := review_of(assignment.name, record, score, broken_tests):
        status, note, commands = Status.REVIEW, review.note, review.commands
    settled = bool(set_score) or accepted(record)
    result = Result(
        student=student,
        status=status,
        score=score.total,
        note=note,
        commands=commands,
        flags=tuple(_marking_flags(assignment, record)),
        marks=tuple(_marks(assignment, record, score)) if grading.ran else (),
        verdicts=grading.verdicts,
        answers=grading.cells,
        late=score.late,
        seconds_late=score.seconds_late,
        penalty=score.penalty,
        override_reason=(set_score.reason or "no reason given") if set_score else "",
        settled=settled,
    )
    if cause := why_moved(record, score):
        return replace(result, previous_score=record.reported.score, moved_because=cause)
    return result


def history_of(record: StudentRecord) -> list[Event]:
    """What was handed in, decided, reported and uploaded, oldest first."""
    events = list(record.events)
    for index, decision in enumerate(record.decisions):
        text = str(decision)
        if decision.kind is DecisionKind.UNDO:
            text += f" of: {replace(record, decisions=record.decisions[:index]).latest_resolved}"
        events.append(Event(decision.time, decision.source, text))
    return sorted(events, key=lambda event: event.time)


def resolved(record: StudentRecord) -> list[Decision]:
    """The decisions of `linreg resolve` that are in force and still fit."""
    return [d for d in record.in_force.values() if d.source == RESOLVE and not record.misfit(d)]


def on_removed_cells(assignment: Assignment, record: StudentRecord) -> list[Decision]:
    names = {"", *(cell.name for cell in assignment.cells)}
    questions = {"", *record.grading.questions}
    return [
        decision
        for decision in record.in_force.values()
        if decision.cell not in (names if decision.kind is DecisionKind.COMMENT else questions)
    ]


def _marking_flags(assignment: Assignment, record: StudentRecord) -> Iterator[str]:
    """Markers' work that is kept and does not count."""
    for decision in on_removed_cells(assignment, record):
        if decision not in misfit_decisions(record):  # the review's note names those
            yield f"{decision.cell} is no longer a question, so this does not count: {decision}"
    decisions = list(record.in_force.values())
    if set_score := record.fitting(DecisionKind.SCORE):
        for later in decisions[decisions.index(set_score) + 1 :]:
            if later.kind in (DecisionKind.MARK, DecisionKind.EXTRA_CREDIT):
                yield f"The whole score was set earlier, so this does not count: {later}"
        return
    for mark in decisions:
        if mark.kind is DecisionKind.MARK and mark.question.written and record.grading.ran:
            cause = record.misfit(mark)
            if cause and mark.cell in record.grading.questions:
                yield f"{mark.cell} changed after it was marked: {cause}"


def _marks(assignment: Assignment, record: StudentRecord, score: Score) -> Iterator[Mark]:
    comments = {d.cell: d for d in record.in_force.values() if d.kind is DecisionKind.COMMENT}
    for question in assignment.questions:
        name = question.name
        given = record.decision(DecisionKind.MARK, name)
        fits = record.fitting(DecisionKind.MARK, name) is not None
        # In formgrader a comment on code is on the answer's cell. It goes with the first test.
        cells = (name,) if question.written else question.answers
        said = [comments.pop(cell) for cell in cells if cell in comments]
        waits_again = given is not None and question.written and not fits
        pictures = record.grading.questions[name].pictures
        first_pictures = record.grading.first_pictures.get(name, pictures)
        yield Mark(
            question=name,
            score=score.questions[name],
            manual=fits or waits_again,
            comment="\n\n".join(comment.text for comment in said),
            answer_changed=waits_again,
            extra_credit=score.extra_credit.get(name, 0),
            points_changed=question.points
            != record.grading.first_points.get(name, question.points),
            signatures=tuple(s for d in (given, *said) if d for s in d.signatures),
            new_pictures="" if pictures == first_pictures else pictures or "none",
            awards=given.awards if given else (),
            marker=(given.marker or given.source) if given else "",
            stamp=given.stamp if given else None,
            comment_stamp=said[0].stamp if said else None,
            stamps=tuple(d.stamp for d in record.decisions if d.cell == name and d.stamp),
        )
