"""The visible checks as students get them: inputs and results, and no code that produces them."""

import json
import re
from dataclasses import asdict
from typing import Any

import numpy as np

from autograder.checks.by_hand import HandCheck, digest
from autograder.checks.cases import Case, Outcome
from autograder.checks.comparing import as_array
from autograder.checks.function_check import FunctionCheck
from autograder.tasks.cases import cases, mistake_outcomes, visible_examples
from autograder.tasks.definitions import ByHand, Columns, Example, Place, Task
from autograder.tasks.loading import TaskFile, running_in

# json.dumps gives each number a line. A list that holds only numbers reads better on one.
LIST_OF_NUMBERS = re.compile(r"\[\n[^][{}\"]*\]")


def plain_checks(file: TaskFile) -> dict[str, FunctionCheck | HandCheck]:
    checks: dict[str, FunctionCheck | HandCheck] = {}
    with running_in(file.folder):
        for name, task in file.tasks.items():
            if isinstance(task, ByHand):
                checks[name] = _hand_check(task)
                continue
            earlier = [check for check in checks.values() if isinstance(check, FunctionCheck)]
            known = mistake_outcomes(task, "visible")
            checks[name] = FunctionCheck(name, cases(task, "visible"), known, earlier)
    return checks


def _hand_check(task: ByHand) -> HandCheck:
    def digest_of(value: Any, place: Place) -> str:
        array = as_array(value)
        if array is None or array.squeeze().ndim > 2:
            raise place.fault(f"{task.name} must be a number, a list of numbers or a matrix.")
        return digest(task.name, array, task.decimals)

    right = digest_of(task.solution, task.place)
    mistakes = {digest_of(known.answer, known.place): known.mistake for known in task.mistakes}
    return HandCheck(task.name, np.squeeze(task.solution).shape, task.decimals, right, mistakes)


def examples_json(file: TaskFile) -> str:
    """What `autograder.checks.stored` reads."""
    entries = {}
    for name, check in plain_checks(file).items():
        task = file.tasks[name]
        if isinstance(check, FunctionCheck) and isinstance(task, Task):
            entries[name] = {
                "cases": list(map(_case, visible_examples(task), check.cases, strict=False)),
                "mistakes": [
                    {"mistake": asdict(mistake), "outcomes": list(map(_outcome, outcomes))}
                    for mistake, outcomes in check.known.items()
                ],
            }
        else:
            entries[name] = {key: value for key, value in asdict(check).items() if key != "name"}
    return examples_text(entries)


def examples_text(entries: dict[str, Any]) -> str:
    text = json.dumps(entries, indent=1)
    return LIST_OF_NUMBERS.sub(lambda row: json.dumps(json.loads(row[0])), text) + "\n"


def _case(example: Example, case: Case) -> dict[str, Any]:
    return {
        "label": case.label,
        "arguments": {
            name: asdict(written) if isinstance(written, Columns) else _argument(value)
            for (name, value), written in zip(
                case.arguments.items(), example.arguments, strict=True
            )
        },
        "expected": _result(case.expected),
        "tolerance": _result(case.tolerance),
        "digits": case.digits,
    } | ({"indices": True} if case.indices else {})


def _argument(value: Any) -> Any:
    if isinstance(value, np.ndarray) and (value.dtype != float or not value.size):
        return {"dtype": value.dtype.name, "shape": value.shape, "entries": value.ravel().tolist()}
    return _result(value) if not isinstance(value, str) else value


def _outcome(outcome: Outcome) -> dict[str, Any]:
    return {"error": outcome.error} if outcome.error else {"value": _result(outcome.value)}


def _result(value: Any) -> Any:
    if isinstance(value, tuple):
        return {"results": list(map(_result, value))}
    if (array := as_array(value)) is None:
        return None
    exact = np.asarray(value)  # keeps True and 3 as they are
    return (exact if exact.dtype.kind in "biu" else array).tolist()
