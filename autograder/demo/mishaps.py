"""What goes wrong between a student's work and the LMS. Each function spoils one draft."""

import copy
import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field

from nbformat.v4 import new_code_cell

from autograder.base.records import Assignment, CellKind, Notebook
from autograder.release import handout


@dataclass
class Draft:
    assignment: Assignment
    notebook: Notebook
    files: dict[str, bytes] = field(default_factory=dict)  # handed in instead of the notebook
    handed_in: bool = True
    late: bool = False

    @property
    def file_name(self) -> str:
        return self.assignment.path.name

    def saved(self) -> bytes:
        return json.dumps(self.notebook, indent=1).encode()

    def places(self, kind: CellKind) -> list[int]:
        return [place for place, cell in enumerate(self.assignment.cells) if cell.kind is kind]

    def last_function(self) -> tuple[int, str]:
        """The place of the last answer that defines a function, and that function's name."""
        for place in reversed(self.places(CellKind.ANSWER)):
            if found := re.search(r"^def (\w+)", self.assignment.cells[place].source, re.M):
                return place, found[1]
        return self.places(CellKind.ANSWER)[-1], "answer"


def code_cell(name: str, source: str) -> Notebook:
    return dict(new_code_cell(source, id=f"student-{name}"))


def _nothing(draft: Draft) -> None:
    draft.handed_in = False


def _late(draft: Draft) -> None:
    draft.late = True


def _untouched(draft: Draft) -> None:
    draft.notebook = draft.assignment.released


def _renamed(draft: Draft) -> None:
    draft.files[draft.file_name] = json.dumps(draft.assignment.released).encode()
    draft.files[f"{draft.assignment.name} (1).ipynb"] = draft.saved()


def _zipped(draft: Draft) -> None:
    draft.files["my work.zip"] = handout.zipped({f"homework/{draft.file_name}": draft.saved()})


def _cut_off(draft: Draft) -> None:
    draft.files[draft.file_name] = draft.saved()[:2000]


def _exported(draft: Draft) -> None:
    code = [cell["source"] for cell in draft.notebook["cells"] if cell["cell_type"] == "code"]
    draft.files[f"{draft.assignment.name}.py"] = "\n\n".join(code).encode()


def _pasted_twice(draft: Draft) -> None:
    place, _ = draft.last_function()
    draft.notebook["cells"].insert(place, copy.deepcopy(draft.assignment.released["cells"][place]))


def _metadata_lost(draft: Draft) -> None:
    for cell in draft.notebook["cells"]:
        cell["metadata"] = {}


def _answer_in_a_new_cell(draft: Draft) -> None:
    place, _ = draft.last_function()
    cell = draft.notebook["cells"][place]
    draft.notebook["cells"].append(code_cell("moved", cell["source"]))
    cell["source"] = draft.assignment.cells[place].released


def _failing_scratch_cell(draft: Draft) -> None:
    scratch = code_cell("trying", "%matplotlib inline\nX = y = None\nprint(X.shape)")
    draft.notebook["cells"].append(scratch)


def _answer_becomes(body: str) -> Callable[[Draft], None]:
    """Edited after the last run, so the saved output may still show a pass."""

    def spoil(draft: Draft) -> None:
        place, name = draft.last_function()
        draft.notebook["cells"][place]["source"] = f"def {name}(*arguments):\n    {body}"

    return spoil


def _no_written_answers(draft: Draft) -> None:
    for place in draft.places(CellKind.WRITTEN):
        draft.notebook["cells"][place]["source"] = draft.assignment.cells[place].released


MISHAPS: dict[str, Callable[[Draft], None]] = {
    "no hand-in": _nothing,
    "a late hand-in": _late,
    "an untouched notebook": _untouched,
    "a renamed notebook beside the blank": _renamed,
    "a notebook in a zip": _zipped,
    "a cut-off file": _cut_off,
    "a .py export": _exported,
    "a cell pasted twice": _pasted_twice,
    "lost cell metadata": _metadata_lost,
    "an answer in a new cell": _answer_in_a_new_cell,
    "a scratch cell that fails": _failing_scratch_cell,
    "an endless loop": _answer_becomes("while True:\n        pass"),
    "a package that the grader lacks": _answer_becomes("import my_own_algebra"),
    "no written answers": _no_written_answers,
}
