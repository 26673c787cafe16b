"""A student's feedback: one self-contained page."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup

from autograder.base.records import Assignment, CellKind, Mistake, Notebook, Result, SourceCell
from autograder.reports.checked import Check, check_of
from autograder.reports.markdown import heading_html, last_section
from autograder.reports.pages import render
from autograder.reports.standing import lateness, untouched
from autograder.reports.work import ShownCell, pictures_in, work_in

Cell = Mapping[str, Any]


@dataclass(frozen=True)
class Prose:
    html: Markup
    folded: bool


@dataclass
class Part:
    """The cells under one heading."""

    heading: Markup
    items: list[Prose | ShownCell | Check] = field(default_factory=list)

    @property
    def checks(self) -> list[Check]:
        return [item for item in self.items if isinstance(item, Check)]

    @property
    def mistakes(self) -> list[Mistake]:
        return list(dict.fromkeys(mistake for check in self.checks for mistake in check.mistakes))


def feedback_page(
    assignment: Assignment, result: Result, notebook: Notebook | None, book_url: str
) -> str:
    parts = _parts(assignment, result, notebook) if result.marks else []
    mistakes = [mistake for part in parts for mistake in part.mistakes]
    return render(
        "feedback.html",
        title=assignment.title,
        student=result.student,
        total=result.score if result.final else None,
        max_score=assignment.max_score,
        status=result.status.value,
        awaited=len(result.awaited),
        untouched=untouched(result),
        lateness=lateness(result),
        set_by_staff=bool(result.override_reason),
        parts=parts,
        extra_credit={mark.question: mark.extra_credit for mark in result.marks},
        reading=sorted({m.page: m for m in mistakes if m.section}.values(), key=lambda m: m.page),
        book_url=book_url,
    )


def _parts(assignment: Assignment, result: Result, notebook: Notebook | None) -> list[Part]:
    questions = {question.name: question for question in assignment.questions}
    marks = {mark.question: mark for mark in result.marks}
    prompts = {question.prompt for question in assignment.questions}
    parts: list[Part] = []
    pending: list[Prose | ShownCell | Check] = []  # held until we know which question they lead to
    heading = None
    for source, cell in _cells(assignment, notebook):
        if source is None:
            if cell["source"].strip():
                # An added cell stays with the question that it follows, if nothing came between.
                items = parts[-1].items if parts and not pending else pending
                items.append(work_in(cell, "A cell that you added", cell["source"]))
            continue
        if source.kind in (CellKind.TEXT, CellKind.TASK):
            # From the release, since the notebook's own copy may hold a marking guide.
            has_heading, html = last_section(source.released)
            pending = [item for item in pending if isinstance(item, ShownCell) or not has_heading]
            pending += [Prose(html, folded=source.released not in prompts)] if html else []
        else:
            pending += _work(source, cell, result)
        if question := questions.get(source.name):
            if question.heading != heading:
                heading = question.heading
                parts.append(Part(heading_html(heading or question.name)))
            parts[-1].items += [*pending, check_of(question, marks[question.name], result)]
            pending = []
    if parts:
        parts[-1].items += [item for item in pending if isinstance(item, ShownCell)]
    for part in parts:
        part.items = _folded_together(part.items)
    return parts


def _cells(
    assignment: Assignment, notebook: Notebook | None
) -> Iterator[tuple[SourceCell | None, Cell]]:
    """Each cell of the notebook, with the source cell that it stands for, if any."""
    sources = iter(assignment.cells)
    for cell in (notebook or assignment.released)["cells"]:
        added = cell["metadata"].get("linreg", {}).get("kind") == CellKind.EXTRA
        yield (None if added else next(sources)), cell


def _work(source: SourceCell, cell: Cell, result: Result) -> list[ShownCell]:
    """A test cell shows nothing of itself: neither its source nor its output."""
    if source.kind in (CellKind.ANSWER, CellKind.WRITTEN) and source.name in result.answers:
        return [work_in(cell, "Your answer", result.answers[source.name], source.released)]
    if source.kind is CellKind.GIVEN and (pictures := tuple(pictures_in(cell))):
        return [ShownCell("", Markup(), pictures=pictures)]
    return []


def _folded_together(items: list[Prose | ShownCell | Check]) -> list[Prose | ShownCell | Check]:
    joined: list[Prose | ShownCell | Check] = []
    for item in items:
        last = joined[-1] if joined else None
        if isinstance(item, Prose) and isinstance(last, Prose) and item.folded and last.folded:
            joined[-1] = Prose(last.html + item.html, folded=True)
        else:
            joined.append(item)
    return joined
