"""The `{try-python}` directive: code that the reader edits, runs and has checked in the page."""

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

from autograder.base.errors import CourseError
from autograder.book.elements import element, label
from autograder.book.page_tasks import check_source

logger = logging.getLogger(__name__)


class PendingCheck(nodes.General, nodes.Element):
    """Replaced when the page is written, so that a change to a task reruns no chapter."""


class TryPython(SphinxDirective):
    required_arguments = 1
    has_content = True
    option_spec = {"task": directives.unchanged_required, "without": directives.unchanged_required}

    def run(self) -> list[nodes.Node]:
        content = self.parse_content_to_nodes()
        wanted = 2 if "task" in self.options else 3
        question, blocks = content[:-wanted], content[-wanted:]
        if not question or not all(isinstance(block, nodes.literal_block) for block in blocks):
            raise self.error(
                "Give the question, then three code blocks: starter, solution, check. "
                "With the option `:task:`, leave out the check."
            )
        if "without" in self.options and "task" not in self.options:
            raise self.error("The option `:without:` works only beside `:task:`.")
        starter, solution, *written = blocks
        # The reader's draft is saved under this id, so it must be unique on the page.
        name = self.arguments[0]
        used = self.env.temp_data.setdefault("try-python", set())
        if name in used:
            raise self.error(f"This page already has a try-python called {name!r}.")
        used.add(name)
        check = _template(written[0].astext()) if written else self._pending(solution.astext())
        summary = element("summary", "", nodes.Text("Solution"))
        return [
            element(
                "div",
                "try-python box",
                label("Your turn"),
                *question,
                element("div", "starter", starter),
                element("details", "fold", summary, solution),
                check,
                data_exercise=name,
            )
        ]

    def _pending(self, solution: str) -> PendingCheck:
        without = self.options.get("without", "").replace(",", " ").split()
        node = PendingCheck(task=self.options["task"], solution=solution, without=without)
        self.set_source_info(node)
        return node


def add_checks(app: Sphinx, doctree: nodes.document, page: str) -> None:
    for node in list(doctree.findall(PendingCheck)):
        try:
            source = check_source(app.srcdir, node["task"], node["solution"], node["without"])
        except CourseError as error:
            logger.warning("%s", error, location=node)
            source = "assert False, 'This check could not be built.'"
        node.replace_self(_template(source))


def _template(check: str) -> nodes.Element:
    hidden = element("template", "check", nodes.Text(check))
    hidden["support_smartquotes"] = False  # curly quotation marks are not Python
    return hidden
