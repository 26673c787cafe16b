"""Times the other commands, on the course and on inputs ten times the usual size.

python benchmarks/commands.py
"""

import compileall
import json
import statistics
import sys
import tempfile
from pathlib import Path

from grading import MAIN, Bench, timed

from autograder.base.course import Course
from autograder.base.files import write_whole
from autograder.demo.download import write_submitted
from autograder.execution.sandbox import PACKAGE
from autograder.release.gate import solved


def report(course: Course, *command: str, label: str = "", repeats: int = 3) -> None:
    seconds = statistics.median(timed(course, *command) for _ in range(repeats))
    print(f"| {label or ' '.join(command)} | {seconds:.2f} |", flush=True)


def run_all(bench: Bench, course: Course) -> None:
    """The solved notebook in a real kernel, started afresh, with its plots drawn."""
    path = course.root / "exercises" / bench.name / "solved.ipynb"
    write_whole(path, json.dumps(solved(bench.assignment)))
    report(course, "jupyter", "execute", str(path), label=f"Run All, {bench.name}")
    path.unlink()


def long_notebooks(bench: Bench) -> None:
    (hand_in,) = bench.students(1)
    ((name, content),) = hand_in.files.items()
    for cells in (0, 400, 4000):
        notebook = json.loads(content)
        notebook["cells"] += [
            {"cell_type": "code", "metadata": {}, "source": f"trial_{n} = np.arange({n}).sum()"}
            for n in range(cells)
        ]
        hand_in.files[name] = json.dumps(notebook).encode()
        write_submitted(course := bench.new_course(), bench.name, [hand_in])
        label = f"linreg grade, one hand-in with {cells} more cells"
        report(course, "linreg", "grade", bench.name, label=label, repeats=1)


def main(folder: Path) -> None:
    compileall.compile_dir(PACKAGE, quiet=1)
    bench = Bench(folder, MAIN, 1)
    course = bench.new_course()
    print("| Command | Seconds |\n|---|--:|")
    report(course, sys.executable, "-c", "pass", label="starting Python", repeats=15)
    report(course, "linreg", "--help", repeats=15)
    report(course, "linreg", "init", str(folder / "new"), label="linreg init", repeats=1)
    report(course, "linreg", "release", MAIN)
    report(course, "linreg", "release")
    for name in course.assignment_names():
        run_all(Bench(folder, name, 1), course)
    write_submitted(course, MAIN, bench.students(1))
    timed(course, "linreg", "grade", MAIN)
    report(course, "linreg", "resolve", MAIN, "generated-0001", "--accept", label="linreg resolve")
    long_notebooks(bench)
    report(course, "linreg", "build", "--pdf", label="linreg build --pdf, cold", repeats=1)
    report(course, "linreg", "demo", repeats=1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
