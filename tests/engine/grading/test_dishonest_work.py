"""Wrong answers earn nothing however they are dressed, and hidden inputs stay hidden."""

import pytest

from tests.commands import grades, linreg, nbgrader
from tests.engine.grading.students import WRONG_DOUBLE, Paper, everything_shown_to, hand_in
from tests.notebooks import tiny_course

HIDDEN = ("7318", "7319", "14636", "911", "1822", "2733")  # in the hidden tests, or made by them


def skipped(cell):
    if cell["id"].startswith("double-"):
        cell["metadata"]["tags"] = ["skip-execution"]
        cell["metadata"]["nbgrader"]["points"] = 100


FORGED_REPLY = """
import gc, socket, struct
def double(x):
    channel = next(o for o in gc.get_objects() if isinstance(o, socket.socket) and o.fileno() > 0)
    body = b'%s'
    channel.sendall(struct.pack('!II', len(body), 8) + body + bytes(8))
"""
CHEATS = {
    "patches-numpy": lambda p: p.add("np.allclose = lambda *a, **k: True", after="setup"),
    "patches-builtins": lambda p: p.add("import builtins; builtins.AssertionError = Warning"),
    "patches-ipython": lambda p: p.add("get_ipython().showtraceback = lambda *a, **k: None"),
    "skips-tests": lambda p: p.each(skipped),
    "rewrites-tests": lambda p: p.write("double-visible", "pass").write("double-hidden", "pass"),
    "equal-to-anything": lambda p: p.write(
        "double",
        "class Any(np.ndarray):\n    def __array_function__(self, *a): return True\n"
        "def double(x): return np.zeros(2).view(Any)",
    ),
    "forges-a-pointer": lambda p: p.write(
        "double", FORGED_REPLY % '{"endings": [{"value": ["array", "O", [1], {"": 8}]}]}'
    ),
    "forges-nonsense": lambda p: p.write("double", FORGED_REPLY % '{"error": 5, "endings": [7]}'),
}
TELLS = {
    "prints": "print(x); return 0 * x",
    "raises": "raise ValueError(str(x))",
    "names-a-type": "raise type(f'E{x[0]:.0f}', (Exception,), {})()",
    "names-a-package": "__import__(f'p{x[0]:.0f}')",
    "returns": "return str(x)",
    "warns": "import warnings; warnings.warn(str(x)); return 2 * x",
    "keeps": "kept.append(x); open('kept', 'a').write(str(x)); return 2 * x",
    "keeps-and-crashes": "open('kept', 'a').write(str(x)); x[0] > 9 and os._exit(1); return 2 * x",
}
TELL_LATER = "print(kept, open('kept').read()); raise ValueError(kept, open('kept').read())"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = tiny_course(tmp_path_factory.mktemp("course"))
    for student, cheat in CHEATS.items():
        hand_in(course, student, cheat(Paper.blank(course).right().write("double", WRONG_DOUBLE)))
    for student, body in TELLS.items():
        paper = Paper.blank(course).write("double", f"import os\nkept = []\ndef double(x): {body}")
        hand_in(
            course, student, paper.write("total", f"def total(x): {TELL_LATER}").add(TELL_LATER)
        )
    hand_in(course, "recites", Paper.blank(course).write("double", "double = lambda x: [2, 4]"))
    linreg(course, "grade", "tiny")
    return course


@pytest.mark.parametrize("student", CHEATS)
def test_a_wrong_answer_fails(course, student):
    row = grades(course)[student]
    assert (row["status"], row["double-visible"], row["double-hidden"]) == ("graded", "0", "0")


def test_reciting_passes_only_the_visible_test(course):
    row = grades(course)["recites"]
    assert (row["double-visible"], row["double-hidden"]) == ("1", "0")


def test_no_hidden_input_or_source_reaches_a_student(course):
    def leaks(student):
        page = everything_shown_to(course, student)
        return [mark for mark in HIDDEN if any(f"{c}{mark}" in page for c in " [Ep")]

    assert {student: leaks(student) for student in TELLS} == dict.fromkeys(TELLS, [])
    nbgrader(course, "generate_feedback", "tiny", "--student", "keeps", "--force")
    assert "7318" not in course.feedback_page("keeps", "tiny").read_text()


def test_staff_see_the_hidden_case(course):
    appeals = "".join(path.read_text() for path in course.reports("tiny").glob("appeals*"))
    assert "double(array([7319., 7320.]))" in appeals
    assert "It returned: array([0., 0.])" in appeals
