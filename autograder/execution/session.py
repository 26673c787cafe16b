"""Keeps one student's notebook running: if its process is stopped, a new one replays the cells."""

import contextlib
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import asdict
from typing import Any

from autograder.base.errors import Stopped
from autograder.base.pictures import is_picture
from autograder.base.python_source import IMPORTS, bound_names, statements, used_names
from autograder.base.records import CellKind, Work, WorkCell
from autograder.checks.cases import RAISED_AT
from autograder.execution import scratch, serialization
from autograder.execution.cell_output import printed, raised
from autograder.execution.plan import Plan
from autograder.execution.process import StudentEnvironment, StudentProcess
from autograder.execution.skipping import skippable_cells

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
        work: Work,
        *,
        render: bool = False,
        report_types: bool = False,
        tests: Mapping[int, str] | None = None,
        tests_at_end: bool = False,
    ) -> None:
        """`tests` are test cells to run in the student's process: their sources, by place."""
        self.environment, self.plan = environment, plan
        self.cells, self.files = work.cells, work.files
        self.index = {cell.place: index for index, cell in enumerate(work.cells)}
        self.options = asdict(environment.settings) | {
            "answers": list(plan.answers),
            "stubs": plan.stubs,
            "render": render,
            "report_types": report_types,
        }
        self.tests, self._tests_at_end = tests or {}, tests_at_end
        self.test_replies: dict[int, dict[str, Any] | Stopped] = {}  # by place
        self.outputs: dict[int, list[dict[str, Any]]] = {}
        self.errors: dict[int, tuple[str, str]] = {}  # each failed cell's error: type and text
        self.keeps_output = True  # until a hidden test has run, whose inputs a cell could print
        self.machine_faults: list[str] = []
        self._stopped_at: dict[int, list[int]] = defaultdict(list)  # statements not to try again
        self._process: StudentProcess | None = None
        self._end = len(work.cells) + 1  # one more stage follows the last cell: see `_finish`
        self._next, self._target = 0, self._end  # indexes of cells
        self._spent = 0.0
        self._starts = 0
        own = [cell.source for cell in work.cells if cell.is_code and cell.touched]
        own += self.tests.values()
        self._large = [library for library in LARGE_LIBRARIES if library in "".join(own)]
        self._shared_tests = _tests_that_define_for_the_student(work.cells)
        self._skipped = plan.students_only
        if not render and not tests:
            self._skipped |= skippable_cells(plan, work)
        self.cells_run = 0  # in all of its processes

    def go_to(self, place: int | None) -> None:
        """From now on the process has run the cells above this place, or all cells for None."""
        self._target = self._end if place is None else self.index[place]
        if self._target < self._next:
            self.stop()

    def process(self) -> StudentProcess:
        """A process that has run the cells as far as `go_to` asked."""
        while self._process is None or self._next < self._target:
            self._process = self._process or self._start()
            with contextlib.suppress(Stopped):
                if self._next < self._target:
                    self._advance(self._process, self._next)
                    self._next += 1
        return self._process

    def _start(self) -> StudentProcess:
        self._starts += 1
        if self._starts > MAX_RESTARTS:
            raise Exhausted
        where = self.environment
        try:
            scratch.reset(where.scratch, where.handouts, self.files, where.settings.disk_mb)
            return StudentProcess(where, self.options, self.machine_faults)
        except OSError as error:
            self.machine_faults.append(str(error))
            raise Exhausted from None

    def states(self, names: Collection[str]) -> dict[str, object]:
        """A digest of each answer as it stands. One that cannot be had is equal to no other."""
        digests: Any = None
        try:
            self.process()
            self.allow(self.environment.settings.cell_seconds * RETRY_SHARE)
            digests = self.process().ask(["state", list(names)]).get("states")
        except Stopped:
            self.stop()
        except Exhausted:
            pass
        known = digests if isinstance(digests, dict) else {}
        return {name: self.text(known.get(name)) or object() for name in names}

    def allow(self, seconds: float) -> None:
        assert self._process
        if self._spent + self._process.seconds > self.environment.settings.notebook_seconds:
            raise Exhausted
        self._process.allow(seconds + (IMPORT_SECONDS if self._large else 0))

    def stop(self) -> None:
        if self._process:
            self._spent += self._process.seconds
            self._process.end()
        self._process, self._next = None, 0

    def _advance(self, process: StudentProcess, index: int) -> None:
        if index == len(self.cells):
            self._finish(process)
            return
        cell = self.cells[index]
        if cell.place is not None and cell.place in self.tests and not self._tests_at_end:
            self._test(process, index, cell.place)
        elif cell.kind is CellKind.TEST and index not in self._shared_tests:
            pass
        elif cell.is_code and cell.place not in self._skipped:
            self._run(process, index, missing_only=False)

    def _finish(self, process: StudentProcess) -> None:
        # Students run cells out of order, so what a cell lacked may have been defined since.
        for index, (error, _) in list(self.errors.items()):
            if self.cells[index].touched and error in NOT_YET_DEFINED:
                self._run(process, index, missing_only=True)
        for place in self.tests if self._tests_at_end else ():
            self._test(process, self.index[place], place)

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
        if self.keeps_output and not missing_only:
            self._keep(index, reply)

    def _ask(self, process: StudentProcess, index: int, message: list[Any]) -> dict[str, Any]:
        # Cells that only show results carry no marks, and each may call the same endless loop.
        shortened = self._starts > 1 and self.cells[index].place in self.plan.showing
        self.allow(self.environment.settings.cell_seconds * (RETRY_SHARE if shortened else 1))
        self.cells_run += 1
        try:
            reply = process.ask(message)
            process.check_disk()
        except Stopped as reason:
            self._stopped_at[index].append(process.progress())
            self.errors[index] = ("Stopped", f"This cell {reason}.")
            self.stop()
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

    def exception(self, error: dict[str, Any]) -> Exception:
        """What the student's code raised, from its process's description of it."""
        exception = self.error_type(error)(self.text(error["text"]))
        setattr(exception, RAISED_AT, self.text(error.get("own_line")))
        return exception

    @staticmethod
    def error_type(error: dict[str, Any]) -> type[Exception]:
        return serialization.EXCEPTIONS.get(str(error.get("type")), RuntimeError)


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
