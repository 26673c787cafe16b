"""The code that a student wrote, for staff who must judge a review or an appeal."""

import json

from markupsafe import Markup

from autograder.base.course import Course
from autograder.base.records import Assignment, CellKind, Question, Result
from autograder.reports.work import code_html

MOST_ADDED_CELLS = 20


def answer_code(assignment: Assignment, result: Result, question: Question) -> Markup:
    """Empty if they left the question's cells as they were."""
    names = [name for name in question.answers if name in result.answers]
    cells = (cell for cell in assignment.cells if cell.name in names)
    return Markup().join(code_html(result.answers[cell.name], cell.released) for cell in cells)


def added_code(course: Course, assignment: Assignment, result: Result) -> Markup:
    path = course.autograded_notebook(result.student.id, assignment.name)
    if not (result.marks and path.exists()):
        return Markup()
    added = [
        cell["source"]
        for cell in json.loads(path.read_bytes())["cells"]
        if cell["cell_type"] == "code" and cell["metadata"]["linreg"]["kind"] == CellKind.EXTRA
    ]
    return Markup().join(code_html(source, "") for source in added[:MOST_ADDED_CELLS])


def code_to_review(course: Course, assignment: Assignment, result: Result) -> Markup:
    """The answers that lost points, then the cells that the student added."""
    points = {verdict.question: verdict.points for verdict in result.verdicts}
    lost = {q.answers: q for q in assignment.questions if points.get(q.name, q.points) < q.points}
    answers = Markup().join(answer_code(assignment, result, question) for question in lost.values())
    return answers + added_code(course, assignment, result)
