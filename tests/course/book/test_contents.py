"""What the built book holds, with the two downloads and without them."""

import zipfile
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

from tests.course.assignments.marker import TASKS
from tests.course.book.courses import CHAPTERS, HAS_DATA, PAGES
from tests.course.book.page_exercises import RUNNER
from tests.reference import NEEDS_DATA


@pytest.fixture(scope="module")
def pages(book):
    return {name: book.page(name) for name in PAGES}


@pytest.fixture(scope="module")
def pages_without_data(book, pages):
    def same(name):
        folders = (book.html, book.html_without_data)
        return len({(folder / f"{name}.html").read_bytes() for folder in folders}) == 1

    folder = book.html_without_data
    return {name: pages[name] if same(name) else book.page(name, folder) for name in PAGES}


def everywhere(pages, selector):
    return [found for page in pages.values() for found in page.select(selector)]


def test_there_is_enough_to_do_even_without_the_data(pages_without_data):
    pages = pages_without_data
    assert len({figure["data-figure"] for figure in everywhere(pages, ".interactive")}) >= 8
    assert len(everywhere(pages, ".quiz")) >= 24
    exercises = everywhere(pages, "div.exercise")
    assert len(exercises) >= 24
    for exercise in exercises:
        solution = exercise.find_next_sibling()
        assert solution.name == "details" and not solution.has_attr("open"), exercise["id"]


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_chapter_has_python_to_try_and_ends_with_a_summary_and_its_assignment(pages, chapter):
    assert pages[chapter].select(".try-python")
    sections = [heading.parent for heading in pages[chapter].select("article h2")]
    assert sections[-1].select(".assignment")
    assert sections[-2]["id"] == "summary"


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_solution_passes_its_check_and_a_starter_does_not(pages, chapter):
    for box in pages[chapter].select(".try-python"):
        check = box.template.string
        for part, expected in ((".fold", "passed"), (".starter", "failed")):
            printed = []
            code = box.select_one(f"{part} pre").text
            assert RUNNER["run_and_check"](code, check, printed.append) == expected, printed


def test_every_picture_is_described(pages, pages_without_data):
    pictures = everywhere(pages, "article img") + everywhere(pages_without_data, "article img")
    assert len(pictures) > 24
    # Sphinx falls back on the file's name, which would satisfy axe.
    assert [picture["src"] for picture in pictures if len(picture["alt"].split()) < 5] == []


def test_every_link_within_the_book_leads_somewhere(book, pages):
    ids = {name: {tag["id"] for tag in page.select("[id]")} for name, page in pages.items()}
    for name, page in pages.items():
        for address in (urlsplit(link["href"]) for link in page.select("a[href]")):
            if not address.scheme:
                assert (book.html / "book" / unquote(address.path)).exists(), (name, address)
                target = f"book/{Path(address.path).stem}" if address.path else name
                assert not address.fragment or address.fragment in ids[target], (name, address)


def test_every_section_that_a_diagnosis_names_is_there(pages_without_data):
    named = {known.mistake.page for task in TASKS.values() for known in task.mistakes}
    assert len(named) > 20
    for page in named:
        name, _, anchor = page.partition(".html#")
        assert pages_without_data[name].find(id=anchor), page


def test_without_the_data_the_book_gives_the_remedy_in_place_of_the_link(book, pages_without_data):
    boxes = everywhere(pages_without_data, ".assignment")
    assert {box["data-assignment"] for box in boxes} == set(book.assignment_names())
    for box in boxes:
        needs_data = box["data-assignment"] == "04-chicago"
        assert (box.a is None, "linreg data" in box.text) == (needs_data, needs_data)
    assert not (book.html_without_data / "downloads/04-chicago.zip").exists()
    text = pages_without_data["book/08-case-studies"].article.text
    assert "quoted" in text and "41.46" in text


@pytest.mark.skipif(not HAS_DATA, reason=NEEDS_DATA)
def test_once_the_data_arrives_a_rebuild_uses_it(book, pages, pages_without_data):
    name = "book/08-case-studies"
    assert len(pages[name].select("img")) > len(pages_without_data[name].select("img"))
    assert all(box.a for box in everywhere(pages, ".assignment"))
    assert "data/chicago.csv" in zipfile.ZipFile(book.html / "downloads/04-chicago.zip").namelist()


def test_a_download_holds_the_notebook_in_exercises(book):
    downloads = sorted(book.html.glob("downloads/*.zip"))
    assert len(downloads) >= 4
    for path in downloads:
        packed = zipfile.ZipFile(path).read(f"{path.stem}.ipynb")
        assert packed == book.released_notebook(path.stem).read_bytes()
