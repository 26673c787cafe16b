"""A generated class as Canvas would hand it over, or as folders in submitted/."""

import csv
import io
import re
from collections.abc import Sequence

from autograder.base.course import Course
from autograder.base.files import write_whole
from autograder.base.records import Assignment
from autograder.demo.students import GeneratedStudent
from autograder.release import handout


def canvas_download(hand_ins: Sequence[GeneratedStudent]) -> bytes:
    files: dict[str, bytes] = {}
    for hand_in in hand_ins:
        student = re.sub(r"\W", "", hand_in.name.lower()) + ("_LATE" if hand_in.late else "")
        for name, content in hand_in.files.items():
            files[f"{student}_{user_id(hand_in)}_{700_000 + len(files)}_{name}"] = content
    return handout.zipped(files)


def canvas_gradebook(assignment: Assignment, hand_ins: Sequence[GeneratedStudent]) -> bytes:
    text = io.StringIO()
    rows = csv.writer(text)
    student_columns = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    rows.writerow([*student_columns, f"{assignment.name} (4711)", "Current Score"])
    rows.writerow(["    Points Possible", *[""] * 4, f"{assignment.max_score:.2f}", "(read only)"])
    for hand_in in hand_ins:
        ids = [user_id(hand_in), f"G{hand_in.number:04}", _login(hand_in)]
        rows.writerow([hand_in.name, *ids, "Generated class", "", ""])
    return text.getvalue().encode()


def write_submitted(course: Course, assignment: str, hand_ins: Sequence[GeneratedStudent]) -> None:
    for hand_in in hand_ins:
        for name, content in hand_in.files.items():
            write_whole(course.submitted(_login(hand_in), assignment) / name, content)


def user_id(hand_in: GeneratedStudent) -> int:
    return 10_000 + hand_in.number


def _login(hand_in: GeneratedStudent) -> str:
    return f"generated-{hand_in.number:04}"
