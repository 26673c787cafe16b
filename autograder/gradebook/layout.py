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

    @classmethod
    def of(cls, notebook: Any) -> CellIds:
        def ids(*models: type) -> dict[str, str]:
            return {cell.name: cell.id for cell in notebook._base_cells if type(cell) in models}

        graded, commented = ids(api.GradeCell, api.TaskCell), ids(api.SolutionCell, api.TaskCell)
        return cls(notebook.assignment_id, notebook.id, graded, commented)


def stored_cells(connection: sql.Connection, assignment: Assignment, course_id: str) -> CellIds:
    """The cells as the gradebook has them, which the source notebook may since have changed."""
    with Session(connection) as session:
        notebook = _notebook(session, assignment, course_id)
        session.flush()
        return CellIds.of(notebook)


def synchronise(connection: sql.Connection, assignment: Assignment, course_id: str) -> CellIds:
    with Session(connection) as session:
        notebook = _notebook(session, assignment, course_id)
        cells = {(type(c), c.name): c for c in (*notebook._base_cells, *notebook.source_cells)}
        for (model, name), values in _wanted(assignment).items():
            row = cells.pop((model, name), None) or model(name=name, notebook=notebook, **values)
            for column, value in values.items():
                if getattr(row, column) != value:  # any write would call for another backup
                    setattr(row, column, value)
            session.add(row)
        for removed in cells.values():
            for model in (api.Grade, api.Comment):
                session.query(model).filter_by(cell_id=removed.id).delete()
            session.delete(removed)
        session.flush()
        session.expire(notebook)
        return CellIds.of(notebook)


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
