"""Marking sheets, from writing them to reading them back."""

from dataclasses import replace

import pytest

from autograder.base.errors import CourseError
from autograder.base.records import ManualMark, Status
from autograder.reports.marks import read_marks
from tests.engine.reports.classes import (
    blank,
    changed_since_marked,
    filled,
    right,
    rows_of,
    save,
    stopped,
    write_sheets,
)

CLASS = [right("ada"), right("bo", why='Two lines,\nand a "quote"; né 数'), right("cy")]
FIRST_ANSWER = 6


@pytest.fixture
def sheet(course, assignment):
    (path,) = write_sheets(course, assignment, CLASS)
    return path


def signed(result, given):
    written = replace(result.marks[-1], signatures=given.signatures)
    return replace(result, marks=(*result.marks[:-1], written))


def students_in(path):
    return [row[0] for row in rows_of(path)[FIRST_ANSWER:]]


def test_a_sheet_has_the_guide_then_each_waiting_answer(course, assignment):
    others = [right("done", mark=2), blank("idle"), stopped("gone", Status.MISSING)]
    (sheet,) = write_sheets(course, assignment, CLASS + others)
    rows = rows_of(sheet)
    assert sheet == course.reports("tiny") / "marking" / "why.csv"
    assert rows[2] == ["Guide", "It keeps sums and multiples.\n\nOne point for each."]
    assert [row[:4] for row in rows[FIRST_ANSWER:]] == [
        [result.student.id, result.answers["why"], "", ""] for result in CLASS
    ]


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_no_cell_is_a_formula_whatever_separator_opens_it(course, assignment, separator):
    answers = ["=1+1", " @SUM(A1)", "\t-2+3", "a;=1+1", "a\n+cmd|x", 'a\t"=1"', "\r=1", "\0=1"]
    results = [right(f"={index}", why=answer) for index, answer in enumerate(answers)]
    (sheet,) = write_sheets(course, assignment, results)
    cells = [cell for row in rows_of(sheet, delimiter=separator) for cell in row]
    assert [cell for cell in cells if cell.lstrip(" \t\r").startswith(tuple("=+-@"))] == []


def test_a_long_answer_fits_a_cell_and_says_where_the_rest_is(course, assignment):
    (sheet,) = write_sheets(course, assignment, [right("ada", why="word " * 50_000)])
    row = rows_of(sheet)[-1]
    assert len(row[1]) < 32_767 and "feedback page" in row[4]


def test_a_blank_sheet_takes_in_a_late_answer(course, assignment, sheet):
    assert write_sheets(course, assignment, [*CLASS, right("late")]) == [sheet]
    assert students_in(sheet) == ["ada", "bo", "cy", "late"]


@pytest.mark.parametrize("column", [1, 2, 3, 4])
def test_a_sheet_with_anything_typed_in_it_is_kept(course, assignment, sheet, column):
    rows = rows_of(sheet)
    rows[-1][column] = "1"
    typed = save(sheet, rows).read_bytes()
    for late in (["dee"], ["dee"], ["dee", "eve"]):
        sheets = write_sheets(course, assignment, CLASS + [right(name) for name in late])
        assert sheet.read_bytes() == typed
        assert {path.name for path in sheets} == {"why.csv", "why-2.csv"}
        assert students_in(sheet.with_name("why-2.csv")) == late


def test_a_sheet_saved_as_something_unreadable_is_kept_too(course, assignment, sheet):
    sheet.write_bytes(b"PK\3\4\0\0 a workbook")
    (fresh,) = write_sheets(course, assignment, CLASS)
    assert sheet.read_bytes().startswith(b"PK") and students_in(fresh) == ["ada", "bo", "cy"]


def test_a_changed_answer_gets_a_new_row_and_its_old_mark_is_refused(course, assignment, sheet):
    save(sheet, filled(sheet, {"ada": "2"}))
    results = [changed_since_marked(right("ada", mark=2), "Something else.")]
    marks, problems = read_marks([sheet], assignment, results)
    assert marks == [] and "changed this answer" in problems[0]

    (second,) = write_sheets(course, assignment, results)
    assert "It was given 2" in rows_of(second)[-1][4]
    save(second, filled(second, {"ada": "2"}))
    assert read_marks([sheet.parent], assignment, results) == ([ManualMark("ada", "why", 2)], [])


@pytest.mark.parametrize(
    ("encoding", "separator"),
    [("utf-8-sig", ","), ("utf-8", ";"), ("utf-16", "\t")],
)
def test_parts_saved_by_spreadsheets_come_back(assignment, sheet, tmp_path, encoding, separator):
    rows = filled(sheet, {"ada": ("1,5", "Très bien,\nmais…"), "bo": " 2 ", "cy": "0"})
    guide_and_one = save(tmp_path / "a.csv", rows[:-2], encoding, delimiter=separator)
    bare_rows = save(tmp_path / "b.csv", [rows[-1], [], rows[-2]], encoding, delimiter=separator)
    assert read_marks([guide_and_one, bare_rows], assignment, CLASS) == (
        [
            ManualMark("ada", "why", 1.5, "Très bien,\nmais…"),
            ManualMark("cy", "why", 0),
            ManualMark("bo", "why", 2),
        ],
        [],
    )


@pytest.mark.parametrize(
    ("encoding", "comment"), [("cp1252", "Très bien"), ("cp1251", "Отлично"), ("gbk", "很好")]
)
def test_a_comment_in_a_code_page_is_listed_not_garbled(assignment, sheet, encoding, comment):
    rows = filled(sheet, {"ada": ("1", comment), "cy": ("2", "Good")})
    del rows[-2]  # an answer that no code page holds
    marks, (problem,) = read_marks([save(sheet, rows, encoding)], assignment, CLASS)
    assert marks == [ManualMark("cy", "why", 2, "Good")]
    assert "(ada, why)" in problem and "CSV UTF-8" in problem


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("answer", ["a;" * 300, "a," * 300, "1\t2\t3\t4\t5\t6\n" * 90])
def test_no_answer_hides_the_separator(course, assignment, answer, separator):
    results = [right("ada", why=answer)]
    (sheet,) = write_sheets(course, assignment, results)
    save(sheet, filled(sheet, {"ada": "1"}), delimiter=separator)
    assert read_marks([sheet], assignment, results) == ([ManualMark("ada", "why", 1)], [])


def test_columns_may_be_moved_added_and_dropped_and_sheets_pasted_together(assignment, sheet):
    rows = filled(sheet, {"ada": "1", "bo": "2"})
    moved = [["Marker", "KEY", " Comment", "Mark"], ["Jo", rows[-2][5], "Good", "2"]]
    save(sheet, [*rows[:-2], *rows[: FIRST_ANSWER - 1], *moved])
    marks = [ManualMark("ada", "why", 1), ManualMark("bo", "why", 2, "Good")]
    assert read_marks([sheet], assignment, CLASS) == (marks, [])


def test_ids_that_a_spreadsheet_mangles_still_find_their_students(course, assignment):
    saved_as = {"007": "7", "7": "7", "12345678901234567": "1.23457E+16", "mar1": "01-Mar"}
    results = [right(student) for student in saved_as]
    (sheet,) = write_sheets(course, assignment, results)
    given = dict(zip(saved_as, ["0", "0.5", "1", "2"], strict=True))
    rows = filled(sheet, given)
    save(sheet, [[saved_as.get(row[0], row[0]), *row[1:]] for row in rows if row])
    marks, problems = read_marks([sheet], assignment, results)
    assert {m.student: m.score for m in marks} == {s: float(m) for s, m in given.items()}
    assert problems == []


@pytest.mark.parametrize(
    ("typed", "score"),
    [("2.0", 2), (",5", 0.5), ("1 / 2", 1), ("'1", 1), ("2E+00", 2), ("１．５", 1.5)],
)
def test_spellings_of_a_mark(assignment, sheet, typed, score):
    save(sheet, filled(sheet, {"ada": typed}))
    assert read_marks([sheet], assignment, CLASS) == ([ManualMark("ada", "why", score)], [])


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((text, "out of range") for text in ["2.5", "-1", "1/10", "9" * 400]),
        *((text, "not a number") for text in ["nan", "inf", "50%", "01-Feb", "1_0", "1?", "=1"]),
        (("1", "#NAME?"), "for a formula"),
    ],
)
def test_a_bad_mark_is_listed_and_the_others_applied(assignment, sheet, typed, cause):
    save(sheet, filled(sheet, {"ada": typed, "cy": "1"}))
    marks, (problem,) = read_marks([sheet], assignment, CLASS)
    assert marks == [ManualMark("cy", "why", 1)]
    assert cause in problem and "why.csv, row 7 (ada, why)" in problem


@pytest.mark.parametrize("other", ["2", ("1", "Another view"), "20"])
def test_markers_who_disagree_are_listed(assignment, sheet, tmp_path, other):
    one = save(tmp_path / "one.csv", filled(sheet, {"ada": ("1", "Fair"), "bo": "2"}))
    two = save(tmp_path / "two.csv", filled(sheet, {"ada": other, "bo": "2.0"}))
    marks, (problem,) = read_marks([one, two], assignment, CLASS)
    assert marks == [ManualMark("bo", "why", 2)]
    assert "one.csv, row 7" in problem and "two.csv, row 7" in problem


def test_the_same_sheet_twice_changes_nothing(assignment, sheet):
    save(sheet, filled(sheet, {"ada": ("1", "Fair")}))
    first, _ = read_marks([sheet, sheet, sheet.parent], assignment, CLASS)
    assert first == [ManualMark("ada", "why", 1, "Fair")]
    assert read_marks([sheet], assignment, [right("ada", mark=1.0, comment="Fair")]) == ([], [])


@pytest.mark.parametrize("newer", [{"mark": 2, "comment": "Fair"}, {"mark": 1, "comment": "Fine"}])
def test_an_old_sheet_does_not_undo_what_was_entered_since(assignment, sheet, newer):
    save(sheet, filled(sheet, {"ada": ("1", "Fair")}))
    (given,), _ = read_marks([sheet], assignment, CLASS)
    marks, (problem,) = read_marks([sheet], assignment, [signed(right("ada", **newer), given)])
    assert marks == [] and "conflicts" in problem


def test_a_marker_may_correct_their_own_sheet_but_not_anothers(assignment, sheet, tmp_path):
    save(sheet, filled(sheet, {"ada": "1"}))
    (given,), _ = read_marks([sheet], assignment, CLASS)
    now, corrected = [signed(right("ada", mark=1), given)], filled(sheet, {"ada": "2"})

    marks, (problem,) = read_marks([save(tmp_path / "other.csv", corrected)], assignment, now)
    assert marks == [] and "conflicts with the mark 1" in problem
    save(sheet, corrected)
    assert read_marks([sheet], assignment, now) == ([ManualMark("ada", "why", 2)], [])


def test_a_comment_alone_leaves_the_answer_waiting(assignment, sheet):
    save(sheet, filled(sheet, {"ada": ("", "See me")}))
    assert read_marks([sheet], assignment, CLASS) == (
        [ManualMark("ada", "why", None, "See me")],
        [],
    )


def test_a_mark_never_lands_on_another_student_or_assignment(assignment, sheet):
    rows = filled(sheet, {"ada": "1", "bo": "2", "cy": "0"})
    rows[-3][0], rows[-2][0], rows[-1][5] = "bo", "ada", ""
    marks, problems = read_marks([save(sheet, rows)], assignment, CLASS)
    assert marks == [] and len(problems) == 3

    save(sheet, filled(sheet, {}))
    marks, problems = read_marks([sheet], replace(assignment, name="other"), CLASS)
    assert marks == [] and all("no graded answer in other" in problem for problem in problems)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"student,mark\nada,2\n", "not a marking sheet"),
        (b"", "not a marking sheet"),
        (b"key,mark,mark,comment\n", "two columns"),
        (b"PK\3\4\0\0", "workbook"),
    ],
)
def test_a_file_that_is_no_sheet_is_refused_by_name(assignment, tmp_path, content, cause):
    (tmp_path / "notes.csv").write_bytes(content)
    with pytest.raises(CourseError, match=f"notes.csv.*{cause}"):
        read_marks([tmp_path / "notes.csv"], assignment, CLASS)


def test_a_stray_file_in_the_folder_is_listed(assignment, sheet):
    save(sheet, filled(sheet, {"ada": "1"}))
    for name in ("why.xlsx", "~$why.xlsx", ".DS_Store"):
        sheet.with_name(name).write_bytes(b"PK\3\4\0\0")
    marks, (problem,) = read_marks([sheet.parent], assignment, CLASS)
    assert marks == [ManualMark("ada", "why", 1)] and "why.xlsx is a workbook" in problem
