"""Runs wrong answers through their visible checks, as a student's kernel would, and judges them.

`python -m tests.course.assignments.pointing` prints the figures in docs/performance.md.

A model that never saw the checks wrote `wrong_answers.json`, with the `lines` at fault and each
`cause`. Another read what the checks said. Where that held a true cause, `true_words` quotes it.
"""

import json
import re
import statistics
import time
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path
from unittest import mock

from autograder.checks import CheckFailed
from autograder.checks.judging import captured_output
from autograder.checks.pointers import advice
from autograder.tasks.export import plain_checks
from tests.course.assignments.marker import ASSIGNMENT_OF, FILES, cells, solution
from tests.engine.checks.kernel import lines_pointed_at, notebook

ANSWERS_FILE = Path(__file__).with_name("wrong_answers.json")


@cache
def _checks(assignment):
    return plain_checks(FILES[assignment])


def failure_of(name, code, setup=""):
    """The check's CheckFailed, or None. The functions above it in the notebook are right."""
    assignment = ASSIGNMENT_OF[name]
    check = _checks(assignment)[name]
    without = re.search(r"without=(\[.*\])", cells(assignment)[f"{name}-visible"]["source"])
    earlier = [solution(other.name) for other in check.earlier]
    with captured_output(shown=False):
        namespace = notebook(*earlier, setup, code)
        try:
            replace(check, bans={name: eval(without[1]) if without else ()}).run(namespace)
        except CheckFailed as failure:
            return failure
    return None


def verdict(answer, failure):
    """A false pointer outweighs all else that the message says."""
    if not failure:
        return "passes"
    said, at_fault = str(failure), set(answer["lines"])
    pointed = set(lines_pointed_at(said))
    stopped = {int(number) for number in re.findall(r"^Python stopped at line (\d+)\.", said, re.M)}
    is_true = "true_words" in answer and answer["true_words"] in said
    if pointed - at_fault:
        return "one of two lines" if pointed & at_fault else "false"
    if failure.mistakes:
        return "true cause" if is_true else "false"
    if pointed or stopped & at_fault:
        return "right line"
    return "true cause" if is_true else "nothing"


def judged(answer):
    return verdict(answer, failure_of(answer["function"], answer["code"], answer.get("setup", "")))


def main():
    """The search's limit is counted in CPU time here, so that other work does not shorten it."""
    seconds, search = [], advice.where_to_look

    def timed(*arguments):
        start = time.thread_time()
        lines = search(*arguments)
        seconds.append(time.thread_time() - start)
        return lines

    answers = json.loads(ANSWERS_FILE.read_bytes())
    cpu_clock = mock.patch("time.monotonic", time.thread_time)
    with cpu_clock, mock.patch.object(advice, "where_to_look", timed):
        verdicts = Counter(map(judged, answers))
    for name, count in verdicts.most_common():
        print(f"{name:<18}{count:>4}{count / len(answers):>8.1%}")
    print(f"{len(seconds)} searches: median {statistics.median(seconds):.2f} s of CPU,", end=" ")
    print(f"worst {max(seconds):.2f} s")


if __name__ == "__main__":
    main()
