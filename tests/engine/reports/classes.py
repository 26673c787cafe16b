"""Results for the tiny assignment, made without running a notebook."""

import copy
import csv
import io
from dataclasses import replace

from nbformat.v4 import new_code_cell, new_markdown_cell

from autograder.base.records import Mark, Mistake, Result, Status, Student, Verdict
from autograder.reports import sheets

BLANK = {}
TRIPLED = Mistake(
    "Tripled instead",
    "Twice is enough.",
    "The linear model",
    "book/01-the-problem.html#the-linear-model",
    "The problem",
)
MARKUP = '"><script>document.title="ran"</script><img src=x onerror=alert(1)>'
PNG = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk"
    "+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)
PASSED = (Verdict("double-visible", 1), Verdict("double-hidden", 3), Verdict("total-test", 4))


def right(student, why="It keeps sums.", mark=None, comment="", name="", **changes):
    """Every test passed. The written answer waits unless `mark` is given."""
    written = Mark("why", mark, manual=mark is not None, comment=comment)
    result = Result(
        Student(student, name),
        Status.GRADED,
        score=8 + (mark or 0),
        marks=(*(Mark(v.question, v.points) for v in PASSED), written),
        verdicts=PASSED,
        answers={
            "double": "def double(x):\n    return x + x",
            "total": "def total(x):\n    return sum(x)",
            "why": why,
        },
    )
    return replace(result, **changes)


def wrong(student, message="Your result is half as large again.", **changes):
    """Both tests of `double` failed, for one mistake."""
    result = right(student, **changes)
    failed = (
        Verdict("double-visible", 0, message, (TRIPLED,)),
        Verdict("double-hidden", 0, message, (TRIPLED,), staff_detail="input: 7319 " + message),
    )
    return replace(
        result,
        score=result.score - 4,
        marks=(*(Mark(v.question, 0) for v in failed), *result.marks[2:]),
        verdicts=(*failed, PASSED[2]),
        answers={**result.answers, "double": "def double(x):\n    return 3 * x"},
    )


def blank(student):
    verdicts = tuple(Verdict(v.question, 0, "NotImplementedError", attempted=False) for v in PASSED)
    marks = (*(Mark(v.question, 0) for v in PASSED), Mark("why", 0))
    return Result(Student(student), Status.GRADED, score=0, marks=marks, verdicts=verdicts)


def stopped(student, status, note=""):
    return Result(Student(student), status, note=note)


def changed_since_marked(result, why):
    marks = (*result.marks[:-1], replace(result.marks[-1], answer_changed=True))
    return replace(result, marks=marks, answers={**result.answers, "why": why})


def added(source, code=True, outputs=()):
    cell = new_code_cell(source) if code else new_markdown_cell(source)
    cell["metadata"] = {"linreg": {"kind": "extra"}}
    return {**cell, "outputs": list(outputs)}


def picture(data=PNG, saved=True):
    metadata = {"linreg": {"saved": True}} if saved else {}
    return {"output_type": "display_data", "data": {"image/png": data}, "metadata": metadata}


def notebook_of(assignment, result, **added_after):
    """The autograded notebook. It holds the staff's version of every cell but the answers."""
    cells = []
    for source, cell in zip(assignment.cells, assignment.released["cells"], strict=True):
        cell = copy.deepcopy(cell)
        cell["metadata"]["linreg"] = {"kind": source.kind.value}
        cell["source"] = result.answers.get(source.name, source.source)
        cells += [cell, *added_after.get(source.name.replace("-", "_"), ())]
    return {**assignment.released, "cells": cells}


def write_sheets(course, assignment, results):
    """Returns the sheets to mark. BLANK stands in for the gradebook's memory."""
    prepared = sheets.prepare_sheets(course, assignment, results, BLANK.get(course, ()))
    BLANK[course] = prepared.blank
    sheets.write_sheets(prepared)
    return prepared.to_mark


def rows_of(path, **dialect):
    text = path.read_bytes().decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text, newline=""), **dialect))


def save(path, rows, encoding="utf-8-sig", **dialect):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows(rows)
    return path


def filled(sheet, marks):
    """The sheet's rows, with the mark, or the (mark, comment), of each student in `marks`."""
    rows = rows_of(sheet)
    for row in rows:
        if row and row[0] in marks:
            given = marks[row[0]]
            row[2:4] = given if isinstance(given, tuple) else (given, "")
    return rows
