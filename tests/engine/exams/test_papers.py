"""`linreg exam`: what is on a paper, what is kept off it, and how it prints."""

import io
import re
import shlex
import shutil
import subprocess
import zipfile

import pytest
import yaml
from bs4 import BeautifulSoup
from pypdf import PdfReader

from autograder.exams.exam import draw_question
from autograder.problems import variants
from autograder.problems.loading import load
from tests.browser import browser, visit  # noqa: F401 (a fixture)
from tests.notebooks import REPOSITORY

SEED = 481516234
TINY = """
from autograder.problems import Problem, Subquestion, generator

@generator("Double")
def double(rng):
    x = rng.randint(1, 30)
    return Problem(f"Take the number {x}.", Subquestion("Double it.", 2 * x, "Add it to itself."))
"""


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def page(folder, name="paper", seed=SEED):
    return BeautifulSoup((folder / f"exams/{seed}/{name}.html").read_bytes(), "html.parser")


def names(printed):
    return re.findall(r"^ +\d+\. (\S+)", printed, re.MULTILINE)


def test_the_seed_is_random_and_the_saved_command_repeats_every_byte(folder, exam):
    options = ["--questions", 4, "--versions", 2, "--pool", 2, "--title=-Resit 'B'", "--sheet"]
    exam(*options), exam(*options)
    first, second = (folder / "exams").glob("[0-9]*")
    made = files(first)
    assert made["paper.html"] != files(second)["paper.html"]
    for again in ([*options, "--seed", first.name], shlex.split(made["command.txt"].decode())[2:]):
        shutil.rmtree(first)
        exam(*again)
        assert files(first) == made


def test_an_earlier_exam_with_the_same_seed_is_kept(folder, exam):
    exam("--seed", 5, "--chapters", 1, "--versions", 2)
    earlier = files(folder / "exams/5")
    assert "now in" not in exam("--seed", 5, "--chapters", 1, "--versions", 2)
    assert "5-earlier-1" in exam("--seed", 5, "--chapters", 2)
    assert files(folder / "exams/5-earlier-1") == earlier
    assert "paper-b.html" not in files(folder / "exams/5")


def test_versions_ask_the_same_things_with_other_numbers(folder, exam):
    exam("--seed", SEED, "--versions", 3, "--written", 0, "--pool", 1)
    papers = [page(folder, name) for name in ("paper", "paper-b", "paper-c")]
    assert [paper.h1.small.text for paper in papers] == ["Version A", "Version B", "Version C"]
    for sections in zip(*(paper("section") for paper in papers), strict=True):
        assert len(set(map(str, sections))) == 3
        assert len({str(section.select("h2, .points")) for section in sections}) == 1
    assert page(folder, "solutions-b").select(".stem") == papers[1].select(".stem")
    points = sum(int(tag.text.strip("[]")) for tag in papers[0].select(".points"))
    assert f"8 questions, {points} points" in papers[0].header.text


def test_the_book_the_papers_and_the_quizzes_share_no_variant(folder):
    (folder / "problems/tiny.py").write_text(TINY)
    (tiny,) = load(folder, "tiny")
    for seed in range(10):
        question = draw_question(1, tiny, seed, versions=5, pool=8)
        everything = variants.published(tiny) + question.on_paper + question.pool
        assert len({problem.text for problem in everything}) == len(everything) > 20
        assert draw_question(1, tiny, seed, versions=2, pool=8).pool == question.pool


@pytest.mark.parametrize(
    ("chapter", "name"),
    [("04-convexity", "choose-a-step-size"), ("05-prediction", "score-held-out-items")],
)
def test_a_new_wording_is_not_enough(folder, chapter, name):
    """The first has few matrices, with many step sizes. The second has few answers."""
    (generator,) = [found for found in load(folder, chapter) if found.name == name]
    in_book = {problem.text for problem in variants.published(generator)}
    for seed in range(8):
        papers = draw_question(1, generator, seed, versions=2, pool=1).on_paper
        assert not in_book & {problem.text for problem in papers}
        assert papers[0].answers != papers[1].answers


def test_a_paper_with_choices_says_to_tick_them(folder, exam):
    for name, has_choices in (("linear-or-not", True), ("qr-by-hand", False)):
        exam("--seed", SEED, "--only", name, "--pool", 1)
        assert ("tick one" in page(folder).header.text) == has_choices


def test_students_see_neither_the_seed_nor_a_solution(folder, exam):
    exam("--seed", SEED, "--only", "fit-three-rows", "fits-add-up")
    made = files(folder / f"exams/{SEED}")
    archive = zipfile.ZipFile(io.BytesIO(made.pop("canvas.zip")))
    made["canvas"] = b"".join(name.encode() + archive.read(name) for name in archive.namelist())
    assert [name for name in made if str(SEED).encode() in made[name]] == ["command.txt"]
    holding = {name for name in made if b"They have only one solution" in made[name]}
    assert holding == {"solutions.html", "moodle.xml"}  # there, in the field for graders
    assert b"As a check" in made["solutions.html"] and b"As a check" not in made["paper.html"]


def test_git_ignores_exams_in_a_folder_with_no_gitignore(folder, exam):
    exam("--questions", 1)
    subprocess.run(["git", "init", "--quiet"], check=True)
    seen = subprocess.check_output(["git", "status", "--porcelain"], text=True)
    assert "problems/" in seen and "exams" not in seen


def test_chapters_are_the_instructors_own(folder, exam):
    kept = "".join(f"- file: book/{name}\n" for name in ("05-prediction", "02-matrix-form"))
    contents = "format: jb-book\nroot: book/index\noptions: {numbered: 1}\nchapters:\n"
    (folder / "_toc.yml").write_text(contents + kept)

    def of(*chapters):
        return [found.name for chapter in chapters for found in load(folder, chapter)]

    printed = exam("--questions", 10, "--pool", 1)
    assert names(printed) == of("05-prediction", "02-matrix-form")
    assert "Left out" in printed and "04-convexity" in printed
    assert names(exam("--chapters", 1, "--pool", 1)) == of("05-prediction")
    assert names(exam("--chapters", "book/04-convexity.md", "--pool", 1)) == of("04-convexity")
    assert "no question called" in exam("--only", "one-step-of-descent", expect=1)
    assert "chapters 1 to 2" in exam("--chapters", "2-3", expect=1)
    assert "Chapter 2: 02-matrix-form\n  score-a-guess [4]\n" in exam("--list")


def test_questions_are_spread_over_the_chapters(folder, exam):
    chosen = names(exam("--chapters", "1-2,5", 9, "--pool", 1))
    for chapter in ("01-the-problem", "02-matrix-form", "05-prediction", "09-accuracy"):
        assert sum(found.name in chosen for found in load(folder, chapter)) == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--chapters", "0"], "no chapter '0'"),
        (["--chapters", "3-1"], "no chapter '3-1'"),
        (["--chapters", "1", "--questions", "6"], "5 questions in all. Lower --questions"),
        (["--chapters", "1", "--questions", "4", "--written", "0"], "3 problems with numbers"),
        (["--chapters", "1", "--written", "3"], "2 written"),
        (["--only", "fit-four-rows"], "--list"),
    ],
)
def test_an_impossible_exam_is_refused_with_the_remedy(folder, exam, arguments, message):
    assert message in exam(*arguments, expect=1)
    assert not (folder / "exams").exists()


def test_a_course_with_no_problems_is_told_how_to_get_them(folder, exam):
    shutil.rmtree(folder / "problems")
    assert "linreg init ." in exam(expect=1)


def test_the_courses_details_are_printed_as_text(folder, exam):
    (folder / "_config.yml").write_text(
        'title: "R&D <b>101"\nterm: Autumn\nauthor: Dr Ó\n', "utf-8"
    )
    exam("--seed", SEED, "--questions", 1, "--title", "</title><i>Test")
    for name in ("paper", "solutions"):
        assert page(folder, name).select_one(".course").text == "R&D <b>101 Autumn · Dr Ó"
        assert page(folder, name).h1.text.startswith("</title><i>Test")


def test_every_question_is_typeset_and_prints_without_the_files_address(folder, exam, browser):  # noqa: F811
    exam("--seed", SEED, "--questions", 60, "--pool", 1)
    too_wide = "(all) => all.filter((part) => part.scrollWidth > part.clientWidth + 2).length"
    for name in ("solutions", "paper"):
        # 170 mm is what A4 leaves between the margins. Letter leaves more.
        with visit(browser, (folder / f"exams/{SEED}/{name}.html").as_uri(), width=642) as tab:
            tab.page.emulate_media(media="print")
            assert tab.raw_tex() + tab.errors + tab.other_hosts == []
            assert "$" not in tab.page.inner_text("main")
            assert tab.page.locator("section").evaluate_all(too_wide) == 0

    exam("--seed", SEED, "--questions", 3, "--pool", 1)
    with visit(browser, (folder / f"exams/{SEED}/paper.html").as_uri()) as tab:
        assert tab.axe_findings() == []
    # As Ctrl-P does by default, this prints the title and the address in the margins if it can.
    quiet = ["--headless", "--no-sandbox", "--disable-background-networking", "--no-first-run"]
    quiet += ["--disable-component-update", f"--user-data-dir={folder / 'profile'}"]
    paper = (folder / f"exams/{SEED}/paper.html").as_uri()
    subprocess.run(["chromium", *quiet, "--print-to-pdf=paper.pdf", paper], check=True)
    text = "".join(sheet.extract_text() for sheet in PdfReader(folder / "paper.pdf").pages)
    assert "Page 1 of" in text and "file:" not in text and str(SEED) not in text


def test_the_guides_weeks_are_the_front_pages_and_its_sheets_can_be_made(folder, exam):
    front = (REPOSITORY / "book/index.md").read_text("utf-8")
    paths = yaml.safe_load(re.search(r"\{study-plan\}(.*?)```", front, re.DOTALL)[1])
    weeks = [week for path in paths.values() for week in path]
    guide = (REPOSITORY / "docs/instructor.md").read_text("utf-8")
    rows = re.findall(
        r"^\| \**\d\** \|(.*)\|.*\| `linreg exam (.*)` \|(.*)\|$", guide, re.MULTILINE
    )
    for (lectures, options, assignment), week in zip(rows, weeks, strict=True):
        assert re.findall(r"`(.*?)\.html`", lectures) == week["read"] and week["do"] in assignment
        taught = {found.name for chapter in week["read"] for found in load(folder, chapter)}
        asked = names(exam(*options.split(), "--pool", 1))
        assert len(asked) >= 3 and set(asked) < taught
