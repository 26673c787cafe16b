"""The outputs that a generated student would have saved with the notebook."""

import json
import tempfile
from dataclasses import replace
from pathlib import Path

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbformat.v4 import new_output

from autograder.base.files import write_whole
from autograder.base.records import Assignment, CellKind, Notebook
from autograder.checks.judging import captured_output
from autograder.demo.wrong_answers import WrongAnswer
from autograder.release import handout
from autograder.release.gate import solved
from autograder.tasks.lending import LENDER
from autograder.tasks.loading import running_in
from autograder.tasks.solution import Solution


class OwnKernel(AsyncKernelManager):
    """Runs this Python, whatever else the user has registered as `python3`."""

    def __init__(self, **options: object) -> None:
        specs = KernelSpecManager(kernel_dirs=[])
        super().__init__(kernel_spec_manager=specs, transport_encryption="auto", **options)


def run_solution(assignment: Assignment) -> Notebook:
    """The solved notebook after "Run All" in a real kernel, plots included."""
    notebook = nbformat.from_dict(solved(assignment))
    with tempfile.TemporaryDirectory() as folder:
        for name, content in handout.data_files(assignment.path, assignment.released).items():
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


def failure_outputs(assignment: Assignment, wrong: WrongAnswer) -> dict[str, list[Notebook]]:
    """The error that each visible test would show, if any, with this one answer in the notebook."""
    cells = [
        replace(c, source=wrong.source) if c.name == wrong.cell else c for c in assignment.cells
    ]
    outputs = {}
    with running_in(assignment.folder), captured_output(shown=False):
        namespace = Solution(cells, assignment.folder).namespace
        namespace[LENDER] = None  # a student's own kernel is lent nothing
        for test in (cell for cell in cells if cell.kind is CellKind.TEST):
            try:
                exec(test.released, namespace)
            except Exception as error:
                text = str(error)
                shown = new_output(
                    "error", ename=type(error).__name__, evalue=text, traceback=[text]
                )
                outputs[test.name] = [dict(shown)]
    return outputs
