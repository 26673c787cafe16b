"""The `{interactive}` directive: a container for a figure's script, and a still picture of it."""

import importlib
import io
import sys

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from autograder.base.files import write_whole
from autograder.book.elements import element, label


class Interactive(SphinxDirective):
    required_arguments = 1
    has_content = True

    def run(self) -> list[nodes.Node]:
        self.assert_has_content()
        name = self.arguments[0]
        if not (self.env.srcdir / f"book/scripts/interactive/{name}.js").is_file():
            raise self.error(f"book/scripts/interactive/{name}.js is missing.")
        still = self._still(name)
        description = element("p", "still-caption", nodes.Text(still["alt"]), aria_hidden="true")
        return [
            element(
                "figure",
                "interactive box",
                label("Explore"),
                element("div", "interactive-stage"),
                element("div", "interactive-still", still, description),
                element("figcaption", "", *self.parse_content_to_nodes()),
                data_figure=name,
            )
        ]

    def _still(self, name: str) -> nodes.image:
        if (book := str(self.env.srcdir / "book")) not in sys.path:
            sys.path.insert(0, book)
        try:
            figure, alt = importlib.import_module("figures.stills").still(name)
        except Exception as error:  # the author's code: report it at this line of the page
            raise self.error(f"figures.stills.still({name!r}) failed: {error!r}") from error
        picture = io.BytesIO()
        figure.savefig(picture, format="svg", bbox_inches="tight", metadata={"Date": None})
        importlib.import_module("matplotlib.pyplot").close(figure)
        # One file for each page: rewriting a shared one would make the other pages out of date.
        path = self.env.doctreedir / "stills" / self.env.docname / f"{name}.svg"
        write_whole(path, picture.getvalue())
        # To Sphinx, a path that starts with two slashes is one outside the source folder.
        return nodes.image(uri=f"/{path.as_posix()}", alt=alt, loading="lazy")
