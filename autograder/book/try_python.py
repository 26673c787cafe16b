"""The `{try-python}` directive: code that the reader edits, runs and has checked in the page."""

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from autograder.book.elements import element, label


class TryPython(SphinxDirective):
    required_arguments = 1
    has_content = True

    def run(self) -> list[nodes.Node]:
        content = self.parse_content_to_nodes()
        task, blocks = content[:-3], content[-3:]
        if not task or not all(isinstance(block, nodes.literal_block) for block in blocks):
            raise self.error("Give the task, then three code blocks: starter, solution, check.")
        starter, solution, check = blocks
        # The reader's draft is saved under this id, so it must be unique on the page.
        name = self.arguments[0]
        used = self.env.temp_data.setdefault("try-python", set())
        if name in used:
            raise self.error(f"This page already has a try-python called {name!r}.")
        used.add(name)
        hidden_check = element("template", "check", nodes.Text(check.astext()))
        hidden_check["support_smartquotes"] = False  # curly quotation marks are not Python
        summary = element("summary", "", nodes.Text("Solution"))
        return [
            element(
                "div",
                "try-python box",
                label("Your turn"),
                *task,
                element("div", "starter", starter),
                element("details", "fold", summary, solution),
                hidden_check,
                data_exercise=name,
            )
        ]
