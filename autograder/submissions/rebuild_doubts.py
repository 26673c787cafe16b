"""Notices a notebook that came from an earlier release, or from another assignment."""

import ast
from collections.abc import Iterator

from autograder.base.cells import nbgrader_checksum
from autograder.base.python_source import answer_names, statements
from autograder.base.records import Assignment, CellKind, Doubt, Question, SourceCell
from autograder.submissions.notebook_file import HandedCell
from autograder.submissions.rebuild_matching import DEFAULT_STUB, Placed, words


def release_doubts(assignment: Assignment, placed: list[Placed]) -> Iterator[Doubt]:
    copies = {place: cell for place, cell in reversed(placed) if place is not None}
    places = {cell.name: place for place, cell in enumerate(assignment.cells)}
    lacked: dict[str, list[Question]] = {}
    changed: dict[str, list[Question]] = {}
    for question in assignment.questions:
        for name in question.answers:
            place = places[name]
            prompts = _prompts(assignment, place)
            if place not in copies:
                # A student who deleted the cell still has what stood around it.
                around = prompts[-1:] if question.written else _tests(assignment, name, places)
                if not any(neighbour in copies for neighbour in around):
                    lacked.setdefault(name, []).append(question)
            elif _other_stub(assignment, place, copies[place]) or any(
                _other_wording(assignment.cells[prompt], copies[prompt])
                for prompt in prompts
                if prompt in copies
            ):
                changed.setdefault(name, []).append(question)
    for name, questions in lacked.items():
        cause = f"it lacks the question {name}: it may be an earlier release or another assignment"
        yield Doubt(cause, tuple(question.name for question in questions))
    for name, questions in changed.items():
        cause = f"it words the question {name} differently: it may be an earlier release"
        yield Doubt(cause, tuple(question.name for question in questions))


def _tests(assignment: Assignment, answer: str, places: dict[str, int]) -> list[int]:
    return [places[q.name] for q in assignment.questions if answer in q.answers]


def _prompts(assignment: Assignment, place: int) -> list[int]:
    """The prose just above a cell."""
    first = place
    while first > 0 and assignment.cells[first - 1].kind is CellKind.TEXT:
        first -= 1
    return list(range(first, place))


def _other_wording(original: SourceCell, copy: HandedCell) -> bool:
    """Whether the student's copy lacks a line of this text. Lines that they added do not count."""
    if copy.source == original.released:
        return False
    seen = words(copy.source)
    lines = set(original.released.splitlines()) - set(original.generated)  # points may change
    return any(words(line) not in seen for line in lines)


def _other_stub(assignment: Assignment, place: int, copy: HandedCell) -> bool:
    if copy.checksum:
        # Points are part of a checksum, but no part of the question.
        released = assignment.released["cells"][place]
        kind, marks = released["cell_type"], released["metadata"]["nbgrader"]
        stubs = [released["source"], *([DEFAULT_STUB] if kind == "markdown" else [])]
        same = (nbgrader_checksum(kind, stub, marks | {"points": copy.points}) for stub in stubs)
        return copy.checksum not in same
    original = assignment.cells[place]
    if not answer_names(original.released):
        return False
    theirs = _contracts(copy.source)
    return any(
        name in theirs and (theirs[name][0] != count or theirs[name][1] not in ("", docstring))
        for name, (count, docstring) in _contracts(original.released).items()
    )


def _contracts(source: str) -> dict[str, tuple[int, str]]:
    """Each function's number of required arguments, and its docstring."""
    return {
        node.name: (
            len(node.args.args) - len(node.args.defaults),
            words(ast.get_docstring(node) or ""),
        )
        for node in statements(source)
        if isinstance(node, ast.FunctionDef)
    }
