"""The outputs that a generated student would have saved with the notebook."""

import json
import tempfile
from pathlib import Path

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbformat.v4 import new_output

from autograder.base.course import Course
from autograder.base.files import write_whole
from autograder.base.records import Assignment, Notebook
from autograder.commands.trial import try_notebooks
from autograder.execution.engine import Engine
from autograder.release import handout
from autograder.release.gate import solved, without_hidden_tests


class OwnKernel(AsyncKernelManager):
    """Runs this Python, whatever else the user has registered as `python3`."""

    def __init__(self, **options: object) -> None:
        specs = KernelSpecManager(kernel_dirs=[])
        super().__init__(kernel_spec_manager=specs, transport_encryption="auto", **options)


def run_solution(assignment: Assignment) -> Notebook:
    """The solved notebook after "Run All" in a real kernel, plots included."""
    notebook = nbformat.from_dict(solved(assignment))
    with tempfile.TemporaryDirectory() as folder:
        for name, content in handout.data_files(assignment.folder, assignment.released).items():
            write_whole(Path(folder, name), content)
        client = NotebookClient(
            notebook,
            kernel_name="python3",
            kernel_manager_class=OwnKernel,
            allow_errors=True,
            record_timing=False,
        )
        client.execute(cwd=folder)
    plain: Notebook = json.loads(json.dumps(notebook))
    return plain


def failure_outputs(
    course: Course, assignment: Assignment, slips: list[tuple[str, str]]
) -> dict[tuple[str, str], dict[str, list[Notebook]]]:
    """For each (answer cell, source), the error that each visible test shows for it, if any."""
    places = {cell.name: index for index, cell in enumerate(assignment.cells)}
    notebooks = [solved(assignment) for _ in slips]
    for notebook, (name, source) in zip(notebooks, slips, strict=True):
        notebook["cells"][places[name]]["source"] = source
    seen = without_hidden_tests(assignment)
    with Engine() as engine:
        tried = try_notebooks(engine, course, seen, notebooks)
    return {
        slip: {
            verdict.question: [_error(verdict.message)] for verdict in verdicts if verdict.message
        }
        for slip, verdicts in zip(slips, tried, strict=True)
    }


def _error(message: str) -> Notebook:
    return dict(new_output("error", ename="CheckFailed", evalue=message, traceback=[message]))
