"""How a deck follows its chapter, and what its author is told of a mistake."""

import pytest
from pypdf import PdfReader

from tests.course.book.courses import RUNS, cell, pages_run, short_book
from tests.course.book.decks import projector

QUIZ = """
```{quiz}
Is the "slope" steep?

- [x] Yes
  > See [below](#more).
- [ ] No
  > Look again.
```
"""
CHAPTER = (
    RUNS
    + "# Lines\n"
    + cell("slope = 2")
    + "\nIt is {eval}`slope`, then {eval}`-slope`.\n"
    + cell("slope = 1500\nnames = {'a--b': 7}")
    + "\nNow {eval}`-slope`.\n"
    + QUIZ
    + "\n$$a = 1$$\n\n$$a = 2$$\n\n## More\n"
)
DECK = r"""A subtitle

% a private remark

# Numbers

Printed {eval}`slope`, last {eval}`slope + 0`, quoted {eval}`names["a--b"]`.

% pause

```{derivation}
\begin{bmatrix} 1 & 2 \end{bmatrix} &= {eval}`tex([[1 / 3, slope]])` % a *reason*
&= {eval}`num(slope)`
```

```{notes} 1.5
Say it.
```

# Vote

```{from-book} quiz the "slope"
```

# A picture

![An icon](../styles/icon.svg)
"""
TOO_MUCH = {
    "Tall": "A line.\n\n" * 12,
    "Wide": "$$" + "x + " * 30 + "x$$",
    "A heading that goes on " * 4: "Short.",
}
MISTAKES = {
    "```{from-book} quiz absent\n```": 'no quiz with the name or the words "absent"',
    "```{from-book} formula a =\n```": "more than one formula",
    "```{from-book} picture a\n```": "Use one of: figure, interactive",
    "It is {eval}`slop`.": "NameError: name 'slop' is not defined",
    "It is $x = {eval}`1 / 0`$.": "ZeroDivisionError",
    "It is {eval}`-slope`.": "several values there (-1500, -2)",
    "```{notes} soon\nSay it.\n```": "Give the slide's minutes as a number",
    "```{derivation}\na = b\n```": "Each row needs one &",
    "```{derivation}\na &= \\nope\n```": "Undefined control sequence",
    "```{columns}\nOne\n```": "Put `% column`",
    "[A link](../absent.md)": "absent",
    "## A second heading": "A slide has one heading",
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """The real chapters and their decks are in the folder, but not in the contents."""
    book = short_book(tmp_path_factory.mktemp("slides"), index="# Front", a="# A", zeta=CHAPTER)
    contents = "  chapters:\n  - file: book/a\n  - file: book/zeta\n"
    book.write("_toc.yml", f"format: jb-book\nroot: book/index\nparts:\n- numbered: 1\n{contents}")
    details = 'title: "Lines & <b>"\nterm: "Autumn <i>"\nauthor: "*A* Teacher"\n'
    settings = (book.root / "_config.yml").read_text("utf-8")
    book.write("_config.yml", details + settings[settings.index("exclude_patterns") :])
    return book


def build(course, deck=DECK, chapter=CHAPTER, *options, **more):
    course.write("book/slides/zeta.md", deck)
    if (course.root / "book/zeta.md").read_text("utf-8") != chapter:
        course.write("book/zeta.md", chapter)
    return course.build(*options, **more)


def test_a_deck_takes_its_numbers_and_quizzes_from_the_chapter(course, browser):
    build(course, DECK + "".join(f"\n# {head}\n\n{body}\n" for head, body in TOO_MUCH.items()))

    assert [path.name for path in course.html.glob("slides/*")] == ["zeta.html"]
    deck = course.page("slides/zeta")
    title, numbers, vote, picture, *_ = deck.select("section")
    assert list(title.stripped_strings) == [
        *("Lines & <b> · Chapter 2", "Lines", "Autumn <i> · *A* Teacher", "A subtitle")
    ]
    assert (course.html / "slides" / picture.img["src"]).is_file()
    assert "private" not in str(deck)
    assert numbers.p.text == "Printed 2, last 1500, quoted 7."
    assert [cell.math.text for cell in numbers.select(".fragment .side")] == [
        *("[12]", "=[1/31500]", "", "=1,500")
    ]
    assert numbers["data-timing"] == "90" and "Minute 0 to 1.5" in numbers.aside.text
    assert vote.select_one(".answer a")["href"] == "../book/zeta.html#more"
    assert "Look again" in vote.aside.text and "Look again" not in vote.div.text
    assert "Numbers" not in (course.html / "searchindex.js").read_text("utf-8")

    # The check that the course's decks must pass is one that a deck can fail.
    with projector(browser) as shown:
        shown.open(course.html / "slides/zeta.html")
        faulty = {fault.split('"')[1].strip() for fault in shown.step_through()}
    assert faulty == set(map(str.strip, TOO_MUCH))


@pytest.mark.long
def test_an_edit_to_the_chapter_reaches_its_deck(course):
    build(course)
    build(course, DECK, CHAPTER.replace("slope = 2", "slope = 3").replace("steep", "gentle"))
    text = course.page("slides/zeta").text
    assert "Printed 3" in text and "gentle" in text


@pytest.mark.long
def test_the_site_has_a_decks_pdf_only_while_it_is_current(course):
    build(course, DECK, CHAPTER, "--pdf")
    address = course.page("slides/zeta").find("a", string="PDF")["href"]
    assert len(PdfReader(course.html / "slides" / address).pages) == 4
    build(course)
    assert not list(course.html.rglob("*.pdf"))
    assert not course.page("slides/zeta").find("a", string="PDF")


@pytest.mark.long
def test_an_edit_to_a_deck_reruns_its_chapter_only_for_a_new_number(course):
    build(course)
    assert pages_run(build(course, DECK + "\nMore.\n")) == ["book/slides/zeta"]
    assert "book/zeta" in pages_run(build(course, DECK + "\nSo {eval}`2 * slope`.\n"))
    assert "So 3000." in course.page("slides/zeta").text

    (course.root / "book/slides/zeta.md").unlink()
    assert pages_run(course.build()) == []
    assert not list(course.html.glob("slides/*")) and not course.page("book/zeta").select(
        ".slides-link"
    )


def test_each_mistake_is_given_its_file_and_line(course):
    deck, lines = "", {}
    for mistake, message in MISTAKES.items():
        deck += "# A slide\n\n"
        lines[deck.count("\n") + 1] = message
        deck += f"{mistake}\n\n"
    done = build(course, deck, expect=1)
    assert "book/slides/zeta.md:" in done.stderr

    log = (course.root / "_build/problems.log").read_text("utf-8").splitlines()
    for line, message in lines.items():
        assert any(f"book/slides/zeta.md:{line}: " in said and message in said for said in log), (
            message,
            log,
        )
