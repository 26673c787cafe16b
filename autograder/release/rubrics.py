"""Reads the criteria in a marking guide, and finds what is wrong with them.

- [cancel: 2] What the marker looks for.
  Students read: What their feedback says.

Show: the ids of the cells whose output the marker should see
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from autograder.base.plain_text import count, number
from autograder.base.records import Assignment, CellKind, Question, SourceCell
from autograder.base.rubric import Criterion, wording_of
from autograder.release.faults import Fault

MOST_CRITERIA = 9  # one for each digit key
OPENING = r"[-*+] +\[(?P<name>[A-Za-z][\w-]*) *: *(?P<points>[+−-]?\d+(?:\.\d+)?)(?: points?)?\]"
LABEL = r"\**Students read\**:\**"
# In a code cell, each line is a comment. An item's further lines are indented.
ITEM = rf"^{{0}}{OPENING}(?P<text>.*(?:\n{{0}}(?:[ \t]+(?![-*+] +\[)\S|(?={LABEL})).*)*)\n?"
SHOW = r"^{0}Show: *(?P<names>[\w-]+(?:, *[\w-]+)*)\.? *$\n?"
SUB_ITEM = re.compile(r"\n[ \t]+[-*+] ")  # under a criterion, it is a note for markers
FIGURE = re.compile(r"(?<![\w.])(?:\d+\.\d+|\d\d+)")


@dataclass(frozen=True)
class Guide:
    criteria: tuple[Criterion, ...]
    shown: tuple[str, ...]  # the names in its Show line
    rest: str  # the model answer, and any notes for markers


def read_guide(text: str, is_code: bool) -> Guide:
    prefix = "# " if is_code else ""
    item, show = (re.compile(form.format(prefix), re.M | re.I) for form in (ITEM, SHOW))
    criteria = tuple(_criterion(found, prefix) for found in item.finditer(text))
    if not criteria:
        return Guide((), (), text)
    names = [name.strip() for line in show.findall(text) for name in line.split(",")]
    return Guide(criteria, tuple(names), show.sub("", item.sub("", text)).strip())


def _criterion(found: re.Match[str], prefix: str) -> Criterion:
    guide, *feedback = re.split(LABEL, found["text"].replace(f"\n{prefix}", "\n"), flags=re.I)
    # A second label belongs to a mistyped criterion, whose guide must not reach students.
    said = feedback[0] if len(feedback) == 1 else ""
    said, *notes = SUB_ITEM.split(said)
    guide, said = (" ".join(text.split()) for text in (" ".join([guide, *notes]), said))
    points = float(found["points"].replace("−", "-"))
    return Criterion(found["name"], points, wording_of(guide), guide, said)


def shown_places(cells: Sequence[SourceCell], place: int, names: Sequence[str]) -> tuple[int, ...]:
    """The named cells, or else the code cells since the last test or written prose."""
    if names:
        return tuple(index for index, cell in enumerate(cells) if cell.name in names)
    places: list[int] = []
    for index in reversed(range(place)):
        cell = cells[index]
        if cell.kind is CellKind.TEXT:
            continue
        if cell.kind is CellKind.TEST or not cell.is_code:
            break
        places.insert(0, index)
    return tuple(places)


def rubric_faults(assignment: Assignment) -> Iterator[Fault]:
    """Each could give a wrong mark or leak an answer, so grading stops for them too."""
    questions = {question.name: question for question in assignment.questions if question.written}
    for place, cell in enumerate(assignment.cells):
        if re.search(rf"^[# ]*{OPENING}.*\n(.+\n)*?[# ]*{LABEL}", cell.released, re.M | re.I):
            begin, end = assignment.markers["MARK SCHEME"]
            yield Fault(
                place,
                "students would read its criteria. Move them into the written answer's solution, "
                f"or between {begin} and {end}.",
            )
        elif question := questions.get(cell.name):
            yield from (Fault(place, text) for text in _faults(assignment, question, cell))


def _faults(assignment: Assignment, question: Question, cell: SourceCell) -> Iterator[str]:
    guide, criteria = read_guide(question.guide, cell.is_code), question.criteria
    # A plain guide may hold any list, so only the label shows that criteria were meant.
    begun = rf"{LABEL}|[-*+] +\[.*?:.*?\] " if criteria else LABEL
    if stray := re.search(rf"^[# \t]*({begun}).*", guide.rest, re.M | re.I):
        yield (
            f"{stray[0].strip()[:60]!r} is not part of a criterion. Write each as "
            "`- [name: 2] What to look for.`, with `Students read: ...` indented below it."
        )
        return
    names = [criterion.name for criterion in criteria]
    for name in sorted({name for name in names if names.count(name) > 1}):
        yield f"two criteria are called {name}. Give each its own name."
    if len(criteria) > MOST_CRITERIA:
        yield f"it has {len(criteria)} criteria, and at most {MOST_CRITERIA} have keys. Join some."
    total = sum(max(criterion.points, 0) for criterion in criteria)
    if criteria and round(total - question.points, 6) != 0:
        yield (
            f"its criteria add up to {count(total, 'point')}, and the cell has "
            f"{number(question.points)}. Change either."
        )
    code = {cell.name for cell in assignment.cells if cell.is_code}
    for name in (name for name in guide.shown if name not in code):
        yield f"its Show line names {name}, which is not the id of a code cell. Mend the line."
    secret = set(FIGURE.findall(" ".join([guide.rest, *(c.guide for c in criteria)])))
    secret -= set(FIGURE.findall(question.prompt))
    for criterion in criteria:
        yield from _wording_faults(criterion, secret)


def _wording_faults(criterion: Criterion, secret_figures: set[str]) -> Iterator[str]:
    name = criterion.name
    if not (criterion.guide and criterion.feedback):
        yield (
            f"the criterion {name} needs what to look for, and then one indented line "
            "`Students read: ...`, which names it without giving the answer."
        )
    elif figures := secret_figures.intersection(FIGURE.findall(criterion.feedback)):
        yield (
            f"in the criterion {name}, students would read {min(figures)}, which is in the guide "
            "and not in the question. Leave it out of `Students read:`."
        )
