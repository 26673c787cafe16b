"""Finds the student whom staff name on the command line."""

from collections.abc import Collection, Mapping

from autograder.base.errors import CourseError
from autograder.lms.text import letters, words

CANDIDATES_LISTED = 10


def find_student(given: str, names: Mapping[str, str], in_class: Collection[str]) -> str:
    """The id for any id in the course, or for the full name of one of this assignment's students.

    Some LMSs give a student a new id for each assignment, so another assignment's would be wrong.
    """
    if given in names:
        return given
    found = [student for student in in_class if same_name(given, names[student])]
    if len(found) == 1:
        return found[0]
    if found:
        raise CourseError(f"{given!r} fits several students. Give an id: {_listed(found, names)}.")
    parts = words(given)
    if similar := [s for s in in_class if any(part in letters(s + names[s]) for part in parts)]:
        remedy = f"Give a full name or an id, such as: {_listed(similar, names)}."
    else:
        remedy = "Grade it first, with --roster if they have not handed in, and see grades.csv."
    raise CourseError(f"This assignment has no student {given!r}. {remedy}")


def same_name(name: str, other: str) -> bool:
    """Dev Patel is "Patel, Dev" in a roster, and "pateldev" in Canvas's file names."""
    parts = words(name)
    return letters(other) in {"".join(parts[start:] + parts[:start]) for start in range(len(parts))}


def _listed(students: list[str], names: Mapping[str, str]) -> str:
    shown = sorted(students)[:CANDIDATES_LISTED]
    return "; ".join(f"{s} ({names[s]})" if names[s] else s for s in shown)
