"""Each generated student's hand-in, with a real class's mix of right and wrong answers."""

import copy
import random
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial

from autograder.base.records import Assignment, CellKind, Notebook
from autograder.demo.mishaps import MISHAPS, Draft, code_cell
from autograder.demo.outputs import failure_outputs, run_solution
from autograder.demo.wrong_answers import WrongAnswer, mistaken_answers, unwritten_answers
from autograder.release.assignment import without_marker_lines

GIVEN_NAMES = ("Ada", "Bo", "Chidi", "Dara", "Émile", "Farah", "Hana", "Iñigo", "Zoë", "Мила")
SENTENCES = (
    "The plot suggests it, though a few points disagree.",
    "It follows from the formula in the chapter, once the columns are written out.",
    "I tried it on the three-row example first, and the numbers agreed.",
    "The residuals are what tell the two cases apart.",
    "I am not sure that this would hold for other data.",
)
WRONG_PER_STUDENT = (0, 0, 0, 1, 1, 1, 1, 2, 2, 3)  # three in ten get everything right
LEFT_UNWRITTEN = 0.2  # of the wrong answers; the rest are known mistakes
UNNAMED = 0.4  # of all wrong answers, where a class has such mistakes


@dataclass(frozen=True)
class GeneratedStudent:
    number: int
    name: str  # "Generated-07, Ada"
    files: dict[str, bytes]  # empty for a student who handed in nothing
    wrong: frozenset[str]  # the answer cells that were wrong or unwritten before any mishap
    mishap: str = ""
    late: bool = False


def generate_class(
    assignment: Assignment,
    size: int,
    seed: int = 0,
    mishaps: bool = False,
    unnamed: Sequence[WrongAnswer] = (),
) -> list[GeneratedStudent]:
    """With `mishaps`, each kind of mishap happens to one student, if the class is large enough.

    `unnamed` are further wrong answers, for mistakes that the checks have no name for.
    """
    chance = random.Random(seed)
    solved = run_solution(assignment)
    shares = _wrong_answers(assignment, chance)
    shares |= {wrong: UNNAMED / (1 - UNNAMED) / len(unnamed) for wrong in unnamed}
    failures = cache(partial(failure_outputs, assignment))
    unlucky = chance.sample(range(1, size + 1), min(size, len(MISHAPS))) if mishaps else []
    mishap_of = dict(zip(unlucky, MISHAPS, strict=False))

    hand_ins = []
    for number in range(1, size + 1):
        name = f"Generated-{number:02}, {chance.choice(GIVEN_NAMES)}"
        made = chance.choices(
            list(shares), list(shares.values()), k=chance.choice(WRONG_PER_STUDENT)
        )
        by_cell = {wrong.cell: wrong for wrong in made}
        answers = {cell: wrong.source for cell, wrong in by_cell.items()}
        outputs = {test: out for wrong in by_cell.values() for test, out in failures(wrong).items()}
        draft = Draft(assignment, _worked(assignment, solved, name, answers, outputs, chance))
        if mishap := mishap_of.get(number, ""):
            MISHAPS[mishap](draft)
        files = (draft.files or {draft.file_name: draft.saved()}) if draft.handed_in else {}
        hand_ins.append(
            GeneratedStudent(number, name, files, frozenset(answers), mishap, draft.late)
        )
    return hand_ins


def _wrong_answers(assignment: Assignment, chance: random.Random) -> dict[WrongAnswer, float]:
    """How common each one is. As in a real class, a few mistakes are much the commonest."""
    stubs, known = unwritten_answers(assignment), mistaken_answers(assignment)
    chance.shuffle(known)
    weights = {wrong: rank**-1.5 for rank, wrong in enumerate(known, 1)}
    total = sum(weights.values())
    return {stub: LEFT_UNWRITTEN / len(stubs) for stub in stubs} | {
        wrong: (1 - LEFT_UNWRITTEN) * weight / total for wrong, weight in weights.items()
    }


def _written(assignment: Assignment, question: str, name: str, chance: random.Random) -> str:
    """Most of the model answer's sentences, so that there is something to mark."""
    model = next(q.model_answer for q in assignment.questions if q.name == question)
    first_paragraph = model.partition("\n\n")[0].removeprefix("**Model answer.** ")
    sentences = re.split(r"(?<=\.) (?=[A-Z])", first_paragraph)
    own = chance.sample(SENTENCES, 2)
    kept = [s for s in sentences if random.Random(f"{name}{s}").random() < 0.7]
    return " ".join(
        [*kept, own[0] if kept[1:] else " ".join(own), f"(A generated answer: {name}.)"]
    )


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
            cell["source"] = _written(assignment, source.name, name, chance)
        elif answers.get(source.name) == source.released:
            cell["source"] = source.released
        elif source.kind in (CellKind.ANSWER, CellKind.WRITTEN):
            code = answers.get(source.name, without_marker_lines(source.source, assignment.markers))
            cell["source"] = f"# Generated for {name}\n{code.rstrip()}"
        elif source.name in outputs:
            cell["outputs"] = outputs[source.name]
    # Code, not only comments, differs from one student to the next.
    trial = f"my_numbers = {[round(chance.gauss(0, 10), 3) for _ in range(4)]}"
    notebook["cells"].append(code_cell("scratch", trial))
    return notebook
