"""Reads an assignment's source notebook, and derives the students' version with nbgrader."""

import copy
import json
import re
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbgrader import preprocessors, utils
from nbgrader.nbgraderformat import MetadataValidator

from autograder.base.course import Course
from autograder.base.errors import CourseError
from autograder.base.records import Assignment, CellKind, Question, SourceCell

MARKER_LINE = re.compile(r"^.*(BEGIN|END) (SOLUTION|MARK SCHEME).*\n?", re.MULTILINE)
HEADING = re.compile(r"^#{1,6} +(.+)$", re.MULTILINE)


def load_assignment(course: Course, name: str) -> Assignment:
    if name not in course.assignment_names():
        raise CourseError(
            f"There is no assignment {name!r} in {course.root / 'solutions'}. "
            f"Name one of: {', '.join(course.assignment_names())}."
        )
    path = course.source_notebook(name)
    source = _read(path)
    released = _release(source, path)
    cells = tuple(
        SourceCell(
            name=cell.metadata.get("nbgrader", {}).get("grade_id", ""),
            kind=_kind(cell),
            is_code=cell.cell_type == "code",
            source=cell.source,
            released=released_cell.source,
        )
        for cell, released_cell in zip(source.cells, released.cells, strict=True)
    )
    headings = [h for cell in cells if cell.kind is CellKind.TEXT for h in _headings(cell.released)]
    return Assignment(
        name=name,
        title=headings[0] if headings else name,
        folder=path.parent,
        cells=cells,
        questions=tuple(_questions(source, cells)),
        released=json.loads(json.dumps(released)),
    )


def _read(path: Path) -> nbformat.NotebookNode:
    try:
        content = json.loads(path.read_bytes())
        _refuse_repeated_ids(content["cells"], path)
        notebook: nbformat.NotebookNode = nbformat.v4.to_notebook(content)
        nbformat.validate(notebook)
    except FileNotFoundError:
        raise CourseError(f"{path} is missing. Name the notebook after its folder.") from None
    except (ValueError, KeyError, TypeError, AttributeError, nbformat.ValidationError) as error:
        cause = str(error).partition("\n")[0]
        raise CourseError(
            f"{path} is not a readable notebook ({cause}). "
            "Restore it from version control or a backup."
        ) from None
    return notebook


def _refuse_repeated_ids(cells: list[nbformat.NotebookNode], path: Path) -> None:
    first_use: dict[tuple[str, str], int] = {}
    for number, cell in enumerate(cells, 1):
        grade_id = cell["metadata"].get("nbgrader", {}).get("grade_id")
        for label, value in (("grade_id", grade_id), ("cell id", cell.get("id"))):
            if value and (first := first_use.setdefault((label, value), number)) != number:
                raise CourseError(
                    f"{path}, cell {number}: the {label} {value!r} is already used by "
                    f"cell {first}. Give each cell its own."
                )


def _release(source: nbformat.NotebookNode, path: Path) -> nbformat.NotebookNode:
    """The steps of `nbgrader generate_assignment`, one cell at a time so that errors name it."""
    steps = [
        preprocessors.LockCells(),
        preprocessors.ClearSolutions(),
        preprocessors.ClearOutput(),
        preprocessors.ClearHiddenTests(),
        preprocessors.ClearMarkScheme(),
        preprocessors.ComputeChecksums(),
    ]
    validator = MetadataValidator()
    released = copy.deepcopy(source)
    released.metadata.pop("celltoolbar", None)
    for index, cell in enumerate(released.cells):
        try:
            validator.validate_cell(cell)
            for step in steps:
                step.preprocess_cell(cell, {"language": "python"}, index)
        except (RuntimeError, nbformat.ValidationError) as error:
            name = cell.metadata.get("nbgrader", {}).get("grade_id", "no grade_id")
            cause = str(error).partition("\n")[0].rstrip(".")
            raise CourseError(
                f"{path}, cell {index + 1} ({name}): {cause}. "
                "Mend its markers or its nbgrader settings."
            ) from None
    return released


def _kind(cell: nbformat.NotebookNode) -> CellKind:
    is_code = cell.cell_type == "code"
    if utils.is_task(cell):
        return CellKind.TASK
    if utils.is_solution(cell):
        return CellKind.ANSWER if is_code and not utils.is_grade(cell) else CellKind.WRITTEN
    if utils.is_grade(cell):
        return CellKind.TEST
    return CellKind.GIVEN if is_code else CellKind.TEXT


def _headings(markdown: str) -> list[str]:
    return HEADING.findall(re.sub(r"```.*?```", "", markdown, flags=re.DOTALL))


def _questions(source: nbformat.NotebookNode, cells: tuple[SourceCell, ...]) -> Iterator[Question]:
    heading, prompt = "", ""
    answers: tuple[str, ...] = ()
    tested = False
    for raw, cell in zip(source.cells, cells, strict=True):
        if cell.kind in (CellKind.TEXT, CellKind.TASK):
            heading, prompt = [heading, *_headings(cell.released)][-1], cell.released
        elif cell.kind is CellKind.ANSWER:
            answers, tested = (*(() if tested else answers), cell.name), False
        if not (utils.is_grade(raw) or utils.is_task(raw)):
            continue
        written = cell.kind is not CellKind.TEST
        tested = tested or not written
        yield Question(
            name=cell.name,
            points=float(raw.metadata.nbgrader.points),
            written=written,
            hidden=not written and cell.source != cell.released,
            heading=heading,
            prompt=prompt if written else "",
            guide=MARKER_LINE.sub("", cell.source).strip() if written else "",
            answers=(cell.name,) if cell.kind is CellKind.WRITTEN else answers,
        )
