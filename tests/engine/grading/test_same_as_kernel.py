"""Notebooks made of random habits get the verdicts that they get in a real Jupyter kernel."""

import random
import shutil
import zipfile

import pytest
from jupyter_client.manager import run_kernel

from autograder.commands.trial import grading_config
from autograder.execution.engine import Engine
from autograder.release.assignment import load_assignment
from autograder.submissions.notebook_choice import choose_work
from tests.commands import linreg
from tests.engine.grading import habits
from tests.engine.grading.students import hand_in
from tests.notebooks import task_course

# Starting a kernel takes seconds, so one runs a batch. This undoes what a notebook leaves behind.
NEW_NOTEBOOK = """
import importlib, os, sys
for name, module in list(sys.modules.items()):
    if name.startswith({answers}):
        del sys.modules[name]
os.chdir({folder!r})
sys.path_importer_cache.clear()
get_ipython().reset()
get_ipython().displayhook._ = get_ipython().displayhook.__ = get_ipython().displayhook.___ = ""
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = task_course(tmp_path_factory.mktemp("course"), habits.source_cells())
    linreg(course, "release", "tiny")
    return course


def passed_in_kernel(kernel, paper, folder):
    """The checks that pass where they stand, or when they are run again at the end."""

    def runs(source):
        outputs = []  # the checks make every reply "ok", so that Run All goes on
        kernel.execute_interactive(
            source, allow_stdin=False, stop_on_error=False, output_hook=outputs.append, timeout=120
        )
        return all(output["msg_type"] != "error" for output in outputs)

    assert runs(NEW_NOTEBOOK.format(answers=tuple(habits.EXPRESSIONS), folder=str(folder)))
    cells = [cell for cell in paper.cells if cell["cell_type"] == "code"]
    checks = [cell for cell in cells if cell.get("id", "").endswith("-visible")]
    return {cell.get("id") for cell in cells + checks if runs(cell["source"]) and cell in checks}


def compare(course, folder, seeds):
    assignment = load_assignment(course, "tiny")
    [archive] = course.root.rglob("tiny*.zip")
    zipfile.ZipFile(archive).extractall(folder / "unzipped")
    download = next((folder / "unzipped").rglob("tiny.ipynb")).parent
    expected, stories, works = {}, {}, []
    with run_kernel(cwd=str(download)) as kernel:
        for seed in seeds:
            paper, files, stories[seed] = habits.random_hand_in(
                assignment.released, random.Random(seed)
            )
            hand_in(course, f"s{seed}", {"tiny.ipynb": paper, **files})
            handed = course.submitted(f"s{seed}", "tiny")
            works.append((seed, choose_work(assignment, handed, 1)))
            own_folder = shutil.copytree(download, folder / str(seed))
            shutil.copytree(handed, own_folder, dirs_exist_ok=True)
            expected[seed] = passed_in_kernel(kernel, paper, own_folder)
    differences = []
    with Engine() as engine:
        for seed, _, run in engine.run(grading_config(course, assignment, True), works, 2):
            visible = [verdict for verdict in run.verdicts if verdict.question.endswith("-visible")]
            passed = {v.question for v in visible if v.points and not v.lending}
            if passed != expected[seed] or run.fault or run.doubts:
                differences.append((seed, stories[seed], expected[seed], visible, run.doubts))
    assert not differences, "\n\n".join(map(str, differences))
    counts = [len(passed) for passed in expected.values()]
    assert min(counts) < max(counts), "the kernel gave every notebook the same verdicts"


def test_a_few(course, tmp_path):
    compare(course, tmp_path, range(10))


@pytest.mark.long
@pytest.mark.parametrize("first", range(10, 510, 50))
def test_many(course, tmp_path, first):
    compare(course, tmp_path, range(first, first + 50))
