"""Searches for small edits that make a function give the right results on its visible examples.

Edits are tried in rounds, the simplest first. The first round that finds a repair is the last.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from autograder.checks.cases import Case
from autograder.checks.comparing import parts_of
from autograder.checks.pointers.brackets import brackets
from autograder.checks.pointers.call_edits import call_edits
from autograder.checks.pointers.insertions import missing_terms, other_values, wrappers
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
    [two_names],
    [other_values],
    [missing_terms],
]
# An edit may hit a few results by chance. It takes this many different numbers to rule that out,
# or, where results are as plain as True and False, this many examples and only the simplest edits.
ENOUGH_NUMBERS, ENOUGH_EXAMPLES = 3, 4
# Entries of an argument. An edit may broadcast it to a square, in a call that cannot be stopped.
LARGEST_ARGUMENT = 3000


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

    def _is_enough(self, repair: Repair, wrong: Sequence[Case]) -> bool:
        mended = [case for case in repair.passed if case in wrong]
        mends_all = len(repair.passed) == len(self.trials.cases)
        return mends_all or (len(mended) > 1 and _is_convincing(mended))

    def _run_round(self, number: int) -> None:
        for source, edit in self._edits(number):
            if self.trials.out_of_time:
                break
            self._try(source, edit)

    def _edits(self, number: int) -> Iterator[tuple[Source, Edit]]:
        if number == 0:
            yield from ((s, edit) for s in self.sources for edit in statement_edits(s))
        # The last round may run out of time, so it starts with the largest expressions.
        largest_first = sorted(self._sites, key=lambda site: -len(site.text()))
        for site in largest_first if number == len(ROUNDS) - 1 else self._sites:
            yield from ((site.source, edit) for edits in ROUNDS[number] for edit in edits(site))

    def _try(self, source: Source, edit: Edit) -> None:
        if edit.lines in self._tried:
            return
        self._tried.add(edit.lines)
        edited = source.edited(edit.lines)
        if passed := self.trials.passed(edited):
            line, drops_work = source.line_of(edit.node), bool(edited.unused() - source.unused())
            repair = Repair(line, edit.advice, passed, drops_work, len(source.text(edit.node)))
            # Where a line has several repairs, advice on the widest is likeliest to hold the fault.
            rivals = self._found.get(line, repair), repair
            self._found[line] = max(rivals, key=lambda rival: (_merit(rival), rival.width))


def _merit(repair: Repair) -> tuple[int, bool]:
    return len(repair.passed), not repair.drops_work


def _is_convincing(cases: Sequence[Case]) -> bool:
    results = [part for case in cases for part in parts_of(case.expected)]
    return different_numbers(results) >= ENOUGH_NUMBERS
