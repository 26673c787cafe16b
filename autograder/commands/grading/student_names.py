"""Finds the student whom staff name on the command line."""

from collections.abc import Collection, Mapping

from autograder.base.errors import CourseError
from autograder.lms.text import letters, words

CANDIDATES_LISTED = 10


def find_student(given: str, names: Mapping[str, str], preferred: Collection[str]) -> str:
    """The id for an id or a full name. `preferred` is searched first: this assignment's students.

    Some LMSs give a student a new id for each assignment, so the course may have a name twice.
    """
    if given in names:
        return given
    # "Dev Patel" is "Patel, Dev" in a roster, and "pateldev" in Canvas's file names.
    parts = words(given)
    spellings = {"".join(parts[start:] + parts[:start]) for start in range(len(parts))}
    found = [student for student, name in names.items() if letters(name) in spellings]
    found = [student for student in found if student in preferred] or found
    if len(found) == 1:
        return found[0]
    if found:
        raise CourseError(f"{given!r} fits several students. Give an id: {_listed(found, names)}.")
    similar = [s for s in names if any(part in letters(f"{s} {names[s]}") for part in parts)]
    if similar := [student for student in similar if student in preferred] or similar:
        remedy = f"Give a full name or an id, such as: {_listed(similar, names)}."
    else:
        remedy = "Grade first, with --roster if they have not handed in, and see grades.csv."
    raise CourseError(f"The gradebook has no student {given!r}. {remedy}")


def _listed(students: list[str], names: Mapping[str, str]) -> str:
    shown = sorted(students)[:CANDIDATES_LISTED]
    return "; ".join(f"{s} ({names[s]})" if names[s] else s for s in shown)
