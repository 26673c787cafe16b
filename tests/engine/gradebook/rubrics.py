"""The tiny assignment's written question with a rubric, and the marking page's sheets."""

import json
import re

from autograder.base.plain_text import number
from autograder.reports.sheet_rows import marking_page, owner_key, owner_of
from tests.engine.reports.classes import save
from tests.notebooks import written

SUMS = ("sums", 1, "Says $f(x + y) = f(x) + f(y)$, the SECRET rule.", "Gives the first property.")
SCALE = ("scale", 1, "Says that multiples are kept.", "Gives the second property.")
AFFINE = ("affine", -1, "Calls $2x + 1$ linear.", "Gives a wrong example.")
HEADINGS = ["question", "mark", "comment", "criteria", "marker", "marked at", "key"]


def rubric(*criteria, more=""):
    items = "".join(f"- [{n}: {p}] {guide}\n  Students read: {s}\n" for n, p, guide, s in criteria)
    points = sum(max(criterion[1], 0) for criterion in criteria)
    return written("why", points, f"**Model answer.** It keeps both.\n\n{items}{more}")


def worth(criterion, points):
    return (criterion[0], points, *criterion[2:])


def page_data(course):
    page = marking_page(course, "tiny").read_text("utf-8")
    return json.loads(re.search(r'id="data">(.*?)</script>', page)[1])


def group_of(course, student):
    owner = owner_key("tiny", "why", student)
    (question,) = page_data(course)["questions"]
    groups = ((a, key) for a in question["answers"] for key in a["keys"] if owner_of(key) == owner)
    return question, *next(groups)


def shown(course, student, part="own"):
    pieces = page_data(course)["pieces"]
    return "".join(pieces[piece] for piece in group_of(course, student)[1][part])


def page_row(course, student, marker="Sam", minute=0, comment="", **shares):
    question, _, key = group_of(course, student)
    criteria = [(c, shares.get(c["name"], 0)) for c in question["criteria"]]
    awards = " ".join(f"{c['name']}#{c['wording']}={s}*{number(c['points'])}" for c, s in criteria)
    score = number(max(sum(c["points"] * share for c, share in criteria), 0))
    return ["why", score, comment, awards, marker, f"2030-01-01T00:{minute:02}:00.000Z", key]


def hand_back(course, name, *rows):
    return save(marking_page(course, "tiny").with_name(name), [HEADINGS, *rows])
