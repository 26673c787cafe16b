"""What a release checks in a `tasks.py`, beyond that the solution passes."""

import textwrap
from collections.abc import Callable, Iterator
from functools import partial

from autograder.checks.failure import CheckFailed, Mistake
from autograder.checks.judging import captured_output
from autograder.tasks.cases import HIDDEN_GROUPS, cases
from autograder.tasks.definitions import KnownMistake, Task, TaskFault
from autograder.tasks.export import plain_checks
from autograder.tasks.lending import LENDER
from autograder.tasks.loading import TaskFile
from autograder.tasks.marking import Marking
from autograder.tasks.sections import find_section, section_titles
from autograder.tasks.tables import EDGES


def make_cases(file: TaskFile) -> None:
    """Makes them all now, so that a fault in one is found before any student is graded."""
    if faults := dict.fromkeys(str(fault) for _, fault in case_faults(file)):
        raise TaskFault("\n".join(faults))


def case_faults(file: TaskFile) -> Iterator[tuple[str, TaskFault]]:
    """The first fault in each group of cases, with the name of its task."""
    for task in (task for task in file.tasks.values() if isinstance(task, Task)):
        for group in ["visible", *_hidden_groups(file, task)]:
            try:
                cases(task, group)
            except TaskFault as fault:
                yield task.name, fault


def _hidden_groups(file: TaskFile, task: Task) -> list[str]:
    """Those that the notebook's tests ask for."""
    asked = file.solution.tested_with(task.name)
    return [group for group in HIDDEN_GROUPS if group in asked]


def task_faults(file: TaskFile) -> Iterator[TaskFault]:
    """Each known mistake must lose points, be diagnosed as itself, and name a real section."""
    checks = plain_checks(file)
    for name, task in file.tasks.items():
        if isinstance(task, Task):
            yield from _unknown_labels(task)
        for known in task.mistakes:
            if known.reread and not any(find_section(file.solution.book, known.reread)):
                yield _no_such_section(file, known)
            namespace = {name: known.answer, LENDER: None}
            tests: list[Callable[[], str]] = [partial(checks[name].run, namespace)]
            if isinstance(task, Task):
                groups = _hidden_groups(file, task)
                tests += [Marking(file, task, group, namespace).run for group in groups]
            failures = map(_failure, tests)
            if text := _misdiagnosis(known, [failure for failure in failures if failure]):
                yield known.place.fault(f"the mistake {known.mistake.name!r} {text}")


def _failure(test: Callable[[], str]) -> CheckFailed | None:
    try:
        with captured_output(shown=False):
            test()
    except CheckFailed as failure:
        return failure
    return None


def _misdiagnosis(known: KnownMistake, failures: list[CheckFailed]) -> str:
    named: set[Mistake] = {mistake for failure in failures for mistake in failure.mistakes}
    if not failures:
        return (
            "earns every point. If the solution now does this, delete the mistake or rewrite it. "
            "If not, add a case on which it is wrong."
        )
    if others := named - {known.mistake}:
        return (
            f"is diagnosed as {others.pop().name!r}. Add an example on which the two differ, or "
            "delete one."
        )
    if not named:
        return (
            "is never diagnosed. It must return a wrong value on some case, not only raise an "
            "error, and differ from each other mistake on some example. Its first failure:\n"
            + textwrap.indent(failures[0].summary, "    ")
        )
    return ""


def _no_such_section(file: TaskFile, known: KnownMistake) -> TaskFault:
    chapter = known.reread.partition("#")[0]
    book = file.solution.book
    if anchors := list(filter(None, section_titles(book, chapter))):
        choices = f"That chapter has: {', '.join(anchors)}"
    else:
        choices = f"The pages are: {', '.join(sorted(page.stem for page in book.glob('*.md')))}"
    return known.place.fault(
        f'the book has no section {known.reread!r}. Write "page#section", or leave `reread` out. '
        f"{choices}."
    )


def _unknown_labels(task: Task) -> Iterator[TaskFault]:
    labels = [kind.label for kind in EDGES if kind.label]
    for label in sorted(task.leave_out - set(labels)):
        yield task.place.fault(f"no random case is labelled {label!r}. Use: {'; '.join(labels)}.")
