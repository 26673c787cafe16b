"""An instructor's own problems: the guide's example works, and each fault is found and placed."""

import re
from fractions import Fraction

import numpy as np
import pytest

from autograder.problems import linear, tex
from tests.notebooks import REPOSITORY

OWN = "problems/01-the-problem.py"
START = """import random
from autograder.problems import Problem, Subquestion, generator, picture, written

@generator("Mine")
def mine(rng):
    x = rng.randint(1, 999)
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_the_guides_example_makes_a_paper(folder, exam, encoding):
    guide = (REPOSITORY / "docs/exams.md").read_text("utf-8")
    code = "\n".join(re.findall(r"```python\n(.*?)```", guide, re.DOTALL))
    (folder / OWN).write_text(code, encoding, newline="\r\n")
    assert "2 questions, 5 points" in exam("--chapters", 1)


def asking(arguments, text='f"{x}"'):
    return f"    return Problem({text}, Subquestion({arguments}))"


@pytest.mark.parametrize(
    ("code", "line", "message"),
    [
        ("    return (", 7, "SyntaxError"),
        ("import nothing_of_the_kind", 7, "ModuleNotFoundError"),
        ("    return 1 / (x - x)", 7, "Return None for such numbers"),
        ("    random.sample([], x)", 7, "ValueError"),
        (asking('"Q", x, rf"$\\hat{y}$"'), 7, "write {{ and }}"),
        (asking('"Q", x, "$\\beta$"'), 7, "Begin the string with r"),
        (asking('"Q", [x, x], "W"'), 7, "one number in each"),
        (asking('"Q", float("nan"), "W"'), 7, "not a finite number"),
        (asking('"Q", 0.0004, "W"'), 7, "smaller units"),
        (asking('"Q", "W", x'), 7, "order"),
        (asking('"Q", "Yes", "W", options=["yes", "no"]'), 7, "not one of the options"),
        (asking('"Q", x, "W", points=0.5'), 7, "whole number"),
        (asking('"Q", x, "W", [1]'), 7, "dictionary"),
        (asking('"Q", x, "W", {"the same": x}'), 4, "the right one"),
        (asking('"Q", x, "W", points=1 + x % 2'), 4, "would not be equal"),
        (asking('"Q", x, r"$\\nosuch$"'), 4, "Mend its TeX"),
        (asking('"Q", x, "![plot](plot.png)"'), 4, "`picture`"),
        (asking('"Q", x, "W"', text='f"{x % 3}"'), 4, "Widen its ranges"),
        (asking('"Q", x, "W"', text='f"{random.random()}"'), 4, "generator's argument"),
        ("    return Problem('No parts')", 7, "Subquestion"),
        ("    return Problem('T', *[Subquestion('Q', x, 'W', main=True)] * 2)", 7, "at most"),
        ("    return x", 4, "Return a Problem"),
        ("    pass", 4, "always returned None"),
        ("written('Essay', 'Why?', 'Because.')", 7, '(points, "text")'),
        ("written('mine!', 'Why?', (1, 'Because.'))", 7, "also that of"),
        ("@generator\ndef untitled(rng): pass", 7, "a title"),
    ],
)
def test_a_fault_is_reported_with_its_line_and_remedy(folder, exam, code, line, message):
    (folder / OWN).write_text(START + code)
    printed = exam("--chapters", 1, expect=1)
    assert f"{OWN}, line {line}: " in printed and message in printed
    assert not (folder / "exams").exists()


def test_a_fault_in_a_shared_file_is_placed_there(folder, exam):
    (folder / "problems/_mine.py").write_text("def half(x):\n    return x / 0\n")
    (folder / OWN).write_text(f"from ._mine import half\n{START}    half(x)")
    assert "problems/_mine.py, line 2: " in exam("--chapters", 1, expect=1)


def test_numpys_numbers_serve_as_answers(folder, exam):
    arguments = '"Q", np.int64(x), "W", {"halving": np.float32(x / 2)}'
    (folder / OWN).write_text(f"import numpy as np\n{START}{asking(arguments)}")
    exam("--chapters", 1)


def test_numbers_are_written_as_on_paper():
    values = [100, 0.1 + 0.2, -1e-17, Fraction(-2, 3), 1 / 3, 2**0.5, np.int64(40), 20.0]
    assert tex(values) == r"(100, 0.3, 0, -\tfrac{2}{3}, \tfrac{1}{3}, 1.4142, 40, 20)"
    assert tex(np.eye(2)) == r"\begin{bmatrix} 1 & 0 \\ 0 & 1 \end{bmatrix}"
    assert linear((0, ""), (-1, "x"), (Fraction(1, 2), "z"), (-1, "")) == "-x + 0.5z - 1"
