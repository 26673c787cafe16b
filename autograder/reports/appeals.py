"""The page for appeals: each failed test's code, input and results, and a command for it."""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from markupsafe import Markup

from autograder.base.course import Course
from autograder.base.files import write_whole
from autograder.base.plain_text import number
from autograder.base.records import Assignment, Result, Verdict
from autograder.reports.own_code import added_code, answer_code
from autograder.reports.pages import render


@dataclass(frozen=True)
class FailedTest:
    verdict: Verdict
    points: float
    override: float | None
    code: Markup  # empty where the test before it has shown the same code
    command: str


def write_appeals(course: Course, assignment: Assignment, results: Sequence[Result]) -> Path:
    entries = [
        (result.student, failed)
        for result in sorted(results, key=lambda result: result.student.id)
        if (failed := list(_failed_tests(course, assignment, result)))
    ]
    path = course.reports(assignment.name) / "appeals.html"
    write_whole(path, render("appeals.html", assignment=assignment, entries=entries))
    return path


def _failed_tests(course: Course, assignment: Assignment, result: Result) -> Iterator[FailedTest]:
    questions = {question.name: question for question in assignment.questions}
    overrides = {mark.question: mark.score for mark in result.marks if mark.manual}
    shown = None
    for verdict in result.verdicts:
        question = questions[verdict.question]
        if not verdict.attempted or verdict.points >= question.points:
            continue
        code = Markup()
        if question.answers != shown:
            code = answer_code(assignment, result, question) or added_code(
                course, assignment, result
            )
        shown = question.answers
        words = [
            "linreg",
            "resolve",
            assignment.name,
            result.student.id,
            "--question",
            question.name,
        ]
        command = shlex.join([*words, "--score", number(question.points), "--reason", "appeal"])
        yield FailedTest(verdict, question.points, overrides.get(question.name), code, command)
