"""Updates nbgrader_config.py, .gitignore and course.toml, and keeps the instructor's lines."""

import ast
import json
import re
from collections.abc import Callable, Sequence

from nbgrader.preprocessors import ClearSolutions

from autograder.base.course import Course
from autograder.base.course_files import shipped_course
from autograder.base.errors import CourseError
from autograder.base.nbgrader_settings import NbgraderSettings
from autograder.base.outdated import OLD_HOOK, has_old_config
from autograder.base.own_files import TASKS_FILE
from autograder.base.settings import FORMAT, read_settings
from autograder.upgrade import version_1
from autograder.upgrade.changes import Changes, read

CONFIG = "nbgrader_config.py"
OUR_MODULES = "autograder.commands."


def require_new_config_to_copy() -> None:
    """In a clone, the shipped file is the instructor's own, and a merge may have kept it old."""
    if has_old_config(Course(shipped_course())):
        raise CourseError(
            f"{shipped_course() / CONFIG} still names autograder.pipeline. In a clone, git brings "
            "the new lines: take that file from the version that you pulled, add your own lines "
            "again, and run `linreg upgrade`. Nothing was changed."
        )


def update_config(course: Course, changes: Changes) -> None:
    path, shipped = course.root / CONFIG, (shipped_course() / CONFIG).read_bytes()
    if version_1.is_unedited(CONFIG, path.read_bytes()):
        new = shipped.decode()
    else:
        new = _without_old_hooks(_text(changes, CONFIG), changes)
        new = _without_unused_stubs(course, new, changes)
        if OUR_MODULES not in new:
            new += "\n" + "".join(f"{line}\n" for line in _new_hooks(shipped.decode(), new))
        if TASKS_FILE not in NbgraderSettings.of(course).directory.ignore:
            new += f'\nc.CourseDirectory.ignore.append("{TASKS_FILE}")  # it is for staff only\n'
    _write(changes, CONFIG, new, f"Updated linreg's own lines in {CONFIG}.")


def _without_old_hooks(config: str, changes: Changes) -> str:
    old = version_1.LINES[CONFIG]
    ours = {line for line in old if line.startswith(("#", "c.Autograde")) or OLD_HOOK.match(line)}

    def is_edited_hook(statement: str) -> bool:
        return bool(OLD_HOOK.search(statement)) and statement not in ours

    if (new := _commented_out(config, is_edited_hook)) != config:
        changes.say(f"Commented out your setting in {CONFIG} that named autograder.pipeline.")
    kept = "\n".join(line for line in new.split("\n") if line not in ours)
    return re.sub(r"\n{4,}", "\n\n", kept).rstrip() + "\n"


def _without_unused_stubs(course: Course, config: str, changes: Changes) -> str:
    """Version 1.0.0's `linreg release` ignored these, so students may hold the usual stubs.

    With other stubs in force, an untouched cell of theirs would be taken for an answer.
    """
    settings = NbgraderSettings.of(course).config
    usual, own = ClearSolutions(), ClearSolutions(config=settings)
    released = "".join(path.read_text("utf-8") for path in course.root.glob("exercises/*/*.ipynb"))
    for name, stub, default in (
        ("text_stub", own.text_stub, usual.text_stub),
        ("code_stub", own.code_stub.get("python", ""), usual.code_stub["python"]),
    ):
        lines = (json.dumps(line, ensure_ascii=False)[1:-1] for line in stub.splitlines())
        if stub != default and not all(line in released for line in lines):
            config = _commented_out(config, re.compile(rf"ClearSolutions\.{name}").search)
            changes.say(
                f"Commented out {name} in {CONFIG}: releases now obey it, but the notebooks that "
                "you handed out do not have it. Restore it when the term is over."
            )
    return config


def _commented_out(config: str, is_unwanted: Callable[[str], object]) -> str:
    lines = config.split("\n")
    for statement in ast.parse(config.encode(errors="surrogateescape")).body:
        span = slice(statement.lineno - 1, statement.end_lineno)
        if is_unwanted("\n".join(lines[span])):
            lines[span] = [f"# {line}" for line in lines[span]]
    return "\n".join(lines)


def _new_hooks(shipped: str, config: str) -> list[str]:
    """The shipped file's lines that name our code. An export plugin of the instructor's stays."""
    own_export = re.search(r"^c\.ExportApp\.plugin_class\b", config, re.MULTILINE)
    paragraphs = [part for part in shipped.split("\n\n") if OUR_MODULES in part]
    lines = "\n\n".join(paragraphs).splitlines()
    return [line for line in lines if not (own_export and line.startswith(own_export[0]))]


def update_gitignore(changes: Changes) -> None:
    name = ".gitignore"
    shipped = (shipped_course() / name).read_text("utf-8")
    new = shipped
    if not version_1.is_unedited(name, read(changes.root / name)):
        old, own = version_1.LINES[name], _text(changes, name).splitlines()
        dropped = set(old) - set(shipped.splitlines())
        added = [line for line in shipped.splitlines() if line not in (*old, *own)]
        new = "".join(f"{line}\n" for line in (*own, *added) if line not in dropped)
    _write(changes, name, new, f"Updated linreg's own lines in {name}.")


def close_assignments(course: Course, changes: Changes, new: Sequence[str]) -> None:
    """Keeps the book from offering new assignments to a class in mid-term."""
    if new and read_settings(course.root / "course.toml").open_assignments is None:
        names = [name for name in course.assignment_names() if name not in new]
        setting = f"open_assignments = {json.dumps(names, ensure_ascii=False)}"
        said = (
            f"Listed your assignments as open_assignments in course.toml, so that the book does "
            f"not offer {', '.join(new)}. Add to that list, or delete it to open them all."
        )
        text = f"{_text(changes, 'course.toml').rstrip()}\n\n{setting}\n"
        _write(changes, "course.toml", text, said)


def record_format(course: Course, changes: Changes) -> None:
    """Version 1.0.0 refuses this setting, and so cannot grade in the upgraded folder."""
    if read_settings(course.root / "course.toml").format < FORMAT:
        own = re.sub(r"(?m)^format *=.*\n?", "", _text(changes, "course.toml"))
        text = f"{own.rstrip()}\n\nformat = {FORMAT} # of this folder; `linreg upgrade` sets it\n"
        _write(changes, "course.toml", text, f"Set format = {FORMAT} in course.toml.")


def _text(changes: Changes, name: str) -> str:
    """Bytes that are not UTF-8 are written back as they were."""
    path = changes.root / name
    return path.read_text("utf-8-sig", "surrogateescape") if path.exists() else ""


def _write(changes: Changes, name: str, text: str, said: str) -> None:
    if text != _text(changes, name):
        changes.say(said)
        changes.write(changes.root / name, text.encode(errors="surrogateescape"))
