"""`linreg demo`: the whole path, from the book to a filled-in gradebook, on a generated class."""

from collections.abc import Sequence
from contextlib import chdir
from pathlib import Path

from autograder.base.course import Course
from autograder.base.errors import CourseError
from autograder.base.files import write_whole
from autograder.base.records import Assignment
from autograder.commands.build import build
from autograder.commands.demo_folder import fresh_course
from autograder.commands.grade import grade
from autograder.commands.release import release
from autograder.demo.download import canvas_download, canvas_gradebook, user_id
from autograder.demo.markers import HEADINGS, generated_marks
from autograder.demo.students import GeneratedStudent, generate_class
from autograder.execution.sandbox import obstacle
from autograder.release.assignment import load_assignment
from autograder.reports.sheet_rows import marking_page, read_rows, sheets_folder
from autograder.reports.spreadsheets import csv_text

ASSIGNMENT = "02-least-squares"
CLASS_SIZE = 30
DOWNLOAD, ROSTER = Path("submissions.zip"), Path("gradebook.csv")
LEFT_UNMARKED = 6  # answers to each question, for the user to try the marking page on


def demo(folder: Path) -> None:
    course = fresh_course(folder)
    print("The demo works in a course folder of its own.\n$ cd demo")
    with chdir(course.root):  # so that the paths it prints fit the commands it shows
        _step(1, "Release the assignments", "linreg release")
        release(course, None)
        _step(2, "Build the book", "linreg build")
        build(course, pdf=False)
        _step(3, f"Generate a Canvas download and gradebook for a class of {CLASS_SIZE}")
        assignment = load_assignment(course, ASSIGNMENT)
        hand_ins = _generate(course, assignment)

        command = f"linreg grade {ASSIGNMENT} {DOWNLOAD} --roster {ROSTER}"
        _step(4, "Grade it", command)
        _grade(course)
        sheets = sheets_folder(course, ASSIGNMENT).relative_to(course.root)
        _step(5, "Mark most written answers, with generated marks", f"{command} --marks {sheets}")
        _fill_in(sheets, assignment)
        _grade(course, sheets)
    _conclude(course, next(h for h in hand_ins if h.wrong and not h.mishap))


def _step(number: int, title: str, command: str = "") -> None:
    print(f"\n== {number} of 5: {title}" + (f"\n$ {command}" if command else ""), flush=True)


def _generate(course: Course, assignment: Assignment) -> list[GeneratedStudent]:
    hand_ins = generate_class(assignment, CLASS_SIZE, mishaps=True)
    write_whole(DOWNLOAD, canvas_download(hand_ins))
    write_whole(ROSTER, canvas_gradebook(assignment, hand_ins))
    print("None of them exists. Besides the usual mistakes, these befall one each:")
    for hand_in in hand_ins:
        if hand_in.mishap:
            print(f"  {hand_in.name.partition(',')[0]}  {hand_in.mishap}")
    return hand_ins


def _grade(course: Course, *marks: Path) -> None:
    # Unconfined is safe here: every line of these hand-ins is the project's own.
    if grade(course, ASSIGNMENT, DOWNLOAD, roster=ROSTER, marks=marks, sandbox=not obstacle()):
        raise CourseError("The grader failed on the generated class. The notes above say where.")


def _fill_in(sheets: Path, assignment: Assignment) -> None:
    """Stands in for two markers at the marking page."""
    rows: list[Sequence[str]] = [HEADINGS]
    for question in (question for question in assignment.questions if question.written):
        keys = [row.key for row in read_rows(sheets / f"{question.name}.csv") if row.key]
        rows += generated_marks(question, keys[:-LEFT_UNMARKED])
    write_whole(sheets / "generated-marks.csv", csv_text(rows))


def _conclude(course: Course, example: GeneratedStudent) -> None:
    reports = course.reports(ASSIGNMENT)
    (feedback,) = course.root.glob(f"feedback/*-{user_id(example)}/{ASSIGNMENT}/*.html")
    places = {
        "The book": course.root / "_build/html/index.html",
        "A student's download": course.download(ASSIGNMENT),
        "The class report": reports / "report.html",
        "The marking page, to try": marking_page(course, ASSIGNMENT),
        "A student's feedback": feedback,
        "Grades, and files for the LMS": reports,
    }
    print("\n== What to open")
    for label, path in places.items():
        print(f"{label:<30} {path}")
    print("\nTo teach the course, make a folder of your own with `linreg init DIR`.")
    if reason := obstacle():
        print(
            f"This machine cannot grade confined: {reason}. The generated class ran unconfined. "
            "Grade real hand-ins in a container, as docs/container.md shows."
        )
    else:
        print("This machine can grade confined, and did so here.")
