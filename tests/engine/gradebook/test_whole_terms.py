"""Plays random terms. Every number that reaches the LMS must be the model's."""

import contextlib
import io
import shutil
import sqlite3
import tempfile
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test
from nbgrader.converters import Autograde, GenerateFeedback

from autograder.base.errors import CourseError
from autograder.base.nbgrader_settings import NbgraderSettings
from tests.engine.gradebook.model import TEST, WRITTEN, Answers, Choice, Student, Version
from tests.engine.gradebook.term import PEOPLE, Term, killed_at, quick_engine
from tests.notebooks import graded, hidden, written

WHO = st.sampled_from(list(PEOPLE))
WHY = st.sampled_from(["", "Sums.", "Multiples."])
READABLE = st.builds(Answers, st.booleans(), WHY, st.just(True))
ANSWERS = READABLE | st.just(Answers(False, "", readable=False))
THEN_GRADE = st.sampled_from([True, True, False])
KILL = st.none() | st.integers(0, 12) | st.integers(0, 50)
SEEN = Counter()


class WholeTerm(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.term = Term(Path(tempfile.mkdtemp()))
        self.version = Version()
        self.students = {student: Student() for student in PEOPLE}
        self.in_download = {}

    def teardown(self):
        shutil.rmtree(self.term.folder)

    @initialize(first=READABLE, second=READABLE)
    def the_deadline(self, first, second):
        for who, answers in zip(PEOPLE, (first, second), strict=False):
            self.hand_in(who, answers, late=False, then_grade=False)
        self.settle_everyone(1)

    @rule(kill=KILL)
    def grade(self, kill=None, marks=False):
        if kill is not None:
            with killed_at(kill) as killed:
                self.term.grade(marks)
            SEEN["kills"] += len(killed)
        self.term.grade(marks)
        for who, attempt in self.in_download.items():
            self.students[who].attempts.append(attempt)
        self.in_download = {}
        self.graded(*PEOPLE)
        self.check_the_upload()

    def graded(self, *students):
        for student in map(self.students.get, students):
            student.shown = (student.answers, self.version) if student.runs else None

    def check_the_upload(self):
        uploaded = self.term.upload()
        for who, student in self.students.items():
            score = student.final_score(self.version)
            if score is None:
                assert who not in uploaded
                assert who in self.term.report("upload-notes.txt")
                row = self.term.row(who)
                assert row["status"] in ("review", "missing") or "Waits for" in row["note"]
            else:
                expected = pytest.approx(100 * score / self.version.total, abs=0.0051)
                assert float(self.term.lms[who] or "nan") == expected, self.term.row(who)
            SEEN["held back" if score is None else "right numbers"] += 1

    def finish(self, then_grade):
        SEEN["steps"] += 1
        if then_grade:
            self.grade()

    @rule(
        who=WHO, answers=ANSWERS, late=st.sampled_from([False, False, True]), then_grade=THEN_GRADE
    )
    def hand_in(self, who, answers, late, then_grade):
        late = late or any(was_late for _, was_late in self.students[who].attempts)
        content = self.term.paper(answers.right, answers.why) if answers.readable else b"{"
        self.term.hand_in(who, content, late)
        self.in_download[who] = answers, late
        self.finish(then_grade)

    def decide(self, who, choice, kill, then_grade, refusable=False, **options):
        """`choice` is None for --undo."""
        student, before = self.students[who], self.decisions_logged()
        with contextlib.suppress(CourseError if refusable else ()):
            if kill is not None:
                with killed_at(kill) as killed:
                    self.term.resolve(who, **options)
                SEEN["kills"] += len(killed)
                then_grade = True
            if self.decisions_logged() == before:
                self.term.resolve(who, **options)
        if self.decisions_logged() != before:
            student.choices.append(choice) if choice else student.undo()
        self.graded(who)
        self.finish(then_grade)

    def decisions_logged(self):
        with contextlib.closing(sqlite3.connect(self.term.course.root / "gradebook.db")) as db:
            query = "SELECT count(*) FROM linreg_decision_log WHERE content LIKE '%linreg resolve%'"
            return db.execute(query).fetchone()

    @rule(who=WHO, score=st.integers(0, 7), kill=KILL, then_grade=THEN_GRADE)
    def set_the_score(self, who, score, kill, then_grade):
        choice = Choice("score", score, (self.students[who].answers, self.version.total))
        self.decide(who, choice, kill, then_grade, score=score, reason="why not")

    @rule(who=WHO, days=st.integers(0, 2), kill=KILL, then_grade=THEN_GRADE)
    def give_the_days_late(self, who, days, kill, then_grade):
        choice = Choice("days", days, self.students[who].handed)
        self.decide(who, choice, kill, then_grade, days_late=days)

    @rule(who=WHO, answers=READABLE, kill=KILL, then_grade=THEN_GRADE)
    def supply_a_notebook(self, who, answers, kill, then_grade):
        student, path = self.students[who], self.term.folder / "emailed.ipynb"
        path.write_bytes(self.term.paper(answers.right, answers.why).encoded())
        about = student.handed, student.doubt
        choice = Choice("notebook", answers, about, ends=("score", "accept"))
        self.decide(who, choice, kill, then_grade, notebook=path)

    @rule(
        who=WHO,
        question=st.sampled_from([TEST, WRITTEN]),
        score=st.integers(0, 2),
        kill=KILL,
        then_grade=THEN_GRADE,
    )
    def set_a_question(self, who, question, score, kill, then_grade):
        student = self.students[who]
        idle = not student.runs or student.fits("score", self.version)
        choice = Choice(question, score, (student.answers, self.version))
        self.decide(who, choice, kill, then_grade, idle, question=question, score=score, reason="x")

    @rule(who=WHO, kill=KILL, then_grade=THEN_GRADE)
    def accept(self, who, kill, then_grade):
        student = self.students[who]
        ends = ("score", *student.misfits(self.version))
        choice = Choice("accept", True, (student.answers, student.doubt), ends=ends)
        self.decide(who, choice, kill, then_grade, refusable=True, accept=True)

    @rule(who=WHO, kill=KILL, then_grade=THEN_GRADE)
    def undo(self, who, kill, then_grade):
        nothing = all(choice.by != "resolve" for choice in self.students[who].choices)
        self.decide(who, None, kill, then_grade, refusable=nothing)

    @rule(score=st.integers(0, 2))
    def settle_everyone(self, score):
        """Without this, most students would be held back most of the time."""
        self.grade()
        for who, student in self.students.items():
            if student.runs and student.final_score(self.version) is None:
                self.accept(who, kill=None, then_grade=False)
                if student.attempts and student.attempts[-1][1] and "days" not in student.latest:
                    self.give_the_days_late(who, score, kill=None, then_grade=False)
                if student.runs and student.waits(self.version):
                    self.mark_in_formgrader(who, WRITTEN, score, None, then_grade=False)
        self.grade()

    @rule(who=WHO, score=st.integers(0, 2), kill=KILL)
    def mark_in_a_sheet(self, who, score, kill):
        self.grade()
        student = self.students[who]
        if not student.runs or student.fits("score", self.version):
            return
        self.term.fill_in({who: str(score)})
        held = student.latest.get(WRITTEN)
        if student.waits(self.version) or (held and held.by == "sheet" and held.value != score):
            student.choices.append(Choice(WRITTEN, score, student.shown, "sheet"))
        self.grade(kill, marks=True)
        self.finish(False)

    @rule(
        who=WHO,
        question=st.sampled_from([TEST, WRITTEN]),
        score=st.none() | st.integers(0, 2),
        extra=st.sampled_from([None, None, 0.5]),
        then_grade=THEN_GRADE,
    )
    def mark_in_formgrader(self, who, question, score, extra, then_grade):
        student = self.students[who]
        if not student.shown:
            return
        # Opening the gradebook here keeps this edit apart from the one before, as the model does.
        self.term.open_the_gradebook()
        self.term.formgrader(who, question, score, extra if question == TEST else None)
        held = student.latest.get(question)
        if score != (held and held.value) or not student.fits(question, student.shown[1]):
            student.choices.append(Choice(question, score, student.shown, "formgrader"))
        if question == TEST:
            student.choices.append(Choice("extra", extra, by="formgrader"))
        self.finish(then_grade)

    @rule(who=WHO, button=st.sampled_from([Autograde, GenerateFeedback]), then_grade=THEN_GRADE)
    def press_a_button(self, who, button, then_grade):
        nbgrader = NbgraderSettings.of(self.term.course)
        nbgrader.directory.assignment_id, nbgrader.directory.student_id = "tiny", who
        student = self.students[who]
        if student.handed if button is Autograde else student.shown:
            button(nbgrader.directory, config=nbgrader.config, force=True).start()
            self.graded(who)
        self.finish(then_grade)

    @rule(
        version=st.builds(
            Version, st.booleans(), st.sampled_from([3, 3, 2, 6]), st.sampled_from([2, 2, 5])
        ),
        then_grade=THEN_GRADE,
    )
    def mend_a_test_or_change_the_points(self, version, then_grade):
        test = hidden("assert double(0) == 0" if version.lenient else "assert double(4) == 8")
        self.term.edit(
            graded(TEST, version.test_points, test), written(WRITTEN, version.written_points, "So.")
        )
        self.version = version
        self.finish(then_grade)

    @rule(who=WHO, then_grade=THEN_GRADE)
    def open_a_hand_in(self, who, then_grade):
        for notebook in self.term.course.submitted(who, "tiny").glob("*.ipynb"):
            (autosaves := notebook.with_name(".ipynb_checkpoints")).mkdir(exist_ok=True)
            shutil.copy(notebook, autosaves / "tiny-checkpoint.ipynb")
        self.finish(then_grade)

    @rule(then_grade=THEN_GRADE)
    def move_the_folder(self, then_grade):
        self.term.move()
        self.finish(then_grade)


@pytest.mark.parametrize(
    ("number", "terms", "steps"),
    [(0, 3, 15), *(pytest.param(n, 15, 40, marks=pytest.mark.long) for n in (1, 2))],
)
def test_whole_terms(number, terms, steps):
    SEEN.clear()
    chosen = settings(
        max_examples=terms,
        stateful_step_count=steps,
        deadline=None,
        database=None,
        phases=[Phase.generate],  # shrinking a term takes many minutes
        suppress_health_check=list(HealthCheck),
    )
    with quick_engine(), contextlib.redirect_stdout(io.StringIO()):
        run_state_machine_as_test(seed(number)(WholeTerm), settings=chosen)
    print(dict(SEEN))
    assert SEEN["right numbers"] and SEEN["held back"]
