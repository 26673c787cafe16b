"""The steps of `nbgrader generate_assignment`, as the course's `nbgrader_config.py` sets them."""

import contextlib
import copy
from pathlib import Path
from typing import Any

import nbformat
from nbgrader import preprocessors
from nbgrader.converters import GenerateAssignment
from nbgrader.nbgraderformat import MetadataValidator
from traitlets.utils.importstring import import_item

from autograder.base.course import Course
from autograder.base.errors import CourseError
from autograder.base.nbgrader_settings import NbgraderSettings

# The first two would use the gradebook or a kernel. The others are done separately, below.
LEFT_OUT = (
    preprocessors.SaveCells,
    preprocessors.InstantiateTests,
    preprocessors.CheckCellMetadata,
    preprocessors.IncludeHeaderFooter,
)


class Generation:
    def __init__(self, course: Course) -> None:
        self.root = course.root
        settings = NbgraderSettings.of(course)
        self.ignored = tuple(settings.directory.ignore)
        config = copy.deepcopy(settings.config)
        for hook in ("pre_convert_hook", "post_convert_hook"):  # nbgrader would import them
            config.GenerateAssignment.pop(hook, None)
        try:
            self._converter = GenerateAssignment(coursedir=settings.directory, config=config)
            kinds = [
                import_item(k) if isinstance(k, str) else k for k in self._converter.preprocessors
            ]
            self._steps = [self._step(kind) for kind in kinds if not issubclass(kind, LEFT_OUT)]
        except Exception as error:
            raise self._config_error(error) from None

    def _step(self, kind: type) -> Any:
        return kind(parent=self._converter)

    def _config_error(self, error: Exception) -> CourseError:
        cause = f"{type(error).__name__}: {error}"
        return CourseError(f"{self.root / 'nbgrader_config.py'} failed with {cause}. Mend it.")

    def markers(self) -> dict[str, tuple[str, str]]:
        """The texts that open and close each kind of region."""
        solution = self._step(preprocessors.ClearSolutions)
        tests = self._step(preprocessors.ClearHiddenTests)
        scheme = self._step(preprocessors.ClearMarkScheme)
        return {
            "SOLUTION": (solution.begin_solution_delimeter, solution.end_solution_delimeter),
            "HIDDEN TESTS": (tests.begin_test_delimeter, tests.end_test_delimeter),
            "MARK SCHEME": (scheme.begin_mark_scheme_delimeter, scheme.end_mark_scheme_delimeter),
        }

    def add_header_and_footer(self, notebook: nbformat.NotebookNode) -> int:
        """Returns the number of cells that now come before the notebook's own."""
        own = list(map(id, notebook.cells))
        try:
            with contextlib.chdir(self.root):
                self._step(preprocessors.IncludeHeaderFooter)(notebook, {})
        except (OSError, ValueError, nbformat.ValidationError) as error:
            raise self._config_error(error) from None
        for number, cell in enumerate(notebook.cells, 1):
            if id(cell) not in own:
                cell.pop("id", None)  # it may repeat one of the notebook's
                cell.update({"id": f"included-{number}"} if notebook.nbformat_minor >= 5 else {})
        return [id(cell) in own for cell in notebook.cells].index(True) if own else 0

    def students_version(self, source: nbformat.NotebookNode, path: Path) -> nbformat.NotebookNode:
        released = copy.deepcopy(source)
        resources = {"language": "python", "nbgrader": {"assignment": path.parent.name}}
        for step in self._steps:
            step.preprocess_cell = _naming_the_cell(step.preprocess_cell, path)
            try:
                released, resources = step(released, resources)
            except ValueError as error:  # such as a code stub for other languages only
                raise self._config_error(error) from None
            finally:
                del step.preprocess_cell
        if len(released.cells) != len(source.cells):
            raise self._config_error(ValueError("a preprocessor adds or removes cells"))
        return released


def validate_metadata(notebook: nbformat.NotebookNode, path: Path) -> None:
    validator = MetadataValidator()
    validate = _naming_the_cell(lambda cell, *_: validator.validate_cell(cell), path)
    for index, cell in enumerate(notebook.cells):
        validate(cell, {}, index)


def _naming_the_cell(preprocess_cell: Any, path: Path) -> Any:
    """nbgrader's errors do not say which cell they are about."""

    def preprocess(cell: nbformat.NotebookNode, resources: Any, index: int) -> Any:
        try:
            return preprocess_cell(cell, resources, index)
        except (RuntimeError, nbformat.ValidationError) as error:
            name = cell.metadata.get("nbgrader", {}).get("grade_id", "no grade_id")
            cause = str(error).partition("\n")[0].rstrip(".")
            raise CourseError(
                f"{path}, cell {index + 1} ({name}): {cause}. "
                "Mend its markers or its nbgrader settings."
            ) from None

    return preprocess
