"""Hand-ins for the tiny assignment, as students make and mangle them."""

import copy
import json

from autograder.release.assignment import load_assignment

DOUBLE = "def double(x):\n    return x + x"
WRONG_DOUBLE = "def double(x):\n    return 3 * x"
TOTAL = "def total(x):\n    return sum(x)"


class Paper:
    """A student's copy of the notebook. Each change returns it, so that changes chain."""

    def __init__(self, released):
        self.notebook = copy.deepcopy(released)
        self.cells = self.notebook["cells"]

    @classmethod
    def blank(cls, course, name="tiny"):
        return cls(load_assignment(course, name).released)

    def right(self):
        return self.write("double", DOUBLE).write("total", TOTAL)

    def index(self, name):
        return [cell.get("id") for cell in self.cells].index(name)

    def cell(self, name):
        return self.cells[self.index(name)]

    def write(self, name, source):
        self.cell(name)["source"] = source
        return self

    def append_to(self, name, source):
        return self.write(name, f"{self.cell(name)['source']}\n{source}")

    def add(self, source, after=None, cell_type="code"):
        cell = {"cell_type": cell_type, "metadata": {}, "source": source}
        cell |= {"outputs": [], "execution_count": None} if cell_type == "code" else {}
        self.cells.insert(self.index(after) + 1 if after else len(self.cells), cell)
        return self

    def add_above(self, name, source):
        self.add(source).cells.insert(self.index(name), self.cells.pop())
        return self

    def paste(self, name, source=None):
        """A second copy of a cell, just below it."""
        twin = copy.deepcopy(self.cell(name)) | {"id": f"{name}-copy"}
        self.cells.insert(self.index(name) + 1, twin | ({"source": source} if source else {}))
        return self

    def delete(self, *names):
        for name in names:
            self.cells.pop(self.index(name))
        return self

    def move(self, name, to):
        self.cells.insert(to, self.cells.pop(self.index(name)))
        return self

    def change(self, name, **fields):
        self.cell(name).update(fields)
        return self

    def each(self, change):
        for cell in self.cells:
            change(cell)
        return self

    def without_metadata(self):
        return self.each(lambda cell: cell.update(metadata={}))

    def without_ids(self):
        return self.each(lambda cell: cell.pop("id", None))

    def having(self, **fields):
        self.notebook.update(fields)
        return self

    def encoded(self):
        return json.dumps(self.notebook).encode()


def hand_in(course, student, files, name="tiny"):
    """`files` is a Paper, or a mapping of file names to Papers or bytes."""
    files = {f"{name}.ipynb": files} if isinstance(files, Paper) else files
    course.submitted(student, name).mkdir(parents=True, exist_ok=True)
    for file_name, content in files.items():
        path = course.submitted(student, name) / file_name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encoded() if isinstance(content, Paper) else content)


def everything_shown_to(course, student, name="tiny"):
    paths = [course.feedback_page(student, name), course.autograded_notebook(student, name)]
    return "\n".join(path.read_text() for path in paths if path.exists())
