"""Each generated student's hand-in, with a real class's mix of right and wrong answers."""

import copy
import random
from dataclasses import dataclass

from autograder.answers import wrong_answers
from autograder.base.course import Course
from autograder.base.records import Assignment, CellKind, Notebook
from autograder.demo.mishaps import MISHAPS, Draft, code_cell
from autograder.demo.outputs import failure_outputs, run_solution
from autograder.release.assignment import MARKER_LINE

GIVEN_NAMES = ("Ada", "Bo", "Chidi", "Dara", "Émile", "Farah", "Hana", "Iñigo", "Zoë", "Мила")
SENTENCES = (
    "The plot suggests it, though a few points disagree.",
    "It follows from the formula in the chapter, once the columns are written out.",
    "I tried it on the three-row example first, and the numbers agreed.",
    "The residuals are what tell the two cases apart.",
    "I am not sure that this would hold for other data.",
)
SLIPS_PER_STUDENT = (0, 0, 0, 1, 1, 1, 1, 2, 2, 3)  # three in ten get everything right
LEFT_UNWRITTEN = 0.2  # of slips; the rest are the mistakes that the checks know


@dataclass(frozen=True)
class GeneratedStudent:
    number: int
    name: str  # "Generated-07, Ada"
    files: dict[str, bytes]  # empty for a student who handed in nothing
    wrong: frozenset[str]  # the answer cells that were wrong or unwritten before any mishap
    mishap: str = ""
    late: bool = False


def generate_class(
    course: Course, assignment: Assignment, size: int, seed: int = 0, mishaps: bool = False
) -> list[GeneratedStudent]:
    """With `mishaps`, each of them befalls one student, as far as the class reaches."""
    chance = random.Random(seed)
    solved = run_solution(assignment)
    slips = _slips(assignment, chance)
    failures = failure_outputs(course, assignment, list(slips))
    unlucky = chance.sample(range(1, size + 1), min(size, len(MISHAPS))) if mishaps else []
    befalls = dict(zip(unlucky, MISHAPS, strict=False))

    hand_ins = []
    for number in range(1, size + 1):
        name = f"Generated-{number:02}, {chance.choice(GIVEN_NAMES)}"
        made = chance.choices(list(slips), list(slips.values()), k=chance.choice(SLIPS_PER_STUDENT))
        answers = dict(made)
        outputs = {test: out for slip in answers.items() for test, out in failures[slip].items()}
        draft = Draft(assignment, _worked(assignment, solved, name, answers, outputs, chance))
        if mishap := befalls.get(number, ""):
            MISHAPS[mishap](draft)
        files = (draft.files or {draft.file_name: draft.saved()}) if draft.handed_in else {}
        hand_ins.append(
            GeneratedStudent(number, name, files, frozenset(answers), mishap, draft.late)
        )
    return hand_ins


def _slips(assignment: Assignment, chance: random.Random) -> dict[tuple[str, str], float]:
    """Each (answer cell, wrong source), and how common it is. As in a class, a few dominate."""
    stubs = [
        (cell.name, cell.released) for cell in assignment.cells if cell.kind is CellKind.ANSWER
    ]
    known = [(wrong.cell, wrong.source) for wrong in wrong_answers(assignment.name)]
    known = [slip for slip in known if slip[0] in dict(stubs)]
    chance.shuffle(known)
    weights = {slip: rank**-1.5 for rank, slip in enumerate(known, 1)}
    total = sum(weights.values())
    return {stub: LEFT_UNWRITTEN / len(stubs) for stub in stubs} | {
        slip: (1 - LEFT_UNWRITTEN) * weight / total for slip, weight in weights.items()
    }


def _worked(
    assignment: Assignment,
    solved: Notebook,
    name: str,
    answers: dict[str, str],
    outputs: dict[str, list[Notebook]],
    chance: random.Random,
) -> Notebook:
    notebook = copy.deepcopy(solved)
    for cell, source in zip(notebook["cells"], assignment.cells, strict=True):
        if source.kind is CellKind.WRITTEN and not source.is_code:
            cell["source"] = f"(Generated for {name}.) {' '.join(chance.sample(SENTENCES, 2))}"
        elif answers.get(source.name) == source.released:
            cell["source"] = source.released
        elif source.kind in (CellKind.ANSWER, CellKind.WRITTEN):
            code = answers.get(source.name, MARKER_LINE.sub("", source.source))
            cell["source"] = f"# Generated for {name}\n{code.rstrip()}"
        elif source.name in outputs:
            cell["outputs"] = outputs[source.name]
    # Code, not only comments, differs from one student to the next.
    trial = f"my_numbers = {[round(chance.gauss(0, 10), 3) for _ in range(4)]}"
    notebook["cells"].append(code_cell("scratch", trial))
    return notebook
