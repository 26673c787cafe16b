"""What the marking page holds: pictures however they came, and no one's name."""

import base64
import re

import pytest

from autograder.commands.grade import grade
from autograder.execution.sandbox import obstacle
from autograder.reports.sheet_rows import marking_page
from tests.commands import grades
from tests.engine.gradebook.rubrics import SCALE, SUMS, group_of, hand_back, page_row, rubric, shown
from tests.engine.gradebook.term import DEV, JANE, quick_engine
from tests.engine.grading.students import Paper, hand_in
from tests.engine.reports.classes import PNG
from tests.notebooks import given, tiny_cells, tiny_course

PLOT = given("plot", "import matplotlib.pyplot as plt\nprint(total(X))\nplt.plot(X)\nplt.show()")
PHOTO = base64.b64decode(PNG)


def pictures_shown(course, student, part="own"):
    page = marking_page(course, "tiny").read_text("utf-8")
    numbers = re.findall(r'data-picture="(\d+)"', shown(course, student, part))
    return [re.search(f'id="picture-{n}">data:image/png;base64,(.*?)<', page)[1] for n in numbers]


@pytest.fixture
def course(tmp_path):
    return tiny_course(tmp_path, [*tiny_cells()[:-1], rubric(SUMS, SCALE)])


def test_a_picture_is_shown_however_it_was_put_in(course):
    def paper(why):
        return Paper.blank(course).right().write("why", why) if why else Paper.blank(course).right()

    attachments = {"Private.png": {"image/png": PNG}}
    ways = {
        "attached": paper("![Private](attachment:Private.png)").change(
            "why", attachments=attachments
        ),
        "colab": paper(f"![Private.png](data:image/png;base64,{PNG})"),
        "tag": paper(f'<img alt="Private" src="data:image/png;base64,{PNG}">'),
        **{
            name: {"tiny.ipynb": paper(why), "figures/Private photo.PNG": PHOTO}
            for name, why in [
                ("linked", "![](figures/Private%20photo.PNG)"),
                ("unnamed", "See my drawing."),
                ("alone", ""),
            ]
        },
    }
    for student, files in ways.items():
        hand_in(course, student, files)
    hand_in(course, "lost", paper("![](Private.png)"))
    for student in ("other", "another"):
        hand_in(
            course, student, {"tiny.ipynb": paper("Here."), "a.png": f"<svg id={student}>".encode()}
        )
    with quick_engine():
        grade(course, "tiny")
    for student in ways:
        assert pictures_shown(course, student) == [PNG], student
        assert PNG in course.feedback_page(student, "tiny").read_text("utf-8")
    assert "was not handed in" in shown(course, "lost")
    assert "too large or of another type" in shown(course, "other")
    assert len(group_of(course, "other")[1]["keys"]) == 1  # nobody has seen that the two are alike
    page = marking_page(course, "tiny")
    assert "Private" not in page.read_text("utf-8") and page.read_text("utf-8").count(PNG) == 1
    assert PNG not in page.with_name("why.csv").read_text("utf-8")


@pytest.mark.parametrize(
    ("file", "photo"), [("a.png", PHOTO), ("a.gif", b"GIF89a")], ids=["png", "gif"]
)
def test_a_new_picture_is_a_new_answer(course, file, photo):
    paper = Paper.blank(course).right().write("why", f"![]({file})")
    hand_in(course, "ada", {"tiny.ipynb": paper, file: photo})
    with quick_engine():
        grade(course, "tiny")
        read = hand_back(course, "a.csv", page_row(course, "ada", sums=1))
        unread = hand_back(course, "b.csv", page_row(course, "ada", minute=1, sums=1))
        grade(course, "tiny", marks=[read])
        hand_in(course, "ada", {file: photo + b"redrawn"})
        grade(course, "tiny", marks=[unread])
    assert "Waits for a marker" in grades(course)["ada"]["note"]


@pytest.mark.skipif(bool(obstacle()), reason="needs the sandbox: run on Linux")
def test_the_figure_is_the_saved_one_or_is_drawn_if_none_was_saved(tmp_path):
    *tested, prompt, why = tiny_cells()
    course = tiny_course(tmp_path, [*tested, PLOT, prompt, why])
    outputs = [{"output_type": "display_data", "data": {"image/png": PNG}}]
    outputs.append({"output_type": "stream", "name": "stdout", "text": "3.0\n"})
    for student in ("saved", "cleared"):
        paper = Paper.blank(course).right().write("why", "It rises.")
        hand_in(course, student, paper.change("plot", outputs=outputs * (student == "saved")))
    grade(course, "tiny")
    assert pictures_shown(course, "saved", "cited") == [PNG]
    (drawn,) = pictures_shown(course, "cleared", "cited")
    assert len(drawn) > 5000
    assert all(">3.0</pre>" in shown(course, s, "cited") for s in ("saved", "cleared"))


def test_no_name_or_id_is_in_the_file(term):
    why = f"By Dev Patel ({DEV}, dp@example.edu), with jane doe. ![](dev_patel.png)"
    term.hand_in(DEV, term.paper(why=why).add("open('/home/dev/PATEL_1.txt')"))
    term.grade()
    term.fill_in({JANE: ("2", "Well done, Jane.")})
    term.grade(marks=True)
    page = term.report("marking/index.html")
    assert "Well done, [name]." in page and "It keeps sums." in page
    assert re.findall(r"(?i)\bdev\b|patel|jane|\bdoe\b|canvas|dp@", page) == []


def test_a_comment_with_a_name_taken_out_is_never_sent_back(term):
    term.grade()
    term.fill_in({JANE: ("2", "Well done, Jane.")})
    term.grade(marks=True)
    assert not group_of(term.course, JANE)[1]["held"]["reusable"]
    term.hand_in(JANE, term.paper(why="Another answer."))
    term.grade()
    held = group_of(term.course, JANE)[1]["held"]
    assert (held["score"], held["comment"]) == (2, "")


def test_a_student_who_is_no_longer_there_leaves_the_page(course):
    for student in ("ada", "bo"):
        hand_in(course, student, Paper.blank(course).right().write("why", f"{student}graph"))
    with quick_engine():
        grade(course, "tiny")
        course.submitted("bo", "tiny").rename(course.root / "removed")
        grade(course, "tiny")
    page = marking_page(course, "tiny").read_text("utf-8")
    assert "adagraph" in page and "bograph" not in page
