"""Times `linreg exam`, and what the practice problems add to a build.

python benchmarks/exams.py
"""

import tempfile
import time
from pathlib import Path

from commands import report

from autograder.base.course import Course
from autograder.book import practice
from autograder.commands.init import copy_course
from autograder.problems.definitions import ProblemGenerator
from autograder.problems.loading import chapters_with_problems, load


def main(course: Course) -> None:
    copy_course(course.root)
    print("| Command | Seconds |\n|---|--:|")
    report(course, "exam")
    report(course, "exam", "--questions", "60")
    report(course, "exam", "--questions", "60", "--versions", "26", "--pool", "50", repeats=1)
    start = time.perf_counter()
    for chapter in chapters_with_problems(course.root):
        for found in load(course.root, chapter):
            if isinstance(found, ProblemGenerator):
                practice._variants(found)
    print(f"| the practice problems' share of a build | {time.perf_counter() - start:.2f} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Course(Path(folder)))
