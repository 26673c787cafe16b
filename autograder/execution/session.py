"""Keeps one student's notebook running: if its process is stopped, a new one replays the cells."""

import contextlib
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from autograder.base.errors import Stopped
from autograder.base.pictures import is_picture
from autograder.base.python_source import IMPORTS, bound_names, statements, used_names
from autograder.base.records import CellKind, WorkCell
from autograder.execution import serialization
from autograder.execution.cell_output import printed, raised
from autograder.execution.plan import Plan
from autograder.execution.process import CRASHED, StudentEnvironment, StudentProcess

MAX_RESTARTS = 60
RETRY_SHARE = 0.2  # of the time limit, for code that has already run out of it once
IMPORT_SECONDS = 15  # granted to code that may be loading a large library for the first time
LARGE_LIBRARIES = ("scipy", "pandas", "sklearn", "statsmodels", "sympy", "seaborn", "torch")
NOT_YET_DEFINED = ("NameError", "NotImplementedError")


class Exhausted(BaseException):
    """The notebook as a whole has used up its time."""


class Session:
    def __init__(
        self,
        environment: StudentEnvironment,
        plan: Plan,
        cells: tuple[WorkCell, ...],
        *,
        render: bool = False,
        report_types: bool = False,
        tests: Mapping[int, str] | None = None,
    ) -> None:
        """`tests` are test cells to run in the student's process: their sources, by place."""
        self.environment, self.plan, self.cells = environment, plan, cells
        self.options = asdict(environment.settings) | {
            "answers": list(plan.answers),
            "stubs": plan.stubs,
            "render": render,
            "report_types": report_types,
        }
        self.tests = tests or {}
        self.test_replies: dict[int, dict[str, Any] | Stopped] = {}  # by place
        self.outputs: dict[int, list[dict[str, Any]]] = {}
        self.errors: dict[int, tuple[str, str]] = {}  # each failed cell's error: type and text
        self.crashed = False
        self._stopped_at: dict[int, list[int]] = defaultdict(list)  # statements not to try again
        self._process: StudentProcess | None = None
        self._spent = 0.0
        self._starts = 0
        self._first_round = True
        own = [cell.source for cell in cells if cell.is_code and cell.touched]
        own += self.tests.values()
        self._large = [library for library in LARGE_LIBRARIES if library in "".join(own)]
        self._shared_tests = _tests_that_define_for_the_student(cells)

    def process(self) -> StudentProcess:
        """A process in which all the cells have run."""
        while self._process is None:
            self._starts += 1
            if self._starts > MAX_RESTARTS:
                raise Exhausted
            self._process = StudentProcess(self.environment, self.options)
            with contextlib.suppress(Stopped):
                self._run_cells(self._process)
        # A replay comes after hidden tests have run, so nothing that it shows is kept.
        self._first_round = False
        return self._process

    def allow(self, seconds: float) -> None:
        assert self._process
        if self._spent + self._process.seconds > self.environment.settings.notebook_seconds:
            raise Exhausted
        self._process.allow(seconds + (IMPORT_SECONDS if self._large else 0))

    def stop(self, reason: BaseException | None = None) -> None:
        self.crashed = self.crashed or str(reason) == CRASHED
        if self._process:
            self._spent += self._process.seconds
            self._process.end()
            self._process = None

    def _run_cells(self, process: StudentProcess) -> None:
        places = {step.place for step in self.plan.steps if step.names}
        tests = {i: p for i, c in enumerate(self.cells) for p in self.tests if c.place == p}
        passed: list[int | None] = []  # the examiner's steps since a cell last ran
        for index, cell in enumerate(self.cells):
            passed += [cell.place] if cell.place in places else []
            runs = cell.kind is not CellKind.TEST or index in self._shared_tests
            runs = runs and cell.is_code and cell.place not in self.plan.students_only
            if passed and (runs or index == len(self.cells) - 1):
                self._ask(process, index, ["remember", passed])
                passed = []
            if index in tests:
                self._test(process, index, tests[index])
            elif runs:
                self._run(process, index, missing_only=False)
        # Students run cells out of order, so what a cell lacked may have been defined since.
        for index, (error, _) in list(self.errors.items()):
            if self.cells[index].touched and error in NOT_YET_DEFINED:
                self._run(process, index, missing_only=True)
        for index, place in tests.items():
            if _lacked_a_definition(self.test_replies[place]):
                self._test(process, index, place)

    def _test(self, process: StudentProcess, index: int, place: int) -> None:
        if self._stopped_at[index]:
            return
        try:
            request = ["test", self.tests[place], list(self.plan.answers)]
            self.test_replies[place] = self._ask(process, index, request)
        except Stopped as reason:
            self.test_replies[place] = reason
            raise

    def _run(self, process: StudentProcess, index: int, missing_only: bool) -> None:
        skip = self._stopped_at[index]
        if -1 in skip:  # it was stopped before its first statement
            return
        reply = self._ask(process, index, ["run", self.cells[index].source, skip, missing_only])
        if self._first_round and not missing_only:
            self._keep(index, reply)

    def _ask(self, process: StudentProcess, index: int, message: list[Any]) -> dict[str, Any]:
        # Cells that only show results carry no marks, and each may call the same endless loop.
        shortened = self._starts > 1 and self.cells[index].place in self.plan.showing
        self.allow(self.environment.settings.cell_seconds * (RETRY_SHARE if shortened else 1))
        try:
            reply = process.ask(message)
            process.check_disk()
        except Stopped as reason:
            self._stopped_at[index].append(process.progress())
            self.errors[index] = ("Stopped", f"This cell {reason}.")
            self.stop(reason)
            raise
        return reply

    def _keep(self, index: int, reply: dict[str, Any]) -> None:
        outputs = printed(self.text(reply.get("printed")))
        pictures = reply.get("pictures")
        for picture in pictures[:20] if isinstance(pictures, list) else []:
            if is_picture("image/png", picture):
                data = {"image/png": picture}
                outputs.append({"output_type": "display_data", "data": data, "metadata": {}})
        if isinstance(error := reply.get("error"), dict) and not self._stopped_at[index]:
            line = f" (line {error['line']})" if error.get("line") else ""
            self.errors[index] = (
                self.error_type(error).__name__,
                self.text(f"{error.get('text')}{line}"),
            )
        self.outputs[index] = outputs + (
            [raised(*self.errors[index])] if index in self.errors else []
        )

    def text(self, untrusted: object) -> str:
        text = untrusted if isinstance(untrusted, str) else ""
        return (
            text[: int(self.environment.settings.output_characters) + 50]
            .encode(errors="replace")
            .decode()
        )

    @staticmethod
    def error_type(error: dict[str, Any]) -> type[Exception]:
        return serialization.EXCEPTIONS.get(str(error.get("type")), RuntimeError)


def _lacked_a_definition(reply: dict[str, Any] | Stopped) -> bool:
    error = reply.get("error") if isinstance(reply, dict) else None
    return isinstance(error, dict) and error.get("type") in NOT_YET_DEFINED


def _tests_that_define_for_the_student(cells: tuple[WorkCell, ...]) -> set[int]:
    """Visible tests that set a name which later cells use and nothing else sets."""
    tests = {
        i: bound_names(statements(c.source)) for i, c in enumerate(cells) if c.kind is CellKind.TEST
    }
    if not any(tests.values()):
        return set()
    others = [
        s for c in cells if c.is_code and c.kind is not CellKind.TEST for s in statements(c.source)
    ]
    unmet = used_names(s for s in others if not isinstance(s, IMPORTS)) - bound_names(others)
    return {index for index, names in tests.items() if names & unmet}
