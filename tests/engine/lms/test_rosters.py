"""Finding the column, and refusing a file that cannot be filled in safely."""

import pytest

from autograder.base.errors import CourseError
from autograder.base.tables import read_table
from tests.engine.lms.generated import CLASS, gradebook, table_bytes, write_folder, zip_bytes


def canvas(*titles, maximum="10"):
    headings = [f"{title} ({n})" for n, title in enumerate(titles, 1)]
    return [
        ["Student", "ID", "Section", *headings],
        ["Points Possible", "", "", *[maximum] * len(titles)],
        ["Doe, Jane", "101", "A"],
    ]


@pytest.mark.parametrize(
    ("titles", "column"),
    [
        (["Quiz", "02-least-squares"], None),
        (["02-least-squares resit", "02 Least Squares"], None),
        (["Quiz", "HW2: LeastSquares"], None),
        (["Least squares quiz", "Fitting a line"], None),
        (["HW 10", "HW 1"], "hw 1"),
        (["HW 10", "HW 1: lines"], "HW 1"),
        (["HW", "HW"], "HW (2)"),
        (["A", "B"], "2"),
    ],
)
def test_the_column_is_found(staff, titles, column):
    assert staff.roster(canvas(*titles), column).column.key == "2"


@pytest.mark.parametrize(
    ("titles", "column"),
    [
        (["Least squares A", "Least squares B"], None),
        (["Least squares quiz", "HW 2"], None),
        (["Regression 1"], None),
        (["HW 10"], "HW 1"),
        (["HW", "HW"], "HW"),
    ],
)
def test_a_doubtful_column_is_not_guessed(staff, titles, column):
    with pytest.raises(CourseError, match="--column") as error:
        staff.roster(canvas(*titles), column)
    assert all(title in str(error.value) for title in titles)


@pytest.mark.parametrize("maximum", ["1,000.00", "1.000,00", "1 000,0", "1000"])
def test_a_maximum_with_thousands(staff, maximum):
    assert staff.roster(canvas("Least squares", maximum=maximum)).maximum == 1000


def test_moodles_grade_is_found_when_everyone_has_full_marks(staff):
    rows = [[*row[:4], "", *row[4:]] for row in gradebook("moodle", ["10.00"] * len(CLASS))]
    assert staff.roster(rows).column.heading == "Grade"


def changed(system, old, new):
    return table_bytes(gradebook(system)).replace(old.encode(), new.encode())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no student"),
        (b"name,score\nann,1\n", "not a gradebook"),
        (zip_bytes({"xl/workbook.xml": b""}), "Save it as CSV"),
        (table_bytes(gradebook("canvas")).partition(b"Abe")[0], "cut off"),
        (table_bytes(canvas("Least squares")[::2]), "no maximum"),
        (table_bytes(canvas("Least squares", maximum="0")), "no maximum"),
        (table_bytes(canvas("Least squares", maximum="1.000")), "two ways"),
        (changed("blackboard", "10 Score", "10 Percentage"), "no maximum"),
        (changed("moodle", "10.00", "Fail Pass"), "no maximum"),
        (changed("canvas", ",102,", ",101,"), "row 4: the id '101' is also on row 3"),
        (changed("canvas", ",102,", ",1.2E+17,"), "changed the id"),
        (changed("canvas", ",102,", ",102.0,"), "changed the id"),
        (changed("blackboard", "Username", "Student ID"), "not a gradebook"),
        (b"," * 3000 + b"\n" * 3000, "cells"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_roster_is_refused_with_the_cause(staff, content, cause):
    with pytest.raises(CourseError, match=f"gradebook.csv.*{cause}"):
        staff.roster(content)


def test_quotation_marks_and_line_ends_are_read_as_a_spreadsheet_does(tmp_path):
    content = b'a, "b,""c""\r\nd",e\n"f"x,"",g\r\nh\r\n\r\n5" disk,i,j'
    table = read_table(write_folder(tmp_path, {"t": content}) / "t")
    assert table.rows == [
        ["a", 'b,"c"\r\nd', "e"],
        ["fx", "", "g"],
        ["h", "", ""],
        ["", "", ""],
        ['5" disk', "i", "j"],
    ]


def test_numbered_names_do_not_make_a_moodle_worksheet(staff):
    rows = gradebook("canvas")
    for number, row in enumerate(rows[2:]):
        row[0] = f"Student {number}"
    assert staff.roster(rows).export.system == "Canvas"


def test_other_spellings_of_headings_and_numbers(staff):
    assert staff.roster(changed("canvas", " (4711)", "（4711）")).column.key == "4711"
    assert staff.roster(changed("moodle", "10.00", "1.00E+01")).maximum == 10
    assert staff.roster(changed("moodle", "10.00", "１０")).maximum == 10
