"""The Sphinx extension that `_config.yml` loads: what happens at each step of a build."""

import shutil
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util.typing import ExtensionMetadata

from autograder.base.course_details import read_details
from autograder.book import (
    assets,
    dependencies,
    downloads,
    elements,
    finishing,
    front_page,
    kernel,
    maths,
    practice,
    source,
)
from autograder.book.chapter_notebook import ChapterNotebook, offer_notebook
from autograder.book.interactive import Interactive
from autograder.book.proof import Proof
from autograder.book.quiz import Quiz
from autograder.book.references import ChapterReferences
from autograder.book.search import SearchIndex
from autograder.book.slides import builder as slides
from autograder.book.try_python import TryPython, add_checks

# The styles in book/styles/ take the place of these.
REPLACED_STYLES = tuple(f"_static/{name}." for name in ("pygments", "mystnb", "proof", "exercise"))
REWRITTEN_FOLDERS = ["book", "slides", "reports", "_images", "_static/book", downloads.FOLDER]


def setup(app: Sphinx) -> ExtensionMetadata:
    app.keep_going = True  # list every warning, then fail, with or without the -W option

    # Jupyter Book always sets this, for an extension that we leave out.
    app.add_config_value("comments_config", {}, "")
    app.add_config_value("link_pdf", False, "html")  # set by `linreg build --pdf`
    app.add_html_theme("linreg", str(Path(__file__).with_name("theme")))
    app.add_html_math_renderer("katex", (maths.visit_inline, None), (maths.visit_display, None))

    app.add_directive("quiz", Quiz)
    app.add_directive("try-python", TryPython)
    app.add_directive("interactive", Interactive)
    app.add_directive("assignment", downloads.AssignmentLink)
    app.add_directive("chapter-notebook", ChapterNotebook)
    app.add_directive("chapter-table", front_page.ChapterTable)
    app.add_directive("study-plan", front_page.StudyPlan)
    app.add_role("first-chapter", front_page.FirstChapter())
    app.add_post_transform(ChapterReferences)
    app.setup_extension("sphinx_proof")
    app.add_directive_to_domain("prf", "proof", Proof, override=True)
    for node in (elements.HtmlElement, elements.HtmlTextElement):
        app.add_node(node, html=(elements.visit, elements.depart))

    slides.setup(app)

    search_index = SearchIndex()
    app.connect("config-inited", kernel.choose)
    app.connect("config-inited", _name_the_course)
    app.connect("config-inited", _configure, priority=950)  # after _toc.yml is read
    app.connect("builder-inited", _clear_previous_output)
    app.connect("builder-inited", _turn_off_sphinx_search)
    app.connect("builder-inited", assets.publish)
    app.connect("builder-inited", dependencies.copy_downloads)
    app.connect("env-before-read-docs", dependencies.reread_after_warning)
    app.connect("env-before-read-docs", kernel.cache_fonts)
    app.connect("source-read", dependencies.note)  # first: `prepare` removes `% if data` lines
    app.connect("source-read", source.prepare)
    app.connect("env-updated", _every_page)
    app.connect("doctree-resolved", search_index.add_page)
    app.connect("doctree-resolved", downloads.offer)
    app.connect("doctree-resolved", offer_notebook)
    app.connect("doctree-resolved", add_checks)
    app.connect("doctree-resolved", practice.offer)
    app.connect("doctree-resolved", finishing.finish)
    app.connect("build-finished", search_index.write)
    # Raise env_version to make Sphinx discard the pages that an older release has cached.
    return {"env_version": 2, "parallel_read_safe": False, "parallel_write_safe": False}


def _name_the_course(app: Sphinx, config: Config) -> None:
    details = read_details(app.srcdir)
    config.html_title = details.title
    config.html_context = {**config.html_context, "course": details}
    # The theme does not use Sphinx's copies, and a change to either would rerun every chapter.
    config.author = config.copyright = ""


def _configure(app: Sphinx, config: Config) -> None:
    # By default, Jupyter Book runs and publishes every notebook in the course folder.
    contents = config.external_site_map
    listed = [page + suffix for page in contents for suffix in ("", ".md", ".ipynb")]
    config.include_patterns = sorted([*listed, *contents.globs()])
    for_templates = {"replaced_styles": REPLACED_STYLES, "link_pdf": config.link_pdf}
    config.html_context = {**config.html_context, **for_templates}
    config.html_additional_pages = {**config.html_additional_pages, "search": "search.html"}


def _clear_previous_output(app: Sphinx) -> None:
    """So that a page, download or PDF that has been withdrawn is not still published."""
    for folder in REWRITTEN_FOLDERS:
        shutil.rmtree(app.outdir / folder, ignore_errors=True)
    (app.outdir / "book.pdf").unlink(missing_ok=True)


def _turn_off_sphinx_search(app: Sphinx) -> None:
    vars(app.builder)["search"] = False


def _every_page(app: Sphinx, env: BuildEnvironment) -> set[str]:
    """Write every page, even if unchanged, so that each is indexed and its links are checked."""
    return env.found_docs
