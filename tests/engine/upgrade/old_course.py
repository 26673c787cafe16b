"""Course folders that version 1.0.0 really made, and an instructor's edits to them."""

import contextlib
import json
import shutil

import nbformat

from autograder.base.course import Course
from tests.engine.grading.students import Paper
from tests.released import old_linreg

FIRST, SECOND = "01-linear-model", "02-least-squares"


def made_by(release, root):
    old_linreg(release, root.parent, "init", root)
    return Course(root.resolve())


def keep_only(course, *names):
    for folder in (*course.root.glob("solutions/*"), *course.root.glob("exercises/*")):
        if folder.name not in names:
            shutil.rmtree(folder)


def copy_of(course, root):
    return Course(shutil.copytree(course.root, root).resolve())


def replace_in(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))


def append_to(path, text):
    path.write_text(path.read_text() + text)


@contextlib.contextmanager
def editing(course, name):
    """The source notebook as a Paper. It is saved afterwards."""
    path = course.source_notebook(name)
    paper = Paper(nbformat.read(path, 4))
    yield paper
    nbformat.write(nbformat.from_dict(paper.notebook), path)


def copy_assignment(course, name, copy):
    course.source_notebook(copy).parent.mkdir()
    shutil.copy(course.source_notebook(name), course.source_notebook(copy))


def drop_question(paper, name):
    return paper.delete(*(cell.id for cell in paper.cells if cell.id.partition("-")[0] == name))


def use_plain_assert(paper, name, old, new, test):
    """Changes what a function returns, as the guide of version 1.0.0 advised."""
    source = paper.cell(name)["source"]
    assert old in source
    paper.write(name, source.replace(old, new)).write(f"{name}-visible", test)
    return paper.delete(f"{name}-unseen", f"{name}-edges")


def solved(course, name):
    """The notebook as it was last released, with the solutions as a student's answers."""
    paper = Paper(json.loads(course.released_notebook(name).read_bytes()))
    for cell in nbformat.read(course.source_notebook(name), 4).cells:
        if cell.cell_type == "code" and cell.metadata.get("nbgrader", {}).get("solution"):
            lines = cell.source.splitlines()
            paper.write(cell.id, "\n".join(line for line in lines if "SOLUTION" not in line))
    return paper
