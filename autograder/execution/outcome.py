"""Makes one hand-in's result from how its tests ended, at the checks and at the notebook's end."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from autograder.base.errors import Stopped
from autograder.base.records import Doubt, Question, Run, Verdict
from autograder.execution.differences import PACKAGE, VERSION
from autograder.execution.runner import NOT_RUN, Rounds
from autograder.execution.scripts import Ending
from autograder.execution.session import Session
from autograder.execution.verdicts import cell_outputs, judge


def best_run(session: Session, results: list[Rounds]) -> Run:
    tests = {step.place: step.question for step in session.plan.all_steps if step.question}
    judged = [
        {place: judge(q, rounds.visible[place], rounds.whole[place]) for place, q in tests.items()}
        for rounds in results
    ]
    chosen = _choose(tests, judged)
    verdicts, doubts, failed_visibly = [], [], []
    for place, question in tests.items():
        rounds, verdict = results[chosen[place]], judged[chosen[place]][place]
        verdict = replace(verdict, message=session.text(verdict.message))
        verdicts.append(verdict)
        visible = rounds.visible[place]
        session.outputs[session.index[place]] = cell_outputs(verdict, question.points, visible)
        if visible.error and rounds.whole[place].error:
            failed_visibly.append(question.name)
        # The version that was not chosen might have won on the student's machine.
        doubts += [d for each in results for d in _doubts(question.name, each.whole[place])]
    return Run(tuple(verdicts), session.outputs, tuple(failed_visibly), tuple(doubts))


def _choose(tests: dict[int, Question], judged: list[dict[int, Verdict]]) -> dict[int, int]:
    """For each test, the index of the verdicts that count. The tests of one answer share it."""
    by_answer = defaultdict(list)
    for place, question in tests.items():
        by_answer[question.answers or place].append(place)
    chosen: dict[int, int] = {}
    for places in by_answer.values():
        merits = [_merit([verdicts[place] for place in places]) for verdicts in judged]
        chosen |= dict.fromkeys(places, merits.index(max(merits)))
    return chosen


def _merit(verdicts: list[Verdict]) -> tuple[float, int, int]:
    """Points come first. Among equals, the feedback is about the student's own, written work."""
    return (
        sum(verdict.points for verdict in verdicts),
        sum(verdict.attempted for verdict in verdicts),
        sum(not verdict.lending for verdict in verdicts),
    )


def _doubts(question: str, ending: Ending) -> Iterator[Doubt]:
    for difference in sorted(ending.differences):
        if difference.startswith(PACKAGE):
            package = difference.removeprefix(PACKAGE)[:80]
            yield Doubt(f"it needs the package {package}, which the grader lacks", (question,))
        elif difference.startswith(VERSION):
            error = difference.removeprefix(VERSION)[:200]
            cause = f'it may need other versions, since it fails with "{error}"'
            yield Doubt(cause, (question,), from_versions=True)
    if ending.converted:
        cause = f"a test passed it a {ending.converted}, which it could not be given as it was"
        yield Doubt(cause, (question,))
    if isinstance(ending.error, Stopped) and str(ending.error) == NOT_RUN:
        cause = "the notebook used up its time (notebook_seconds) before every test had run"
        yield Doubt(cause, (question,))
