"""Reads an assignment's visible checks from the JSON file that a release writes."""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from autograder.checks.by_hand import HandCheck
from autograder.checks.cases import Case, Outcome
from autograder.checks.data import GET_FILES, MissingFile, download_folders, load_columns
from autograder.checks.failure import Mistake
from autograder.checks.function_check import FunctionCheck


def examples_file(assignment: str) -> str:
    """That file's path within the download."""
    return f"autograder/checks/examples/{assignment}.json"


def read_checks(assignment: str) -> dict[str, FunctionCheck | HandCheck]:
    for folder in download_folders():
        path = folder / examples_file(assignment)
        if path.is_file():
            return _read(path)
    raise MissingFile(f"{examples_file(assignment)} is missing.\n{GET_FILES}")


@cache
def _read(path: Path) -> dict[str, FunctionCheck | HandCheck]:
    return parse_checks(path.read_bytes())


def parse_checks(text: str | bytes) -> dict[str, FunctionCheck | HandCheck]:
    checks: dict[str, FunctionCheck | HandCheck] = {}
    for name, entry in json.loads(text).items():
        if "cases" in entry:
            earlier = [check for check in checks.values() if isinstance(check, FunctionCheck)]
            checks[name] = FunctionCheck(name, _cases(entry), _known(entry), earlier)
        else:
            mistakes = {found: Mistake(**fields) for found, fields in entry["mistakes"].items()}
            shape = tuple(entry["shape"])
            checks[name] = HandCheck(name, shape, entry["decimals"], entry["right"], mistakes)
    return checks


def _cases(entry: Mapping[str, Any]) -> list[Case]:
    return [
        Case(
            case["label"],
            {name: decode(value) for name, value in case["arguments"].items()},
            decode(case["expected"]),
            decode(case["tolerance"]),
            case["digits"],
            case.get("indices", False),
        )
        for case in entry["cases"]
    ]


def _known(entry: Mapping[str, Any]) -> dict[Mistake, list[Outcome]]:
    return {
        Mistake(**mistake["mistake"]): [
            Outcome(decode(outcome.get("value")), outcome.get("error", ""))
            for outcome in mistake["outcomes"]
        ]
        for mistake in entry["mistakes"]
    }


def decode(value: Any) -> Any:
    if isinstance(value, list):
        return np.array(value, dtype=float)
    if not isinstance(value, dict):
        return value
    if "results" in value:
        return tuple(decode(part) for part in value["results"])
    if "dtype" in value:
        return np.array(value["entries"], value["dtype"]).reshape(value["shape"])
    return load_columns(value["data"], value["names"])
