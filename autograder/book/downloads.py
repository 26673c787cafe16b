"""The `{assignment}` directive, and the downloads that it links to."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective
from sphinx.util.osutil import relative_uri

from autograder.base.course import Course
from autograder.base.errors import CourseError
from autograder.base.files import write_whole
from autograder.book.elements import element, label
from autograder.datasets import MissingData
from autograder.release import handout

FOLDER = "downloads"
logger = logging.getLogger(__name__)


class PendingDownload(nodes.General, nodes.Element):
    """Replaced when the page is written, so that a change to open_assignments reruns no code."""


class AssignmentLink(SphinxDirective):
    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        node = PendingDownload(assignment=self.arguments[0])
        self.set_source_info(node)
        return [node]


def offer(app: Sphinx, doctree: nodes.document, page: str) -> None:
    for node in list(doctree.findall(PendingDownload)):
        name = node["assignment"]
        try:
            body = _offer(app, name, page)
        except CourseError as error:
            logger.warning("%s", error, location=node)
            body = []
        box = element("div", "assignment box", label("Notebook"), *body, data_assignment=name)
        node.replace_self(box)


def _offer(app: Sphinx, name: str, page: str) -> list[nodes.Node]:
    course = Course(app.srcdir)
    known = course.assignment_names()
    opened = known if course.settings.open_assignments is None else course.settings.open_assignments
    if unknown := sorted({name, *opened} - set(known)):
        raise CourseError(
            f"There is no assignment {unknown[0]!r}. Here, and in open_assignments of "
            f"course.toml, use one of: {', '.join(known)}."
        )
    title = nodes.strong(text=name)
    if name not in opened:
        return [nodes.paragraph("", "", title, nodes.Text(" is not open yet."))]
    try:
        write_whole(app.outdir / FOLDER / f"{name}.zip", handout.pack(course, name))
    except MissingData:
        # The error's message is not shown, because it has a path on the instructor's machine.
        remedy = [
            nodes.Text(" needs data that this copy of the book was built without. To get it, run "),
            nodes.literal(text="linreg data"),
            nodes.Text(" in the course folder, then "),
            nodes.literal(text="linreg build"),
            nodes.Text("."),
        ]
        return [nodes.paragraph("", "", title, *remedy)]
    address = relative_uri(app.builder.get_target_uri(page), f"{FOLDER}/{name}.zip")
    link = element(
        "a", "button primary", nodes.Text(f"Download {name}.zip"), href=address, download=""
    )
    advice = f"Unzip it and open {name}.ipynb. The notebook says how to work and what to hand in."
    return [element("p", "", link), nodes.paragraph(text=advice)]
