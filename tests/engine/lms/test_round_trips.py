"""Each system's download goes in, and a file for its import comes back."""

import csv
import unicodedata

import pytest

from autograder.base.tables import read_table
from autograder.submissions.imports import import_download
from tests.engine.lms.generated import (
    CLASS,
    JANE,
    JOSE,
    MING,
    NAME,
    NAMESAKE,
    NOTEBOOK,
    SYSTEMS,
    Person,
    canvas_file,
    files_of,
    gradebook,
    moodle_file,
    table_bytes,
    tree,
    upload_rows,
    work,
    write_folder,
    zip_bytes,
)

WORK = {JANE: work(8.5), NAMESAKE: work(3), JOSE: work(10), MING: work(0)}
CELLS = ["8.5", "3", "10", "0", ""]
DOWNLOADS = [
    ("canvas", {}),
    ("canvas", {"late": True}),
    ("canvas", {"file": f"{NAME}-1.ipynb"}),
    ("canvas", {"file": "20067930_02_work.ipynb"}),
    ("moodle", {}),
    ("moodle", {"joint": "_/"}),
    ("moodle", {"joint": "_"}),
    ("moodle", {"name": "Participant"}),
    ("blackboard", {}),
    ("blackboard", {"file": "x_asent_attempt_2026-01-01-00-00-00_again.ipynb"}),
    ("brightspace", {}),
    ("brightspace", {"joint": " - "}),
    ("brightspace", {"joint": " - ", "file": "work - Mar 9, 2026 115 PM - copy.ipynb"}),
    ("brightspace", {"name": "2006{0.number} {0.last}, {0.first}"}),
    ("brightspace", {"name": "{0.first} {0.last} ({0.username})"}),
]


@pytest.mark.parametrize(("system", "options"), DOWNLOADS)
@pytest.mark.parametrize("form", ["zip", "unzipped", "zipped again on a Mac"])
def test_a_download_makes_the_round_trip(staff, system, options, form):
    files = files_of(system, WORK, **options)
    if form == "zipped again on a Mac":
        files = {f"all/{unicodedata.normalize('NFD', name)}": data for name, data in files.items()}
        files |= {f"__MACOSX/all/._{n}": b"" for n in files} | {"all/.DS_Store": b""}
    inbox = write_folder(
        staff.folder / "in", files if form == "unzipped" else {"a.zip": zip_bytes(files)}
    )
    before = tree(inbox)

    assert (
        import_download(staff.course, NAME, inbox if form == "unzipped" else inbox / "a.zip") == ()
    )
    assert staff.send(gradebook(system)) == CELLS
    assert read_table(staff.upload).rows == upload_rows(system, CELLS)
    assert "no hand-in" in staff.said
    assert tree(inbox) == before


SAVED_AS = {
    "with a byte-order mark": {"encoding": "utf-8-sig"},
    "all quoted": {"quoting": csv.QUOTE_ALL, "lineterminator": "\n"},
    "Unicode text": {"encoding": "utf-16", "delimiter": "\t"},
    "old Mac": {"lineterminator": "\r"},
    "semicolons": {"delimiter": ";"},
}


SEPARATORS = {"canvas": ",;", "moodle": ",", "blackboard": ",\t", "brightspace": ",;\t"}


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("form", SAVED_AS.values(), ids=SAVED_AS)
def test_the_upload_has_the_exports_format_where_the_lms_takes_it(staff, system, form):
    people = [JANE, NAMESAKE]
    rows = [["Spring, 2026"], [], *gradebook(system, people=people), [""] * 4]
    staff.take(files_of(system, {JANE: work(8.5), NAMESAKE: work(3)}))
    staff.send(table_bytes(rows, **form))

    encoding, separator = form.get("encoding", "utf-8"), form.get("delimiter", ",")
    assert staff.upload.read_bytes() == table_bytes(
        upload_rows(system, ["8.5", "3"], people=people),
        "utf-8" if system in ("canvas", "moodle") and encoding == "utf-16" else encoding,
        delimiter=separator if separator in SEPARATORS[system] else ",",
        quoting=csv.QUOTE_ALL if system == "blackboard" else csv.QUOTE_MINIMAL,
    )


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_gradebook_in_a_chinese_code_page(staff, system):
    staff.take(files_of(system, WORK))
    assert staff.send(table_bytes(gradebook(system), "gb18030")) == CELLS


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_gradebook_saved_by_a_german_spreadsheet(staff, system):
    def saved(cells):
        rows = [
            [
                c.replace(".00", "").replace("4.5", "4,5").replace("李", "?").replace("明", "?")
                for c in row
            ]
            for row in gradebook(system, cells)
        ]
        return table_bytes(rows, "cp1252", delimiter=";")

    staff.take(files_of(system, WORK))
    # Moodle's own language may be English, in which it would read 8,5 as 8.
    assert staff.send(saved(None)) == ["8.5" if system == "moodle" else "8,5", *CELLS[1:]]


TRANSLATED = {
    "canvas": ["Estudiante", "Identificación", "ID de usuario SIS", "ID de acceso", "Sección"],
    "moodle": ["ID", "Vollständiger Name", "E-Mail", "Status", "Bewertung", "Bestwertung"],
    "blackboard": ["Nom", "Prénom", "Nom d'utilisateur", "Code étudiant", "Disponibilité"],
    "brightspace": ["Code défini", "Nom d'utilisateur"],
}
WORDS = {
    "Participant ": "Teilnehmer/in",
    "Points Possible": "Puntos posibles",
    "Total Pts: 10 Score": "Total des pts : 10 Note",
    "Points Grade <Numeric MaxPoints": "Points de la note <Numérique Nombre maximal de points",
}


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_gradebook_in_another_language(staff, system):
    rows = gradebook(system)
    rows[0][: len(TRANSLATED[system])] = TRANSLATED[system]
    for english, other in WORDS.items():
        rows = [[cell.replace(english, other) for cell in row] for row in rows]
    staff.take(files_of(system, WORK))
    assert staff.send(rows) == CELLS


def without(*columns):
    return lambda rows: [[c for i, c in enumerate(row) if i not in columns] for row in rows]


def adding(at, heading, cell):
    def add(rows):
        cells = [heading, *("" if "Possible" in row[0] else cell for row in rows[1:])]
        return [[*row[:at], new, *row[at:]] for row, new in zip(rows, cells, strict=True)]

    return add


def split_names(rows):
    firsts = [["LastName", "FirstName"], [rows[1][0], ""], *(r[0].split(", ") for r in rows[2:])]
    return [first + row[1:] for first, row in zip(firsts, rows, strict=True)]


@pytest.mark.parametrize(
    ("system", "vary"),
    [
        *((system, adding(at, "", "")) for system in SYSTEMS for at in (0, 1, 5)),
        ("canvas", without(2)),
        ("canvas", adding(4, "Integration ID", "")),
        ("canvas", adding(4, "Root Account", "example.edu")),
        ("canvas", split_names),
        ("canvas", lambda rows: [rows[0], [""] * 6 + ["Manual Posting", ""], *rows[1:]]),
        ("moodle", without(2)),
        ("moodle", without(1, 2)),
        ("moodle", without(6, 7, 9)),
        ("moodle", adding(4, "Group", "")),
        ("moodle", adding(2, "Department", "12")),
        ("moodle", adding(6, "Marking workflow state", "Not marked")),
        ("blackboard", adding(4, "Last Access", "2026-03-01 10:00:00")),
        ("blackboard", adding(5, "Total [Total Pts: up to 15 Score] |660001", "4.50")),
        ("brightspace", without(0)),
        ("brightspace", lambda rows: [[r[0].lstrip("#"), r[1].lstrip("#"), *r[2:]] for r in rows]),
        ("brightspace", adding(4, "Least squares Weighted Grade <Numeric MaxPoints:10>", "")),
    ],
)
def test_optional_columns_and_rows(staff, system, vary):
    staff.take(files_of(system, WORK))
    assert staff.send(vary(gradebook(system))) == CELLS


def test_brightspace_without_usernames_goes_by_names_and_leaves_namesakes(staff):
    rows = gradebook("brightspace")
    names = [["Last Name", "First Name"], *([p.last, p.first] for p in CLASS)]
    staff.take(files_of("brightspace", WORK, name="{0.first} {0.last}"))
    assert staff.send([[r[0], *n, *r[2:]] for r, n in zip(rows, names, strict=True)]) == [
        "",
        "",
        "10",
        "0",
        "",
    ]
    assert "(enter these by hand): Jane Doe" in staff.said
    assert staff.send(rows) is None
    assert "last names and first names" in staff.said


@pytest.mark.parametrize("system", SYSTEMS)
def test_scores_are_scaled_to_the_column(staff, system):
    staff.take(files_of(system, WORK))
    assert staff.send(gradebook(system, maximum=3)) == ["2.55", "0.9", "3", "0", ""]
    assert "scaled from 10 points to its 3" in staff.said


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_plain_folder_fills_any_gradebook_by_username(staff, system):
    staff.take({f"{person.username}/{NOTEBOOK}": content for person, content in WORK.items()})
    assert staff.send(gradebook(system)) == CELLS


def test_canvas_feedback_carries_both_ids_and_only_final_scores(staff):
    files = {canvas_file(JANE, late=True): work(8), canvas_file(JOSE): b"cut off"}
    staff.take(files | {"sentabe_105_text.html": b"<p>sorry"})
    staff.send()
    assert staff.feedback() == {f"doejane_LATE_101_9101_{NAME}-feedback.ipynb": "8"}
    assert len(staff.submissions()) == 3


@pytest.mark.parametrize("joint", ["/", "_/", "_"])
def test_moodle_feedback_goes_back_in_the_same_folders(staff, joint):
    staff.take(files_of("moodle", {JANE: work(8), NAMESAKE: work(3)}, joint=joint))
    staff.send(gradebook("moodle"))
    page = f"{NAME}-feedback.html"
    assert staff.feedback() == {
        moodle_file(JANE, page, joint): "8",
        moodle_file(NAMESAKE, page, joint): "3",
    }


@pytest.mark.long
@pytest.mark.parametrize("system", SYSTEMS)
def test_two_thousand_namesakes(staff, system):
    people = [Person("Jane", "Doe", f"u{n}", 1000 + n) for n in range(2000)]
    staff.take(files_of(system, {p: work(p.number % 11) for p in people}))
    assert staff.send(gradebook(system, people=people)) == [str(p.number % 11) for p in people]
