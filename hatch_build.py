"""Puts the course into the wheel, so that the repository needs no second copy of it."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CarryTheCourse(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return  # that installation reads the checkout
        root = Path(self.root)
        course_files = runpy.run_path(str(root / "autograder" / "base" / "course_files.py"))[
            "course_files"
        ]
        for name, path in course_files(root).items():
            build_data["force_include"][str(path)] = f"autograder/template/{name}"
