"""A course folder, and where each thing is kept in it."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from autograder.base.errors import CourseError
from autograder.base.settings import Settings, read_settings


@dataclass(frozen=True)
class Course:
    root: Path

    @staticmethod
    def is_at(folder: Path) -> bool:
        return (folder / "nbgrader_config.py").is_file() and (folder / "solutions").is_dir()

    @classmethod
    def around(cls, folder: Path) -> Course:
        """The course folder that is `folder`, or that holds it."""
        folder = folder.resolve()
        for candidate in (folder, *folder.parents):
            if cls.is_at(candidate):
                return cls(candidate)
        raise CourseError(
            f"{folder} is not a course folder: it lacks solutions/ or nbgrader_config.py. "
            "Change to your course folder, or make one with `linreg init DIR`."
        )

    @cached_property
    def settings(self) -> Settings:
        return read_settings(self.root / "course.toml")

    def assignment_names(self) -> list[str]:
        folders = (self.root / "solutions").glob("[!._]*/")
        return sorted(folder.name for folder in folders if any(folder.glob("*.ipynb")))

    def notebooks_in(self, assignment: str) -> list[Path]:
        return sorted((self.root / "solutions" / assignment).glob("[!.]*.ipynb"))

    def notebook_name(self, assignment: str) -> str:
        """The name of the assignment's only notebook, or else the assignment's own."""
        if (self.root / "solutions" / assignment / f"{assignment}.ipynb").exists():
            return assignment
        found = self.notebooks_in(assignment)
        return found[0].stem if len(found) == 1 else assignment

    def source_notebook(self, assignment: str) -> Path:
        return self.root / "solutions" / assignment / f"{self.notebook_name(assignment)}.ipynb"

    def released_notebook(self, assignment: str) -> Path:
        return self.root / "exercises" / assignment / f"{self.notebook_name(assignment)}.ipynb"

    def download(self, assignment: str) -> Path:
        return self.root / "downloads" / f"{assignment}.zip"

    def notebook_download(self, assignment: str) -> Path:
        """The download as one notebook, which needs no other file."""
        return self.download(assignment).with_suffix(".ipynb")

    def submitted(self, student: str, assignment: str) -> Path:
        return self.root / "submitted" / student / assignment

    def autograded_notebook(self, student: str, assignment: str) -> Path:
        name = self.notebook_name(assignment)
        return self.root / "autograded" / student / assignment / f"{name}.ipynb"

    def feedback_page(self, student: str, assignment: str) -> Path:
        name = self.notebook_name(assignment)
        return self.root / "feedback" / student / assignment / f"{name}.html"

    def reports(self, assignment: str) -> Path:
        return self.root / "reports" / assignment
