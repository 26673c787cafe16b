"""Says what went wrong on cases that the student may not see."""

from collections.abc import Sequence

from autograder.checks.cases import Case, Outcome
from autograder.checks.comparing import is_right, shapes
from autograder.checks.failure import CheckFailed, Mistake
from autograder.checks.judging import has_floats_for_indices
from autograder.checks.library_calls import LibraryCall
from autograder.checks.wording import called_library, changed_arguments

MOST_LABELS = 4


class HiddenFailure(CheckFailed):
    """A failure whose message holds no input, and no text that the student's code chose."""

    def __init__(
        self,
        summary: str,
        mistakes: tuple[Mistake, ...] = (),
        attempted: bool = True,
        staff_detail: str = "",
    ) -> None:
        super().__init__(summary, mistakes, attempted)
        self.staff_detail = staff_detail  # the first failed case, with its input and results


def by_labels(opening: str, failed: Sequence[tuple[Case, Outcome]]) -> list[str]:
    """A line for each kind of failed case: its label, and the kind of failure."""
    kinds: dict[str, str] = {}
    for case, outcome in failed:
        if what := _kind_of_failure(case, outcome):
            kinds.setdefault(case.label, what)
    lines = [f"  {label}: {what}" for label, what in kinds.items()]
    if len(lines) > MOST_LABELS:
        shown = MOST_LABELS - 1
        lines[shown:] = [f"  and {len(lines) - shown} other kinds of input"]
    changed = [changed_arguments(outcome) for _, outcome in failed if outcome.changed]
    # The caller's name is left out, because the student's code chooses it.
    called = [called_library(LibraryCall(o.library_call.name)) for _, o in failed if o.library_call]
    return [f"{opening}{', on' if lines else '.'}", *lines, *changed[:1], *called[:1]]


def _kind_of_failure(case: Case, outcome: Outcome) -> str:
    if outcome.error:
        return f"it raised {outcome.error}"
    if shapes(outcome.value, case.expected) not in (None, shapes(case.expected, case.expected)):
        return "the result has the wrong shape"
    if has_floats_for_indices(outcome, case):
        return "the result holds floats, not ints"
    if is_right(outcome.value, case):
        return ""
    return "too few correct digits" if case.digits else "the result is wrong"
