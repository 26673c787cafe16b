"""Brings the gradebook's list of an assignment's cells in line with the source notebook."""

import json
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sql
from nbformat import from_dict
from nbgrader import api, utils
from sqlalchemy.orm import Session

from autograder.base.records import Assignment, CellKind


@dataclass(frozen=True)
class CellIds:
    """The gradebook's ids for an assignment, and for its cells by name."""

    assignment: str
    notebook: str
    graded: dict[str, str]
    commented: dict[str, str]
    set_aside: dict[str, list[str]]  # by student: markers' work on cells that were just removed


def synchronise(connection: sql.Connection, assignment: Assignment, course_id: str) -> CellIds:
    with Session(connection) as session:
        notebook = _notebook(session, assignment, course_id)
        cells = {(type(c), c.name): c for c in (*notebook._base_cells, *notebook.source_cells)}
        kept = {}
        for (model, name), values in _wanted(assignment).items():
            row = cells.pop((model, name), None) or model(name=name, notebook=notebook, **values)
            for column, value in values.items():
                setattr(row, column, value)
            session.add(row)
            kept[model, name] = row
        set_aside: dict[str, list[str]] = {}
        for row in cells.values():
            _remove(session, row, set_aside)
        session.flush()

        def ids(*models: type) -> dict[str, str]:
            return {name: row.id for (model, name), row in kept.items() if model in models}

        graded, commented = ids(api.GradeCell, api.TaskCell), ids(api.SolutionCell, api.TaskCell)
        return CellIds(notebook.assignment_id, notebook.id, graded, commented, set_aside)


def _notebook(session: Session, assignment: Assignment, course_id: str) -> Any:
    row = session.query(api.Assignment).filter_by(name=assignment.name).one_or_none()
    if row is None:
        session.merge(api.Course(id=course_id))
        session.add(row := api.Assignment(assignment.name, course_id=course_id))
    name = assignment.path.stem
    for notebook in row.notebooks:
        if notebook.name == name or len(row.notebooks) == 1:
            notebook.name = name  # a renamed notebook keeps its marks
            return notebook
    kernelspec = json.dumps(assignment.released["metadata"].get("kernelspec", {}))
    session.add(notebook := api.Notebook(name=name, assignment=row, kernelspec=kernelspec))
    return notebook


def _wanted(assignment: Assignment) -> dict[tuple[type, str], dict[str, Any]]:
    points = {question.name: question.points for question in assignment.questions}
    wanted: dict[tuple[type, str], dict[str, Any]] = {}
    for cell, released in zip(assignment.cells, assignment.released["cells"], strict=True):
        if "checksum" not in released["metadata"].get("nbgrader", {}):
            continue
        cell_type = "code" if cell.is_code else "markdown"
        if cell.name in points:
            model = api.TaskCell if cell.kind is CellKind.TASK else api.GradeCell
            wanted[model, cell.name] = {"max_score": points[cell.name], "cell_type": cell_type}
        if cell.kind in (CellKind.ANSWER, CellKind.WRITTEN):
            wanted[api.SolutionCell, cell.name] = {}
        # nbgrader's own executor takes the hidden tests from here.
        stored = from_dict(
            released | ({"source": cell.source} if cell.kind is CellKind.TEST else {})
        )
        wanted[api.SourceCell, cell.name] = {
            "cell_type": cell_type,
            "locked": utils.is_locked(stored),
            "source": stored.source,
            "checksum": utils.compute_checksum(stored),
        }
    return wanted


def _remove(session: Session, cell: Any, set_aside: dict[str, list[str]]) -> None:
    for model, column in ((api.Grade, "manual_score"), (api.Comment, "manual_comment")):
        for row in session.query(model).filter_by(cell_id=cell.id).all():
            if (value := getattr(row, column)) not in (None, ""):
                note = f"{cell.name} is no longer a question; its marker had given {value!r}"
                set_aside.setdefault(row.student.id, []).append(note)
            session.delete(row)
    session.delete(cell)
