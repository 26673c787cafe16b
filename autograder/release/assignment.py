"""Reads an assignment's source notebook, and derives the students' version with nbgrader."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import nbformat

from autograder.base.cells import headings, source_cell
from autograder.base.course import Course
from autograder.base.errors import CourseError
from autograder.base.records import Assignment, CellKind, Markers, Question, SourceCell
from autograder.release.faults import refuse
from autograder.release.generation import Generation, validate_metadata
from autograder.release.points import with_points
from autograder.release.rubrics import read_guide, rubric_faults, shown_places


def load_assignment(course: Course, name: str) -> Assignment:
    if name not in course.assignment_names():
        raise CourseError(
            f"There is no assignment {name!r} in {course.root / 'solutions'}. "
            f"Name one of: {', '.join(course.assignment_names())}."
        )
    path = course.source_notebook(name)
    if not path.exists():
        refuse_further_notebooks(course, name)
    source, generation = read_notebook(path), Generation(course)
    validate_metadata(source, path)
    header_cells = generation.add_header_and_footer(source)
    markers = generation.markers()

    points = list(map(_points, source.cells))
    worths = [worth or 0 for worth in points]
    texts = with_points(list(map(source_cell, source.cells)), worths, markers["HIDDEN TESTS"][0])
    for cell, (text, _) in zip(source.cells, texts, strict=True):
        cell.source = text
    released = generation.students_version(source, path)
    cells = tuple(
        replace(source_cell(cell), released=theirs.source, generated=generated)
        for cell, theirs, (_, generated) in zip(source.cells, released.cells, texts, strict=True)
    )
    own = (cell for cell in cells[header_cells:] if cell.kind is CellKind.TEXT)
    assignment = Assignment(
        name=name,
        title=next((heading for cell in own for heading in headings(cell.released)), name),
        path=path,
        cells=cells,
        questions=tuple(_questions(cells, points, markers)),
        released=json.loads(json.dumps(released)),
        markers=markers,
        header_cells=header_cells,
        ignored=generation.ignored,
    )
    refuse(assignment, rubric_faults(assignment))
    return assignment


def refuse_further_notebooks(course: Course, name: str) -> None:
    notebooks = course.notebooks_in(name)
    if len(notebooks) > 1:
        raise CourseError(
            f"{notebooks[0].parent} holds {len(notebooks)} notebooks "
            f"({', '.join(path.name for path in notebooks)}), and an assignment is one. Move a "
            "draft out of the folder, and give a second part a folder of its own in solutions/."
        )


def without_marker_lines(text: str, markers: Markers) -> str:
    """A solution or a marking guide, without the lines that open and close its regions."""
    marks = (*markers["SOLUTION"], *markers["MARK SCHEME"])
    lines = text.splitlines(keepends=True)
    return "".join(line for line in lines if not any(mark in line for mark in marks))


def read_notebook(path: Path) -> nbformat.NotebookNode:
    try:
        content = json.loads(path.read_bytes())
        _refuse_repeated_ids(content["cells"], path)
        notebook: nbformat.NotebookNode = nbformat.v4.to_notebook(content)
        nbformat.validate(notebook)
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


def _points(cell: nbformat.NotebookNode) -> float | None:
    """None for a cell that is no question."""
    marks = cell.metadata.get("nbgrader", {})
    return float(marks["points"]) if marks.get("grade") or marks.get("task") else None


def _questions(
    cells: Sequence[SourceCell], points: Sequence[float | None], markers: Markers
) -> Iterator[Question]:
    heading, prompt = "", ""
    answers: tuple[str, ...] = ()
    tested = False
    for place, (cell, worth) in enumerate(zip(cells, points, strict=True)):
        if cell.kind in (CellKind.TEXT, CellKind.TASK):
            heading, prompt = [heading, *headings(cell.released)][-1], cell.released
        elif cell.kind is CellKind.ANSWER:
            answers, tested = (*(() if tested else answers), cell.name), False
        if worth is None:
            continue
        written = cell.kind is not CellKind.TEST
        tested = tested or not written
        text = without_marker_lines(cell.source, markers).strip() if written else ""
        guide = read_guide(text, cell.is_code)
        # A cell that the student fills with code shows its own output, and no other by default.
        about = written and (guide.shown or not cell.is_code)
        yield Question(
            name=cell.name,
            points=worth,
            written=written,
            hidden=not written and cell.source != cell.released,
            heading=heading,
            prompt=prompt if written else "",
            guide=text,
            answers=(cell.name,) if cell.kind is CellKind.WRITTEN else answers,
            criteria=guide.criteria,
            model_answer=guide.rest,
            shown=shown_places(cells, place, guide.shown) if about else (),
        )
