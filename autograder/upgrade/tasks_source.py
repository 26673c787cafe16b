"""Edits the text of a `tasks.py`."""

import ast
import io
import re
import tokenize
from pathlib import Path

from autograder.base.python_source import answer_names
from autograder.tasks.sections import find_section

REREAD = re.compile(r'(?<=reread=")[^"]+')
SINCE_VERSION_2 = "# Since version 2.0.0."


def for_version_1(text: str) -> str:
    """Without the cases that 1.0.0 lacked: its students' checks and contracts did not have them."""
    return text.partition(SINCE_VERSION_2)[0].rstrip("\n") + "\n"


def task_names(text: str) -> set[str]:
    return set(re.findall(r'^\w+ = (?:Task|ByHand)\(\s*"(\w+)"', text, re.MULTILINE))


def joined(first: str, second: str) -> str:
    """Both in one file. The second's constants and helpers are renamed where names repeat."""
    repeated = (answer_names(first) & answer_names(second)) - {"_"}
    lines = second.splitlines(keepends=True)
    for token in reversed(list(tokenize.generate_tokens(io.StringIO(second).readline))):
        if token.type == tokenize.NAME and token.string in repeated:
            row, end = token.end
            line = lines[row - 1]
            lines[row - 1] = f"{line[:end]}_{len(first.splitlines())}{line[end:]}"
    return f"{first}\n\n{''.join(lines)}".lstrip()


def missing_sections(text: str, book: Path) -> list[str]:
    return sorted({name for name in REREAD.findall(text) if not find_section(book, name)[1]})


def without_missing_sections(text: str, book: Path) -> str:
    """A hint whose section the book lacks names that chapter, or else nothing."""

    def nearest(found: re.Match[str]) -> str:
        choices = (found[0], found[0].partition("#")[0])
        return next((choice for choice in choices if find_section(book, choice)[1]), "")

    return REREAD.sub(nearest, text)


def without_mistake(text: str, line: int) -> str:
    """Comments out the known mistake that is defined at this line, and moves no line."""
    lines = text.split("\n")
    for statement in ast.parse(text).body:
        first = min(node.lineno for node in (statement, *getattr(statement, "decorator_list", ())))
        span = slice(first - 1, statement.end_lineno)
        if first <= line <= span.stop and ".mistake(" in lines[first - 1]:
            lines[span] = [f"# {row}".rstrip() for row in lines[span]]
    return "\n".join(lines)


def without_expected(text: str, line: int) -> str:
    """Takes `expected` out of the example at this line."""
    calls = (node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Call))
    for call in (call for call in calls if call.lineno == line):
        kept = [word for word in call.keywords if word.arg not in ("expected", "within")]
        if kept != call.keywords:
            written = ast.get_source_segment(text, call) or ""
            lines = text.splitlines(keepends=True)
            example = ast.unparse(ast.Call(call.func, call.args, kept))
            rest = "".join(lines[line - 1 :]).replace(written, example, 1)
            return "".join(lines[: line - 1]) + rest
    return text
