"""Times `linreg grade` beside stock nbgrader, as whole commands, on generated classes.

    python benchmarks/grading.py [ASSIGNMENT ...]

Ours starts from a Canvas zip and its gradebook, runs confined and writes every output. Stock runs
`autograde` and `generate_feedback` with its defaults. It is timed on one hand-in and on a small
class, and the straight line through those two gives its time for the whole class.
"""

import argparse
import ast
import compileall
import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import psutil

from autograder.base.course import Course
from autograder.base.records import Assignment, CellKind
from autograder.commands.init import copy_course
from autograder.demo.download import (
    canvas_download,
    canvas_gradebook,
    write_submitted,
)
from autograder.demo.outputs import failure_outputs
from autograder.demo.students import GeneratedStudent, generate_class
from autograder.demo.wrong_answers import WrongAnswer
from autograder.execution.sandbox import PACKAGE
from autograder.release.assignment import load_assignment

MAIN = "02-least-squares"
STOCK_CONFIG = """c = get_config()
c.CourseDirectory.source_directory = "solutions"
c.CourseDirectory.release_directory = "exercises"
"""
OTHER_OPERATOR: dict[type, type] = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Div,
    ast.Div: ast.Mult,
}
OTHER_OPERATOR |= {ast.MatMult: ast.Mult, ast.Pow: ast.Mult}
ENVIRONMENT = os.environ | {
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
}


def timed(course: Course, *command: str, peaks: list[int] | None = None) -> float:
    """Seconds taken. `peaks` gathers the memory of all its processes, shared pages counted once."""
    start = time.perf_counter()
    with tempfile.TemporaryFile("w+") as log:
        run = subprocess.Popen(command, cwd=course.root, env=ENVIRONMENT, stdout=log, stderr=log)
        while peaks is not None and run.poll() is None:
            with contextlib.suppress(psutil.Error):
                parent = psutil.Process(run.pid)
                family = [parent, *parent.children(recursive=True)]
                peaks.append(sum(process.memory_full_info().pss for process in family))
            time.sleep(0.25)
        if run.wait():
            log.seek(0)
            sys.exit(f"{' '.join(command)} failed:\n{log.read()}")
    return time.perf_counter() - start


def unnamed_mistakes(assignment: Assignment) -> Iterator[WrongAnswer]:
    """Solutions with one operator changed, which fail a check that can name no mistake."""
    for cell in (cell for cell in assignment.cells if cell.kind is CellKind.ANSWER):
        tree = ast.parse(cell.source)
        for node in ast.walk(tree):
            if isinstance(node, ast.BinOp) and type(right := node.op) in OTHER_OPERATOR:
                node.op = OTHER_OPERATOR[type(right)]()
                wrong = WrongAnswer(cell.name, ast.unparse(tree))
                node.op = right
                failures = failure_outputs(assignment, wrong)
                if failures and "Likely mistake" not in str(failures):
                    yield wrong


class Bench:
    def __init__(self, folder: Path, name: str, size: int) -> None:
        self.folder, self.name, self.size = folder, name, size
        self.assignment = load_assignment(self.new_course(), name)
        self.unnamed = list(unnamed_mistakes(self.assignment))

    def new_course(self) -> Course:
        root = Path(tempfile.mkdtemp(dir=self.folder))
        copy_course(root)
        return Course(root)

    def students(self, size: int, mishaps: bool = False) -> list[GeneratedStudent]:
        return generate_class(self.assignment, size, seed=27, mishaps=mishaps, unnamed=self.unnamed)

    def ours(
        self,
        course: Course,
        hand_ins: list[GeneratedStudent],
        *options: str,
        peaks: list[int] | None = None,
    ) -> float:
        (course.root / "class.zip").write_bytes(canvas_download(hand_ins))
        (course.root / "class.csv").write_bytes(canvas_gradebook(self.assignment, hand_ins))
        command = ["linreg", "grade", self.name, "class.zip", "--roster", "class.csv", *options]
        return timed(course, *command, peaks=peaks)

    def stock(self, course: Course, hand_ins: list[GeneratedStudent]) -> float:
        write_submitted(course, self.name, hand_ins)
        (course.root / "nbgrader_config.py").write_text(STOCK_CONFIG)
        timed(course, "nbgrader", "generate_assignment", self.name, "--force")
        steps = ("autograde", "generate_feedback")
        return sum(timed(course, "nbgrader", step, self.name) for step in steps)

    def side_by_side(self, hand_ins: list[GeneratedStudent], sample: int) -> tuple[float, Course]:
        """Our time for the class, and the course folder that it leaves."""
        one = self.stock(self.new_course(), hand_ins[:1])
        each = (self.stock(self.new_course(), hand_ins[:sample]) - one) / (sample - 1)
        stock = one + each * (self.size - 1)
        ours = self.ours(course := self.new_course(), hand_ins)
        rendered = self.ours(self.new_course(), hand_ins, "--render")
        print(
            f"{self.name}, {self.size} hand-ins: ours {ours:.1f} s, {stock / ours:.0f} times as "
            f"fast as stock's {stock:.0f} s (scaled from {sample}); "
            f"with --render {rendered:.1f} s, {stock / rendered:.0f} times"
        )
        return ours, course

    def one_more(self, course: Course, hand_ins: list[GeneratedStudent]) -> None:
        ours = self.ours(course, hand_ins)
        # Stock skips what is already in autograded/ and feedback/, whoever wrote it.
        write_submitted(graded := self.new_course(), self.name, hand_ins[:-1])
        timed(graded, "linreg", "grade", self.name)
        stock = self.stock(graded, hand_ins[-1:])
        print(f"A second run, with one late hand-in: ours {ours:.1f} s, stock {stock:.1f} s")

    def tenfold(self, usual: float) -> None:
        peaks: list[int] = []
        course, hand_ins = self.new_course(), self.students(10 * self.size)
        seconds = self.ours(course, hand_ins, peaks=peaks)
        print(
            f"{10 * self.size} hand-ins: {seconds:.0f} s, {seconds / usual:.1f} times the time of "
            f"{self.size}; at most {max(peaks) / 2**20:.0f} MB"
        )
        print(f"Their reports again, with nothing to grade: {self.ours(course, hand_ins):.1f} s")

    def other_ways(self, hand_ins: list[GeneratedStudent]) -> None:
        seconds = self.ours(self.new_course(), self.students(self.size, mishaps=True))
        print(f"{self.size} hand-ins with the demo's mishaps: {seconds:.1f} s")
        write_submitted(course := self.new_course(), self.name, hand_ins)
        seconds = timed(course, "nbgrader", "autograde", self.name)
        print(f"`nbgrader autograde` in a course folder, {self.size} hand-ins: {seconds:.0f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "assignments", nargs="*", default=Course.around(Path.cwd()).assignment_names()
    )
    parser.add_argument("--size", type=int, default=200)
    parser.add_argument("--sample", type=int, default=16, help="hand-ins that stock grades")
    options = parser.parse_args()
    compileall.compile_dir(PACKAGE, quiet=1)  # stock's kernels import the checks too
    for name in options.assignments:
        folder = Path(tempfile.mkdtemp())
        bench = Bench(folder, name, options.size)
        *on_time, late = bench.students(options.size + 1)
        seconds, course = bench.side_by_side(on_time, options.sample)
        if name == MAIN:
            bench.one_more(course, [*on_time, late])
            bench.tenfold(seconds)
            bench.other_ways(on_time)
        shutil.rmtree(folder)


if __name__ == "__main__":
    main()
