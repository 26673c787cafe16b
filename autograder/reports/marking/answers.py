"""What a marker sees of one student's answer: its text, its pictures and the output it cites."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from autograder.base.pictures import PICTURE_MARKUP, without_pictures
from autograder.base.plain_text import shortened, visible
from autograder.base.records import Assignment, CellKind, Notebook, Question, Result
from autograder.reports.work import pictures_in, printed_by

PRINTED_CHARACTERS = 5_000
UNSHOWN = "A picture here is damaged, too large or of another type. The instructor has the file."
ABSENT = "The answer refers to a picture that was not handed in, or is of another type."
NO_FIGURE = "Their notebook drew no figure here."
Cell = Mapping[str, Any]


@dataclass(frozen=True)
class Piece:
    kind: str  # "prose", "code", "printed", "picture" (a data: URL) or "note"
    content: str
    released: str = ""  # for code: the cell as students received it


@dataclass(frozen=True)
class ShownAnswer:
    own: tuple[Piece, ...]
    cited: tuple[Piece, ...]  # the output of the cells that the question is about

    @property
    def text(self) -> str:
        return " ".join(piece.content for piece in self.own if piece.kind in ("prose", "code"))


class AnswerReader:
    def __init__(
        self,
        assignment: Assignment,
        result: Result,
        notebook: Notebook,
        blind: Callable[[str], str],
    ) -> None:
        self._sources, self._result, self._blind = assignment.cells, result, blind
        self._places = {cell.name: place for place, cell in enumerate(assignment.cells)}
        self._cells: list[Cell] = []  # by place
        self._added: dict[int, list[Cell]] = {}  # by the place that they follow
        for cell in notebook["cells"]:
            if cell["metadata"].get("linreg", {}).get("kind") == CellKind.EXTRA:
                self._added.setdefault(len(self._cells) - 1, []).append(cell)
            else:
                self._cells.append(cell)

    def answer_to(self, question: Question) -> ShownAnswer:
        place = self._places[question.name]
        own: list[Piece] = []
        for name in (name for name in question.answers if name in self._result.answers):
            answer = self._places[name]
            released = self._sources[answer].released
            own += self._work(self._cells[answer], self._result.answers[name], released)
        # Cells added beside it hold working, or a plot. For a task they are the whole answer.
        for cell in (*self._added.get(place - 1, ()), *self._added.get(place, ())):
            own += self._work(cell, cell["source"])
        cited = (piece for shown in question.shown for piece in self._cited(shown))
        return ShownAnswer(_once(own), _once([piece for piece in cited if piece not in own]))

    def _work(self, cell: Cell, source: str, released: str = "") -> Iterator[Piece]:
        output = list(self._output(cell))
        text = self._blind(visible(without_pictures(source))).rstrip().lstrip("\n")
        if cell["cell_type"] == "code":
            yield from output  # first, since the plot or the table is what was asked for
            yield Piece("code", text, released)
        else:
            yield Piece("prose", text)
            yield from output
            if not output and PICTURE_MARKUP.search(source):
                yield Piece("note", ABSENT)

    def _cited(self, place: int) -> Iterator[Piece]:
        cells = [self._cells[place], *self._added.get(place, ())]
        pieces = [piece for cell in cells for piece in self._output(cell)]
        yield from pieces
        if "plt.show(" in self._sources[place].source and all(p.kind == "printed" for p in pieces):
            yield Piece("note", NO_FIGURE)

    def _output(self, cell: Cell) -> Iterator[Piece]:
        if printed := printed_by(cell):
            yield Piece("printed", self._blind(visible(shortened(printed, PRINTED_CHARACTERS))))
        for picture in pictures_in(cell):
            yield Piece("picture", picture.address) if picture.address else Piece("note", UNSHOWN)


def _once(pieces: Sequence[Piece]) -> tuple[Piece, ...]:
    return tuple(dict.fromkeys(pieces))
