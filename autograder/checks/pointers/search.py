"""Searches for small edits that make a function give the right results on its visible examples.

Edits are tried in rounds, the simplest first. The first round that finds a repair is the last.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from autograder.checks.cases import Case
from autograder.checks.comparing import parts_of
from autograder.checks.pointers.brackets import brackets
from autograder.checks.pointers.call_edits import call_edits
from autograder.checks.pointers.insertions import (
    missing_terms,
    missing_variables,
    other_entries,
    other_values,
    wrappers,
)
from autograder.checks.pointers.limits import size
from autograder.checks.pointers.relations import different_numbers
from autograder.checks.pointers.replacements import replacements, two_names
from autograder.checks.pointers.sites import Edit, Site, sites_of
from autograder.checks.pointers.source import Line, Source
from autograder.checks.pointers.statement_edits import statement_edits
from autograder.checks.pointers.trial import Trials

ROUNDS: list[list[Callable[[Site], Iterator[Edit]]]] = [
    [brackets, replacements, call_edits],
    [wrappers],
    [other_entries],
    [two_names],
    [other_values],
    [missing_variables],
    [missing_terms],
]
SIMPLE_ROUNDS = 2
# An edit may hit a few results by chance. It takes this many different numbers to rule that out,
# or, where results are as plain as True and False, this many examples and only the simplest edits.
ENOUGH_NUMBERS, ENOUGH_EXAMPLES = 3, 4
# Entries of an argument. An edit may broadcast it to a square, in a call that cannot be stopped.
LARGEST_ARGUMENT = 3000
MOST_SHOWN = 2
MOST_RIVALS = 3  # where more lines can be mended, the search has not found the one at fault


class Repair(NamedTuple):
    line: Line
    advice: str
    passed: Sequence[Case]
    drops_work: bool  # it leaves a variable unused, so the fault may be where that is set
    width: int  # of the edited expression


class Search:
    def __init__(self, trials: Trials, sources: Sequence[Source], helpers: dict[str, int]) -> None:
        self.trials, self.sources = trials, sources
        self._sites = [site for source in sources for site in sites_of(source, trials, helpers)]
        self._tried = {source.lines for source in sources}
        self._found: dict[Line, Repair] = {}
        # Where a repair of this merit changes an expression, and cuts no name out of it.
        self._plain: set[tuple[Line, tuple[int, bool]]] = set()

    def repairs(self, wrong: Sequence[Case]) -> list[Repair]:
        """The best repairs, one for each line. As it is, the function gets these cases wrong.

        If no edit mends every case, as when there are two faults, those that mend most will do.
        """
        cases = self.trials.cases
        if any(size(value) > LARGEST_ARGUMENT for value in cases[0].arguments.values()):
            return []
        if _is_convincing(cases):
            for number in range(len(ROUNDS)):
                self._run_round(number)
                if any(len(repair.passed) == len(cases) for repair in self._found.values()):
                    break
        elif len(cases) >= ENOUGH_EXAMPLES:
            self._run_round(0)
            if self.trials.raised:  # an edit that only gets past the error may pass by chance
                self._run_round(1)
        best = max(map(_merit, self._found.values()), default=None)
        found = [repair for repair in self._found.values() if _merit(repair) == best]
        return sorted((r for r in found if self._is_enough(r, wrong)), key=lambda r: r.line)

    def likeliest(self, repairs: Sequence[Repair]) -> Sequence[Repair]:
        """The one or two to show. A wrong value can often be made good anywhere along its path.

        Moving or cutting code is then the likeliest to work by chance. Of the other repairs, the
        early ones tend to make up in advance for a fault that comes later.
        """
        if len(repairs) <= MOST_SHOWN:
            return repairs
        plain = [repair for repair in repairs if (repair.line, _merit(repair)) in self._plain]
        return plain[-MOST_SHOWN:] if len(plain) <= MOST_RIVALS else []

    def _is_enough(self, repair: Repair, wrong: Sequence[Case]) -> bool:
        mended = [case for case in repair.passed if case in wrong]
        mends_all = len(repair.passed) == len(self.trials.cases)
        return mends_all or (len(mended) > 1 and _is_convincing(mended))

    def _run_round(self, number: int) -> None:
        # Among the many edits of the later rounds, some mend a few examples by chance.
        fewest = 1 if number < SIMPLE_ROUNDS else len(self.trials.cases) // 2 + 1
        for source, edit in self._edits(number):
            if self.trials.out_of_time:
                break
            self._try(source, edit, fewest)

    def _edits(self, number: int) -> Iterator[tuple[Source, Edit]]:
        if number == 0:
            yield from ((s, edit) for s in self.sources for edit in statement_edits(s))
        # The last rounds may run out of time, so they start with the largest expressions.
        largest_first = sorted(self._sites, key=lambda site: -len(site.text()))
        for site in largest_first if number >= len(ROUNDS) - 2 else self._sites:
            yield from ((site.source, edit) for edits in ROUNDS[number] for edit in edits(site))

    def _try(self, source: Source, edit: Edit, fewest: int) -> None:
        if edit.lines in self._tried:
            return
        self._tried.add(edit.lines)
        edited = source.edited(edit.lines)
        if len(passed := self.trials.passed(edited)) >= fewest:
            line, drops_work = source.line_of(edit.node), bool(edited.unused() - source.unused())
            repair = Repair(line, edit.advice, passed, drops_work, len(source.text(edit.node)))
            # Where a line has several repairs, advice on the widest is likeliest to hold the fault.
            rivals = self._found.get(line, repair), repair
            self._found[line] = max(rivals, key=lambda rival: (_merit(rival), rival.width))
            if isinstance(edit.node, ast.expr) and len(edited.names_read) >= len(source.names_read):
                self._plain.add((line, _merit(repair)))


def _merit(repair: Repair) -> tuple[int, bool]:
    return len(repair.passed), not repair.drops_work


def _is_convincing(cases: Sequence[Case]) -> bool:
    results = [part for case in cases for part in parts_of(case.expected)]
    return different_numbers(results) >= ENOUGH_NUMBERS
