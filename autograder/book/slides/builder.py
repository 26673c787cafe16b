"""Sphinx's HTML builder, which also writes the decks."""

from pathlib import PurePosixPath
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.config import Config

from autograder.base.chapters import read_chapters
from autograder.base.course_details import read_details
from autograder.book.elements import element
from autograder.book.slides import directives, layout, values
from autograder.book.slides.sources import FOLDER, SOURCES, decks, is_deck


def setup(app: Sphinx) -> None:
    app.add_builder(BookBuilder, override=True)
    app.add_role("eval", values.Eval(), override=True)
    app.add_directive("slide-values", values.SlideValues)
    app.add_directive("notes", directives.Notes)
    app.add_directive("from-book", directives.FromBook)
    app.add_directive("incremental", directives.Incremental)
    app.add_directive("columns", directives.SideBySide)
    app.add_directive("derivation", directives.Derivation)
    app.connect("config-inited", _include_decks, priority=960)  # after the pages are listed
    app.connect("env-get-outdated", values.chapters_to_rerun)
    app.connect("source-read", values.ask_chapter, priority=900)
    app.connect("doctree-read", _allow_outside_contents)
    app.connect("html-page-context", _choose_template)


class BookBuilder(StandaloneHTMLBuilder):
    def prepare_writing(self, docnames: set[str]) -> None:
        super().prepare_writing(docnames)
        self.decks = decks(self.srcdir, self.config)
        self.doctrees: dict[str, nodes.document] = {}

    def get_target_uri(self, docname: str, typ: str | None = None) -> str:
        return super().get_target_uri(_published_name(docname), typ)

    def get_outfilename(self, pagename: str) -> str:
        return super().get_outfilename(_published_name(pagename))

    def write_doc(self, docname: str, doctree: nodes.document) -> None:
        if docname in self.decks or is_deck(docname):
            self.doctrees[docname] = doctree.deepcopy()  # writing changes the original
        if not is_deck(docname):
            super().write_doc(docname, doctree)

    def finish(self) -> None:
        numbers = {chapter.page: chapter.number for chapter in read_chapters(self.srcdir)}
        for chapter, deck in self.decks.items():
            self._write_deck(deck, chapter, numbers.get(chapter))
        super().finish()

    def _write_deck(self, deck: str, chapter: str, number: int | None) -> None:
        details = read_details(self.srcdir)
        course = f"{details.title} · Chapter {number}" if number else details.title
        opening = [
            element("p", "course", nodes.Text(course)),
            element("h1", "", *self.env.titles[chapter].deepcopy().children),
            element("p", "byline", nodes.Text(details.byline)),
        ]
        doctree, address = self.doctrees[deck], self.get_relative_uri(deck, chapter)
        values.fill_in(doctree, self.env, chapter)
        layout.arrange(doctree, opening, self.doctrees[chapter], address)
        # A theorem or an exercise keeps the number that it has in the chapter.
        self.env.toc_fignumbers[deck] = self.env.toc_fignumbers.get(chapter, {})
        super().write_doc(deck, doctree)


def _published_name(page: str) -> str:
    return f"{FOLDER}/{PurePosixPath(page).name}" if is_deck(page) else page


def _include_decks(app: Sphinx, config: Config) -> None:
    # Every deck and not only those that exist: a change to this setting reruns the whole book.
    config.include_patterns += [
        f"{SOURCES}/{PurePosixPath(page).name}"
        for page in config.include_patterns
        if page.endswith(".md")
    ]


def _allow_outside_contents(app: Sphinx, doctree: nodes.document) -> None:
    if is_deck(app.env.docname):
        app.env.metadata[app.env.docname]["orphan"] = True


def _choose_template(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> str | None:
    deck_of = decks(app.srcdir, app.config)
    context["deck"] = deck_of.get(page)
    if not is_deck(page):
        return None
    (context["chapter"],) = (chapter for chapter in deck_of if deck_of[chapter] == page)
    context["title"] = app.env.titles[context["chapter"]].astext()
    return "slides.html"
