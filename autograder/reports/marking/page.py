"""Assembles the marking page: its questions, answers and pictures, and the script that runs it."""

import base64
import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from autograder.base.course import Course
from autograder.base.records import Assignment, Question, Result
from autograder.reports.markdown import guide_html, heading_html, last_section, untrusted_html
from autograder.reports.marking.answers import AnswerReader, Piece
from autograder.reports.marking.blind import Blinder
from autograder.reports.marking.groups import AnswerGroup, KeyedAnswer, grouped
from autograder.reports.pages import render
from autograder.reports.sheet_rows import digest, mark_on, row_key
from autograder.reports.work import code_html

Serials = Mapping[str, Mapping[str, int]]  # by question: see `groups.grouped`
MARKUP = {
    "printed": Markup('<pre class="printed" tabindex="0">{}</pre>'),
    "note": Markup('<p class="note">{}</p>'),
}
# The page has its own heading, and shows the criteria apart.
IDLE_LABEL = re.compile(
    r"\A\*\*Model answer[.:]\*\* |^[#* ]*Marking guide[.:* ]*\n?(?=\n|\Z)", re.M
)


@dataclass(frozen=True)
class MarkingPage:
    content: bytes
    serials: Serials  # store them before the page is written, and pass them to the next run


def prepare_marking_page(
    course: Course, assignment: Assignment, results: Sequence[Result], known: Serials
) -> MarkingPage:
    answers, pieces = _answers(course, assignment, results), _Pieces()
    questions, serials = [], dict(known)
    for question in (question for question in assignment.questions if answers[question.name]):
        groups, serials[question.name] = grouped(
            answers[question.name], known.get(question.name, {})
        )
        shown = [_group(group, pieces) for group in groups]
        questions.append(_question(assignment, question) | {"answers": shown})
    data = {"assignment": assignment.name, "questions": questions, "pieces": pieces.html}
    data["version"] = digest(questions)[:16]
    script = render("marking/script.js")
    page = render(
        "marking/page.html",
        assignment=assignment,
        data=Markup(json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    # The pictures come last, so that marking can start before a large file has been read.
    start, end, rest = page.rpartition("</body>")
    return MarkingPage("".join([start, *pieces.pictures(), end, rest]).encode(), serials)


def _answers(
    course: Course, assignment: Assignment, results: Sequence[Result]
) -> dict[str, list[KeyedAnswer]]:
    """By question: those that wait for a marker, and those that one has marked."""
    blinder, answers = Blinder(results), defaultdict(list)
    written = [question for question in assignment.questions if question.written]
    for result in (result for result in results if result.marks and not result.override_reason):
        marks = [(question, mark_on(question, result)) for question in written]
        if not (marks := [(q, mark) for q, mark in marks if mark.manual or mark.score is None]):
            continue
        path = course.autograded_notebook(result.student.id, assignment.name)
        blind = blinder.for_writer(result)
        reader = AnswerReader(assignment, result, json.loads(path.read_bytes()), blind)
        for question, mark in marks:
            key = row_key(assignment.name, question, result, bool(question.criteria))
            # A comment from the page was written blind, and must go back as it came.
            comment = mark.comment if mark.comment_stamp else blind(mark.comment)
            answers[question.name].append(
                KeyedAnswer(key, reader.answer_to(question), mark, comment)
            )
    return answers


def _question(assignment: Assignment, question: Question) -> dict[str, Any]:
    is_code = any(cell.is_code for cell in assignment.cells if cell.name == question.name)
    model = IDLE_LABEL.sub("", question.model_answer)
    return {
        "name": question.name,
        "heading": heading_html(question.heading or question.name),
        "points": question.points,
        "prompt": last_section(question.prompt)[1],
        "model": code_html(model, "") if is_code else guide_html(model),
        "criteria": [
            {
                "name": c.name,
                "points": c.points,
                "wording": c.wording,
                "html": heading_html(c.guide),
            }
            for c in question.criteria
        ],
    }


def _group(group: AnswerGroup, pieces: _Pieces) -> dict[str, Any]:
    first = group.members[0]
    read: dict[str, str] = {}
    for stamp in (stamp for member in group.members for stamp in member.mark.stamps):
        read[stamp.marker] = max(stamp.time, read.get(stamp.marker, ""))
    return {
        "keys": [member.key for member in group.members],
        "serial": group.serial,
        "own": [pieces.number(piece) for piece in first.shown.own],
        "cited": [pieces.number(piece) for piece in first.shown.cited],
        "waits": first.waits,
        "held": _held(first, shown_only=not first.waits),
        "twin": _held(group.marked_twin) if first.waits and group.marked_twin else None,
        "read": list(read.items()),  # each marker, and the time of their last row in the gradebook
    }


def _held(answer: KeyedAnswer, shown_only: bool = False) -> dict[str, Any] | None:
    """The mark in the gradebook, in the form in which the page keeps its own."""
    mark = answer.mark
    # With a name taken out, a comment may be read, but must not reach a student.
    reusable = answer.comment == mark.comment
    comment = answer.comment if reusable or shown_only else ""
    if mark.score is None and not comment:
        return None
    return {
        "score": mark.score,
        "awards": [vars(award) for award in mark.awards],
        "comment": comment,
        "reusable": reusable,
        "marker": mark.stamp.marker if mark.stamp else "",
    }


class _Pieces:
    """Holds each piece once, since most of a class prints and draws the same."""

    def __init__(self) -> None:
        self._numbers: dict[Piece, int] = {}
        self.html: list[str] = []

    def number(self, piece: Piece) -> int:
        number = self._numbers.setdefault(piece, len(self.html))
        if number == len(self.html):
            self.html.append(_html(piece, number))
        return number

    def pictures(self) -> Iterator[str]:
        for piece, number in self._numbers.items():
            if piece.kind == "picture":
                yield f'<script type="text/plain" id="picture-{number}">{piece.content}</script>\n'


def _html(piece: Piece, number: int) -> str:
    if piece.kind == "picture":
        return f'<img data-picture="{number}" alt="A picture from the student">'
    if piece.kind == "code":
        return code_html(piece.content, piece.released)
    if piece.kind == "prose":
        return f'<div class="prose">{untrusted_html(piece.content)}</div>'
    return MARKUP[piece.kind].format(piece.content)
