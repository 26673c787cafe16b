"""An instructor's own name, term and choice of chapters."""

import re
from itertools import combinations

import pytest
from pypdf import PdfReader

from tests.browser import visit
from tests.course.book.chapters import BOOK
from tests.course.book.courses import CHAPTERS, PAGES, copy_course, pages_run
from tests.course.book.test_pdf import chromium  # noqa: F401 (a fixture)

FRONT = """# Front

{first-chapter}`Start`

```{chapter-table}
01-a: Why a?
02-b: Why b?
03-c: Why c?
```

```{study-plan}
short:
  - {read: [01-a, 02-b], do: one, learn: add}
long:
  - {read: [02-b], do: two, learn: subtract}
  - {read: [03-c], do: two, learn: divide}
```
"""
TARGETS = """
## Part

```{{prf:theorem}} Truth
:label: {0}-theorem
It holds.
```

```{{exercise}} Work
:label: {0}-exercise
Do it.
```

```{{figure}} styles/icon.svg
:name: {0}-figure
A picture.
```

## Assignment
"""
REFERENCES = (
    "[Chapter 9's]({0}.md) result is [this *part*]({0}.md#part), or [chapter 9]({0}.md). "
    "{{prf:ref}}`{0}-theorem` gives {{ref}}`{0}-exercise`, in {{numref}}`{0}-figure`."
)
NAME, TEACHER = "STAT 201: <b>Regression</b> and Its Uses in Several Sciences", "Zoë & Co"


def list_chapters(book, chapters, others=()):
    def part(pages, numbered):
        return f"- {{numbered: {numbered}, chapters: {[{'file': page} for page in pages]}}}\n"

    parts = part(chapters, 1) + (part(others, 0) if others else "")
    book.write("_toc.yml", f"format: jb-book\nroot: book/index\nparts:\n{parts}")


def words(tag):
    return " ".join(tag.text.split())


def rows(table):
    return [[words(cell) for cell in row.select("td")] for row in table.select("tbody tr")]


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    """Three chapters with decks. The first, and its deck, refer to the others."""
    book = copy_course(tmp_path_factory.mktemp("own"))
    book.write("book/index.md", FRONT)
    for name, title in [("01-a", "Ay"), ("02-b", "Bee"), ("03-c", "Sea")]:
        referring = [REFERENCES.format(other) for other in ("02-b", "03-c") if name == "01-a"]
        book.write(f"book/{name}.md", "\n\n".join([f"# {title}", *referring, TARGETS.format(name)]))
        linked = "\n\n".join(referring).replace("](", "](../")
        book.write(f"book/slides/{name}.md", f"# A slide\n\n{linked}\n")
    return book


def test_references_and_the_front_page_follow_the_contents(small):
    list_chapters(small, ["book/01-a", "book/03-c"])
    small.build()
    list_chapters(small, ["book/03-c", "book/01-a"])

    done = small.build()

    assert pages_run(done) == ["book/index"] and "book/02-b" in done.stdout
    to_missing, to_moved = small.page("book/01-a").select("article > section > p")
    assert words(to_moved) == (
        "Chapter 1’s result is this part, or chapter 1. Theorem 1.1 gives Exercise 1.1, "
        "in Figure 1.1."
    )
    assert len(to_moved.select("a")) == 6 and not to_missing.a and to_missing.em.text == "part"
    assert words(to_missing) == (
        "The omitted “Bee” chapter’s result is this part, or the omitted “Bee” chapter. "
        "The omitted theorem “Truth” gives the omitted exercise “Work”, "
        "in the omitted “Bee” chapter."
    )
    deck = small.page("slides/01-a")
    assert words(deck.select_one(".course")).endswith("Chapter 2")
    assert words(deck.select_one("h2 + .body")) == f"{words(to_missing)} {words(to_moved)}"
    front = small.page("book/index").article
    assert front.find("a", string="Start")["href"] == "03-c.html"
    chapters, weeks = map(rows, front.select("table"))
    assert chapters == [["1. Sea", "Why c?"], ["2. Ay", "Why a?"]]
    assert weeks == [["1", "1", "two"], ["2", "2", "one"]]
    paths = [words(path) for path in front.select("li")]
    assert paths == ["1 week: long. You can divide.", "2 weeks: short. You can also add."]


def test_a_chapter_that_is_dropped_takes_its_deck_off_the_site(small):
    for chapters in (["01-a", "03-c"], ["01-a"]):
        list_chapters(small, [f"book/{name}" for name in chapters])
        small.build()
        assert sorted(path.stem for path in small.html.glob("slides/*")) == chapters
    assert not (small.html / "book/03-c.html").exists()


def test_a_mistyped_reference_still_fails_the_build(small):
    typos = {
        "02-bb.md": "[it](02-bb.md)",
        "#prat": "[it](02-b.md#prat)",
        "02-b-theorme": "{prf:ref}`02-b-theorme`",
        "02-b-exercize": "{ref}`02-b-exercize`",
        "book/02-bee.md": "```{chapter-table}\n02-bee: Why?\n```",
        "Lay it out as": "```{study-plan}\n- 02-b\n```",
    }
    small.write("book/typos.md", "\n\n".join(["# Typos", *typos.values()]))
    list_chapters(small, ["book/03-c", "book/typos"])
    small.build(expect=1)
    log = (small.root / "_build/problems.log").read_text("utf-8")
    assert [cause for cause in typos if cause not in log] == []


@pytest.mark.long
def test_the_pages_and_the_pdf_name_the_course(small, browser, chromium):  # noqa: F811
    config = (small.root / "_config.yml").read_text("utf-8")
    details = {"title": repr(NAME), "term": "Autumn 2030", "author": TEACHER, "copyright": "2030"}
    for name, value in details.items():
        config = re.sub(rf"(?m)^{name}:.*", f"{name}: {value}", config)
    small.write("_config.yml", config)
    list_chapters(small, ["book/01-a"])

    small.build("--pdf")

    line = f"{NAME} · Autumn 2030 · {TEACHER}"
    assert words(small.page("book/index").select_one(".course-line")) == line
    for name in ("book/index", "book/01-a", "search"):
        page = small.page(name)
        assert words(page.footer) == f"{line} © 2030" and page.title.text.endswith(NAME)
    cover = "".join(PdfReader(small.root / "_build/book.pdf").pages[0].extract_text().split())
    assert cover.startswith(f"{NAME}Autumn2030·{TEACHER}".replace(" ", "")) and "©2030" in cover
    with visit(browser, (small.html / "book/index.html").as_uri()) as tab:
        assert tab.problems() == []


def test_the_front_page_has_the_three_paths_and_does_not_mention_the_repository(book):
    front = book.page("book/index")
    assert [words(path)[0] for path in front.select("#to-study-it > ul strong")] == ["3", "5", "7"]
    assert rows(front.select_one("#to-study-it table"))[-2:] == [
        ["6", "10", "Start 06-project"],
        ["7", "11", "Finish 06-project"],
    ]
    assert not re.search("repositor|solutions|linreg", front.article.text)
    assert not front.select("footer, .course-line")  # nothing is set, so nothing is repeated


@pytest.mark.parametrize("page", sorted(BOOK.rglob("*.md")), ids=lambda page: page.stem)
def test_no_number_is_typed_where_it_could_go_stale(page):
    text = page.read_text("utf-8")
    for words, number in re.findall(r"\[([^][]*)\]\((?:\.\./)?(\d\d)-[^)]*\)", text):
        assert set(re.findall(r"(?i)chapter\s(\d+)", words)) <= {str(int(number))}
    unlinked = re.sub(r"\[[^][]*\]\((\.\./)?\d\d-[^)]*\)", "", text)
    typed = r"(?i)\bchapters?\s+\d+|\b(?:theorem|definition|exercise|figure)\s+\d+\.\d"
    assert re.findall(typed, unlinked) == []


def without_code(source):
    """The same words, labels and links, in a page that builds without a kernel."""
    source = re.sub(r"\A---\n.*?\n---\n", "", source, flags=re.DOTALL)
    source = re.sub(r"\{eval\}`[^`]*`", "0", source)

    def still(cell):
        name = re.search(r"^    name: (\S+)$", cell[0], re.MULTILINE)
        return f"```{{figure}} styles/icon.svg\n:name: {name[1]}\nA picture.\n```" if name else ""

    source = re.sub(r"(?ms)^```\{code-cell\}.*?^```$", still, source)
    return re.sub(r"(?m)^(`+)\{interactive\}.*", r"\1{note}", source)


# Each chapter is in a different three of the six books. So for any two chapters, some book has
# the first and lacks the second, and every reference is tried without its target.
IN_BOOKS = list(combinations(range(6), 3))[::-1]
IN_BOOKS = dict(zip(CHAPTERS, IN_BOOKS[:5] + IN_BOOKS[8:11] + IN_BOOKS[-3:], strict=True))


@pytest.mark.long
@pytest.mark.parametrize("choice", range(6))
def test_any_choice_of_the_real_chapters_builds_with_true_numbers(tmp_path, choice):
    book = copy_course(tmp_path)
    for page in book.root.glob("book/*.md"):
        page.write_text(without_code(page.read_text("utf-8")), "utf-8")
    for deck in book.root.glob("book/slides/*.md"):
        deck.unlink()  # they need the chapters' results
    chosen = [page for page in CHAPTERS if choice in IN_BOOKS[page]][:: -1 if choice % 2 else 1]
    others = [page for page in PAGES[1:] if page not in CHAPTERS]
    list_chapters(book, chosen, others)

    book.build()

    pages = {f"{name[5:]}.html": book.page(name) for name in ["book/index", *chosen, *others]}
    numbers = {f"{name[5:]}.html": str(number) for number, name in enumerate(chosen, 1)}
    numbered = r"(?:[Cc]hapter|(?:Theorem|Definition|Exercise|Figure)(?=\s\d+\.))\s(\d+)"
    checked = 0
    for name, page in pages.items():
        for link in page.select("article a.reference.internal"):
            target = link["href"].partition("#")[0] or name
            assert target in pages
            for number in re.findall(numbered, link.extract().text):
                assert number == numbers[target], (name, link)
                checked += 1
        # What is left are the page's own captions.
        assert set(re.findall(numbered, page.article.text)) <= {numbers.get(name)}, name
        if name in numbers:
            assert words(page.select_one("h1 .section-number")) == numbers[name]
    assert checked > 5 and "the omitted" in "".join(page.text for page in pages.values())
