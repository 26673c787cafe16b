"""The files that make up a new course folder. The wheel's build runs this too: keep it stdlib."""

import re
from pathlib import Path

PARTS = (
    ".gitignore",
    "_config.yml",
    "_toc.yml",
    "course.toml",
    "nbgrader_config.py",
    "book/**/*",
    "docs/**/*",
    "exercises/**/*",
    "problems/**/*",
    "solutions/**/*",
)
# What tools leave behind, and what a release copies in: some of that data may not be passed on.
GENERATED = re.compile(
    r"/(\.|__pycache__/|node_modules/|_build/)"
    r"|^exercises/[^/]+/(data/|autograder/checks/(?!examples/))"
)


def shipped_course() -> Path:
    """The copy that a wheel carries or, in an editable installation, the checkout."""
    package = Path(__file__).parents[1]
    return package / "template" if (package / "template").is_dir() else package.parent


def course_files(root: Path) -> dict[str, Path]:
    paths = {path.relative_to(root).as_posix(): path for part in PARTS for path in root.glob(part)}
    return {
        name: path
        for name, path in sorted(paths.items())
        if path.is_file() and not GENERATED.search(name)
    }
