"""Generated downloads and gradebooks, laid out as each system is documented to lay them out."""

import csv
import io
import json
import re
import zipfile
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import nbformat

from autograder.base.course import Course
from autograder.base.records import Assignment, Mark, Question, Result, Status
from autograder.base.tables import read_table
from autograder.lms.rosters import read_roster
from autograder.lms.upload import prepare_upload, write_upload
from autograder.submissions.imports import import_download
from autograder.submissions.submitted import read_submissions

NAME = "02-least-squares"
NOTEBOOK = f"{NAME}.ipynb"
MONDAY, TUESDAY = datetime(2026, 3, 2, 13, 15), datetime(2026, 3, 3, 9, 5)


@dataclass(frozen=True)
class Person:
    first: str
    last: str
    username: str
    number: int


JANE = Person("Jane", "Doe", "jdoe", 101)
NAMESAKE = Person("Jane", "Doe", "j_doe2", 102)
JOSE = Person("José", "Núñez-O'Hara", "jnunez", 103)
MING = Person("明", "李", "mli", 104)
ABSENT = Person("Abe", "Sent", "asent", 105)
CLASS = (JANE, NAMESAKE, JOSE, MING, ABSENT)


def work(score):
    """Stands in for a notebook that earns `score`."""
    return json.dumps({"cells": [{"score": score}]}).encode()


def canvas_file(person, file=NOTEBOOK, late=False, attachment=None):
    name = "".join(c for c in (person.last + person.first).lower() if c.isalnum() or c == "_")
    attachment = attachment or 9000 + person.number
    return f"{name}{'_LATE' * late}_{person.number}_{attachment}_{file}"


def moodle_file(person, file=NOTEBOOK, joint="/", name=None):
    name = name or f"{person.first} {person.last}".replace("'", "")
    return f"{name}_{person.number}_assignsubmission_file{joint}{file}"


def blackboard_files(
    person, content, file=NOTEBOOK, time=MONDAY, word="attempt", title="Least_squares 2"
):
    stem = f"{title}_{person.username}_{word}_{time:%Y-%m-%d-%H-%M-%S}"
    receipt = f"Name: {person.first} {person.last} ({person.username})\r\nAssignment: Least_squares"
    return {f"{stem}_{file}": content, f"{stem}.txt": receipt.encode()}


def brightspace_file(
    person, file=NOTEBOOK, time=MONDAY, joint="/", name="{0.first} {0.last} {0.username}"
):
    when = f"{time:%b} {time.day}, {time.year} {time.hour % 12 or 12}{time:%M %p}"
    return f"{person.number}-7700 - {name.format(person)} - {when}{joint}{file}"


def files_of(system, contents, **options):
    """`contents` gives each person's notebook."""
    if system == "blackboard":
        each = [blackboard_files(p, content, **options) for p, content in contents.items()]
        return {name: content for files in each for name, content in files.items()}
    namer = {"canvas": canvas_file, "moodle": moodle_file, "brightspace": brightspace_file}[system]
    index = {"index.html": b"<html>"} if system == "brightspace" else {}
    return {namer(person, **options): content for person, content in contents.items()} | index


def canvas_rows(people, cells, title, maximum):
    headings = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    return [
        [*headings, "Quiz 1 (4700)", f"{title} (4711)", "Current Score"],
        ["    Points Possible", "", "", "", "", "5.00", f"{maximum:.2f}", "(read only)"],
        *(
            [
                f"{p.last}, {p.first}",
                str(p.number),
                f"S{p.number}",
                p.username,
                "A",
                "4.50",
                c,
                "90",
            ]
            for p, c in zip(people, cells, strict=True)
        ),
    ]


def moodle_rows(people, cells, title, maximum):
    headings = ["Identifier", "Full name", "Email address", "Status", "Grade", "Maximum Grade"]
    rest = [f"{maximum:.2f}", "Yes", "Monday, 2 March 2026, 1:15 PM", "-", ""]
    return [
        [
            *headings,
            "Grade can be changed",
            "Last modified (submission)",
            "Last modified (grade)",
            "Feedback comments",
        ],
        *(
            [
                f"Participant {p.number}",
                f"{p.first} {p.last}",
                f"{p.username}@example.edu",
                "Submitted for grading",
                c,
                *rest,
            ]
            for p, c in zip(people, cells, strict=True)
        ),
    ]


WORKSHEET_HEADINGS = {
    "English": "Identifier,Full name,Email address,Status,Grade,Maximum Grade,"
    "Marking workflow state,Grade can be changed,Last modified (submission),Online text,"
    "Last modified (grade),Feedback comments",
    "German": "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,"
    "Bewertungsworkflow,Bewertung kann geändert werden,Zuletzt geändert (Abgabe),Texteingabe,"
    "Zuletzt geändert (Bewertung),Feedback als Kommentar",
}


def moodle_worksheet(language, people):
    """A worksheet with its optional columns. `people` gives the cells that are not the usual."""
    word, yes = ("Participant ", "Yes") if language == "English" else ("Teilnehmer/in", "Ja")

    def row(p, status="Submitted", changeable=yes, handed_in="2 March 2026, 13:15", graded="-"):
        who = [f"{word}{p.number}", f"{p.first} {p.last}", f"{p.username}@example.edu"]
        return [*who, status, "", "10.00", "Open", changeable, handed_in, "", graded, "Was 8.50"]

    return [WORKSHEET_HEADINGS[language].split(","), *(row(p, **c) for p, c in people.items())]


def blackboard_rows(people, cells, title, maximum):
    headings = ["Last Name", "First Name", "Username", "Student ID", "Availability"]
    return [
        [
            *headings,
            "Quiz 1 [Total Pts: 5 Score] |660400",
            f"{title} [Total Pts: {maximum} Score] |660463",
        ],
        *(
            [p.last, p.first, p.username, f"00{p.number}", "Yes", "4.50", c]
            for p, c in zip(people, cells, strict=True)
        ),
    ]


def brightspace_rows(people, cells, title, maximum):
    items = [
        "Quiz 1 Points Grade <Numeric MaxPoints:5>",
        f"{title} Points Grade <Numeric MaxPoints:{maximum}>",
    ]
    return [
        ["OrgDefinedId", "Username", *items, "End-of-Line Indicator"],
        *(
            [f"#2006{p.number}", f"#{p.username}", "4.5", c, "#"]
            for p, c in zip(people, cells, strict=True)
        ),
    ]


GRADEBOOKS = {
    "canvas": (canvas_rows, 6),
    "moodle": (moodle_rows, 4),
    "blackboard": (blackboard_rows, 6),
    "brightspace": (brightspace_rows, 3),
}
SYSTEMS = list(GRADEBOOKS)


def gradebook(system, cells=None, people=CLASS, title="Homework 2: Least squares", maximum=10):
    return GRADEBOOKS[system][0](people, cells or [""] * len(people), title, maximum)


UPLOADED_COLUMNS = {
    "canvas": (0, 1, 2, 3, 4, 6),
    "moodle": (0, 1, 4, 8),
    "blackboard": (0, 1, 2, 3, 6),
    "brightspace": (0, 1, 3, 4),
}


def upload_rows(system, cells, **options):
    """The upload that gives these scores, with no row where a cell is empty."""
    rows = gradebook(system, cells, **options)
    filled = [row for row in rows if row[GRADEBOOKS[system][1]]]
    return [[row[i].strip() for i in UPLOADED_COLUMNS[system]] for row in filled]


def table_bytes(rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def zip_bytes(files, date=(2026, 3, 4, 12, 0, 0)):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name, date), data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def write_folder(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def tree(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


class Staff:
    """Runs the LMS steps of `linreg grade`, and reads each score from the stand-in notebook."""

    def __init__(self, folder, name=NAME):
        self.folder, self.name, self.memory = folder, name, {}
        self.course = Course(folder / "course")
        write_folder(self.course.root, {f"solutions/{n}/{n}.ipynb": b"" for n in (NAME, "03-next")})
        question = Question("fit", 10, False, False, "", "", "", ())
        self.assignment = Assignment(name, "Fitting a line", Path(), (), (question,), {})

    def take(self, files, name="submissions.zip", **options):
        write_folder(self.folder, {name: zip_bytes(files, **options)})
        return import_download(self.course, self.name, self.folder / name)

    def roster(self, rows, column=None):
        content = rows if isinstance(rows, bytes) else table_bytes(rows)
        write_folder(self.folder, {"gradebook.csv": content})
        return read_roster(self.folder / "gradebook.csv", self.assignment, column)

    def submissions(self, rows=None, **options):
        roster = self.roster(rows) if rows else None
        return read_submissions(self.course, self.name, roster, **options)[0]

    def scores(self):
        return {s.student.id: score_of(s) for s in self.submissions()}

    def results(self, roster, accept=False):
        submissions, absent = read_submissions(self.course, self.name, roster)
        results = [Result(student, Status.MISSING) for student in absent]
        for s in submissions:
            score = score_of(s)
            status = Status.REVIEW if (s.concern or score is None) and not accept else Status.GRADED
            results.append(Result(s.student, status, s, score, marks=(Mark("fit", score),)))
            page = self.course.feedback_page(s.student.id, self.name)
            write_folder(page.parent, {page.name: f"<main><p>{score}</p></main>".encode()})
        return results

    def configure(self, settings):
        write_folder(self.course.root, {"course.toml": settings.encode()})
        self.course = Course(self.course.root)

    def send(self, rows=None, change=lambda result: result, accept=False):
        """Returns the assignment's column as the LMS would have it after importing the upload."""
        roster = self.roster(rows) if rows else None
        results = [change(result) for result in self.results(roster, accept)]
        self.outcome = prepare_upload(self.course, self.assignment, roster, results, self.memory)
        self.memory = json.loads(json.dumps(self.outcome.memory))
        self.files = write_upload(self.course, self.name, self.outcome)
        self.said = "\n".join(self.outcome.notices)
        self.upload = next((f for f in self.files if f.suffix != ".zip"), None)
        if not self.upload:
            return None
        return after_import(roster, read_table(self.upload).rows)

    def feedback(self):
        (path,) = (file for file in self.files if file.suffix == ".zip")
        with zipfile.ZipFile(path) as archive:
            return {name: score_shown(name, archive.read(name)) for name in archive.namelist()}


def after_import(roster, upload):
    """Like an LMS, finds columns by their headings and rows by their ids."""
    export = [[cell.strip() for cell in row] for row in roster.table.rows]
    key, grade = roster.export.required_columns[0], roster.column.index
    at_key, at_grade = (upload[0].index(export[roster.heading_row][i]) for i in (key, grade))
    uploaded = {row[at_key]: row[at_grade] for row in upload[1:]}
    rows = [export[row.index] for row in roster.export.rows]
    return [uploaded.get(row[key], row[grade]) for row in rows]


def score_shown(name, content):
    """Opens a feedback file as the program for its extension would."""
    if name.endswith(".zip"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            (inner,) = archive.namelist()
            return score_shown(inner, archive.read(inner))
    text = content.decode()
    if name.endswith(".ipynb"):
        notebook = nbformat.reads(text, as_version=4)
        nbformat.validate(notebook)
        text = notebook.cells[-1].source
    return re.search("<p>(.*)</p>", text)[1]


def score_of(submission):
    for path in sorted(submission.folder.glob("*.ipynb")):
        if path.read_bytes().endswith(b"}"):
            return json.loads(path.read_bytes())["cells"][0]["score"]
    return None
