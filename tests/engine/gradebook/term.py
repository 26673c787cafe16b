"""A small Canvas class on the tiny assignment, with an engine quick enough for many runs."""

import contextlib
import os
import sqlite3
from unittest import mock

import sqlalchemy

from autograder.base.course import Course
from autograder.base.records import CellKind, Run, Verdict
from autograder.commands.grade import grade
from autograder.commands.resolve import resolve
from autograder.gradebook.store import open_gradebook
from autograder.release.assignment import load_assignment
from autograder.reports.sheet_rows import sheets_folder
from tests.commands import grades
from tests.engine.grading.students import DOUBLE, TOTAL, WRONG_DOUBLE, Paper
from tests.engine.lms.generated import Person, canvas_file, gradebook, table_bytes, zip_bytes
from tests.engine.reports.classes import filled, rows_of, save
from tests.notebooks import tiny_cells, tiny_course, write_source

PEOPLE = {
    "pateldev-canvas-101": Person("Dev", "Patel", "dev", 101),
    "doejane-canvas-102": Person("Jane", "Doe", "jane", 102),
    "doejane-canvas-103": Person("Jane", "Doe", "jane2", 103),
}
DEV, JANE, OTHER_JANE = PEOPLE


class QuickEngine(contextlib.AbstractContextManager):
    """Runs the cells in this process. Only the tests' own code is ever given to it."""

    def __exit__(self, *_):
        pass

    def run(self, config, jobs, examiners=1):
        points = {question.name: question.points for question in config.assignment.questions}
        for job, work in jobs:
            names, verdicts = {}, []
            for cell in (cell for cell in work.cells if cell.is_code):
                test = config.assignment.cells[cell.place] if cell.kind is CellKind.TEST else None
                try:
                    exec((test or cell).source, names)
                    verdicts += [Verdict(test.name, points[test.name])] if test else []
                except Exception as error:
                    tried = not isinstance(error, NotImplementedError)
                    verdicts += [Verdict(test.name, 0, "No.", attempted=tried)] if test else []
            failed = (v.question for v in verdicts if not v.points and "visible" in v.question)
            yield job, work, Run(tuple(verdicts), failed_visibly=tuple(failed))


@contextlib.contextmanager
def quick_engine():
    with contextlib.ExitStack() as stack:
        for module in ("grade", "resolve", "nbgrader_commands"):
            stack.enter_context(mock.patch(f"autograder.commands.{module}.Engine", QuickEngine))
        for module in ("grade", "resolve"):
            stack.enter_context(mock.patch(f"autograder.commands.{module}.obstacle", lambda: ""))
        yield


class Killed(BaseException):
    pass


@contextlib.contextmanager
def killed_at(write):
    """Stops the code within at its nth commit, rename or deletion, and refuses all later ones.

    Yields a list, which is not empty afterwards if the code got that far.
    """
    left, deaths = [write], []

    def count(*arguments, **_):
        if not str(arguments[0]).endswith(".lock"):  # the system would release that
            left[0] -= 1
            if left[0] < 0:
                deaths.append(write)
                raise Killed

    def counted(function):
        def call(path, *arguments, **options):
            if options.get("dir_fd") or os.path.lexists(path):
                count(path)
            return function(path, *arguments, **options)

        return call

    names = ("replace", "rename", "unlink", "rmdir")
    sqlalchemy.event.listen(sqlalchemy.Engine, "commit", count)
    try:
        with (
            mock.patch.multiple(os, **{name: counted(getattr(os, name)) for name in names}),
            contextlib.suppress(Killed),
        ):
            yield deaths
    finally:
        sqlalchemy.event.remove(sqlalchemy.Engine, "commit", count)


class Term:
    """The instructor's and the students' actions, and the LMS."""

    def __init__(self, folder):
        self.folder, self.course = folder, tiny_course(folder / "course")
        (self.course.root / "course.toml").write_text("late_penalty_per_day = 10")
        self.blank = Paper.blank(self.course).notebook
        self.files, self.uploads = {}, 0
        self.lms = dict.fromkeys(PEOPLE, "")  # out of 100

    def paper(self, right=True, why=""):
        paper = Paper(self.blank).write("double", DOUBLE if right else WRONG_DOUBLE)
        paper.write("total", TOTAL)
        return paper.write("why", why) if why else paper

    def hand_in(self, student, content, late=False, name="tiny.ipynb"):
        self.uploads += 1
        content = content.encoded() if isinstance(content, Paper) else content
        self.files[student] = canvas_file(PEOPLE[student], name, late, self.uploads), content

    def arguments(self):
        """Writes the LMS's download and export, and returns their paths."""
        download, roster = self.folder / "submissions.zip", self.folder / "gradebook.csv"
        download.write_bytes(zip_bytes(dict(self.files.values())))
        rows = gradebook("canvas", list(self.lms.values()), list(PEOPLE.values()), "Tiny", 100)
        roster.write_bytes(table_bytes(rows))
        return download if self.files else None, roster

    def grade(self, marks=False):
        download, roster = self.arguments()
        sheets = [sheets_folder(self.course, "tiny")] if marks else []
        assert grade(self.course, "tiny", download, roster=roster, marks=sheets) == 0

    def resolve(self, student, **options):
        resolve(self.course, "tiny", [student], **options)

    def supply(self, student, paper):
        (self.folder / "emailed.ipynb").write_bytes(paper.encoded())
        self.resolve(student, notebook=self.folder / "emailed.ipynb")

    def row(self, student):
        return grades(self.course)[student]

    def standing(self, student):
        return self.row(student)["status"], self.row(student)["score"]

    def upload(self):
        """Imports the upload file into the LMS, and returns the cells that it changed."""
        headings, *rows = rows_of(self.course.reports("tiny") / "upload-to-canvas.csv")
        column = next(index for index, text in enumerate(headings) if text.startswith("Tiny"))
        cells = {row[headings.index("ID")]: row[column] for row in rows}
        new = {s: cells.get(str(person.number), "") for s, person in PEOPLE.items()}
        changed = {s: cell for s, cell in new.items() if cell and cell != self.lms[s]}
        self.lms |= changed
        return changed

    def fill_in(self, marks):
        """Gives these students' rows their marks, and empties everyone else's."""
        for sheet in sheets_folder(self.course, "tiny").glob("*.csv"):
            save(sheet, filled(sheet, dict.fromkeys(PEOPLE, "") | marks))

    def formgrader(self, student, question, score, extra_credit=None):
        """As formgrader's handler saves a grade."""
        with contextlib.closing(sqlite3.connect(self.course.root / "gradebook.db")) as db, db:
            changed = db.execute(
                "UPDATE grade SET manual_score = :score, extra_credit = :extra,"
                " needs_manual_grade = (:score IS NULL AND auto_score IS NULL)"
                " WHERE cell_id IN (SELECT id FROM base_cell WHERE name = :question)"
                " AND notebook_id IN (SELECT n.id FROM submitted_notebook n"
                "  JOIN submitted_assignment a ON n.assignment_id = a.id"
                "  WHERE a.student_id = :student)",
                {"student": student, "question": question, "score": score, "extra": extra_credit},
            )
            assert changed.rowcount == 1

    def open_the_gradebook(self):
        with open_gradebook(self.course, load_assignment(self.course, "tiny")):
            pass

    def edit(self, *cells):
        """Writes the original source notebook, with these cells replaced or added."""
        edited = {cell.id: cell for cell in (*tiny_cells(), *cells)}
        write_source(self.course, "tiny", list(edited.values()))

    def move(self):
        root = self.course.root
        self.course = Course(root.rename(root.with_name(f"{root.name}-moved"[-40:])))

    def report(self, name="report.html"):
        return (self.course.reports("tiny") / name).read_text()
