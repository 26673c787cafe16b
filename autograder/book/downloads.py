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
from autograder.release.one_file import one_file

FOLDER = "downloads"
WAYS_TO_OPEN = (
    "With nothing to install: go to colab.research.google.com, and choose File > Upload notebook.",
    "On your course's JupyterHub: drag the file into the list of files, and double-click it.",
    "On your own computer: run `jupyter lab` in the file's folder, and double-click the file. "
    "The book's front page says how to install Jupyter.",
)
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
        files = handout.released_files(course, name)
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

    def link(file: str, content: bytes, classes: str, text: str) -> nodes.Node:
        write_whole(app.outdir / FOLDER / file, content)
        address = relative_uri(app.builder.get_target_uri(page), f"{FOLDER}/{file}")
        return element("a", classes, nodes.Text(text), href=address, download="")

    archive, notebook_name = f"{name}.zip", course.released_notebook(name).name
    notebook = one_file(files, notebook_name)
    if notebook is None:
        button = link(archive, handout.zipped(files), "button primary", f"Download {archive}")
        advice = f"Unzip it into a new folder, and open {notebook_name} there."
        return [element("p", "", button), nodes.paragraph(text=advice)]
    button = link(f"{name}.ipynb", notebook, "button primary", f"Download {name}.ipynb")
    as_zip = link(archive, handout.zipped(files), "", "The same as separate files, in a zip")
    return [
        element("p", "", button),
        nodes.paragraph(text="This one file holds its checks and its data. To open it:"),
        nodes.bullet_list("", *map(_way_to_open, WAYS_TO_OPEN)),
        element("p", "", as_zip),
    ]


def _way_to_open(text: str) -> nodes.list_item:
    place, _, steps = text.partition(":")
    parts = [
        nodes.literal(text=part) if number % 2 else nodes.Text(part)
        for number, part in enumerate(steps.split("`"))
    ]
    return nodes.list_item("", nodes.paragraph("", "", nodes.strong(text=f"{place}:"), *parts))
