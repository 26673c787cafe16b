"""Two students are never merged, and one student's work never lands on another."""

import re
from dataclasses import replace
from datetime import datetime

import pytest

from autograder.lms.text import folded
from tests.engine.lms.generated import (
    ABSENT,
    CLASS,
    JANE,
    JOSE,
    MING,
    NAME,
    NAMESAKE,
    NOTEBOOK,
    SYSTEMS,
    Staff,
    blackboard_files,
    canvas_file,
    files_of,
    gradebook,
    moodle_file,
    tree,
    work,
    write_folder,
)

LOOKALIKES = [
    "alice",
    "Alice",
    "ALICE",
    "José",
    "Jose\u0301",
    "Jose",
    "a b",
    "a+b",
    "a*b",
    "a,b",
    "a[b]",
]
LOOKALIKES += [
    "-rf",
    "con",
    "a.",
    "李明",
    "अनु",
    "=1+1",
    "\x1b[31m",
    "😀",
    "😁",
    "x" * 200,
    "x" * 201,
]


def test_lookalike_names_get_safe_ids_of_their_own_in_any_order(tmp_path):
    files = {f"{name}/{NOTEBOOK}": work(n) for n, name in enumerate(LOOKALIKES)}
    together, apart = Staff(tmp_path / "a"), Staff(tmp_path / "b")
    together.take(files)
    for name, content in files.items():
        apart.take({name: content})
    for staff in (together, apart):
        scores = staff.scores()
        assert sorted(scores.values()) == list(range(len(LOOKALIKES)))
        assert len(set(map(folded, scores))) == len(scores)
        assert not [s for s in scores if re.search(r"^[-.]|[*+?\[\],=\x1b]|^con$|\.$|.{49}", s)]
        assert {"Jose", "a b", "李明", "अनु"} <= scores.keys()

        later = Staff(staff.folder, "03-next")
        for name, content in reversed(files.items()):
            later.take({name.replace(NAME, "03-next"): content})
        assert later.scores() == scores


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_roster_changes_no_id(staff, system):
    staff.take(files_of(system, {JANE: work(1), NAMESAKE: work(2)}))
    roster = staff.roster(gradebook(system))
    assert {r.student.id for r in staff.results(roster) if r.submission} == staff.scores().keys()


@pytest.mark.parametrize("system", ["canvas", "moodle", "blackboard"])
def test_a_missing_student_keeps_their_id_when_they_hand_in(staff, system):
    staff.take(files_of(system, {JANE: work(1)}))
    listed = {result.student.id for result in staff.results(staff.roster(gradebook(system)))}
    staff.take(files_of(system, dict.fromkeys(CLASS, work(1))))
    assert staff.scores().keys() == listed


@pytest.mark.parametrize("name", [None, "Participant"])
def test_a_moodle_number_means_nothing_in_another_assignment(staff, name):
    later = Staff(staff.folder, "03-next")
    for each in (staff, later):
        each.take({moodle_file(JANE, "work.ipynb", name=name): work(1)})
    assert not staff.scores().keys() & later.scores().keys()


@pytest.mark.parametrize("system", ["canvas", "moodle", "brightspace"])
@pytest.mark.parametrize("score", [1, 2])
def test_one_number_under_two_names_is_two_students(staff, system, score):
    staff.take(files_of(system, {JANE: work(1)}))
    staff.take(
        files_of(system, {replace(ABSENT, first="Tim", last="Fry", number=101): work(score)})
    )
    assert sorted(staff.scores().values()) == [1, score]


def test_ids_of_different_systems_do_not_collide(staff):
    for score, system in enumerate(SYSTEMS):
        staff.take(files_of(system, {replace(JANE, username="101"): work(score)}))
    assert sorted(staff.scores().values()) == [0, 1, 2, 3]


@pytest.mark.parametrize("system", ["canvas", "moodle", "blackboard"])
def test_a_change_of_name_keeps_the_id(staff, system):
    staff.take(files_of(system, {JANE: work(1)}))
    before = staff.scores()
    married = replace(JANE, last="Roe")
    staff.take(files_of(system, {married: work(1)}))
    assert staff.scores() == before
    assert staff.send(gradebook(system, people=[married])) == ["1"]


def test_canvas_anonymous_grading_and_its_end(staff):
    hidden = {f"anon_aB3xY_9101_{NOTEBOOK}": work(1), f"LATE_anon_Ab3Xy_9102_{NOTEBOOK}": work(2)}
    staff.take(hidden)
    anonymous = staff.scores()
    assert staff.send(gradebook("canvas")) is None
    assert "anonymous" in staff.said
    assert staff.feedback()[f"anon_aB3xY_9101_{NAME}-feedback.ipynb"] == "1"
    assert not [r for r in staff.results(staff.roster(gradebook("canvas"))) if not r.submission]

    for files in ({canvas_file(JANE): work(1), canvas_file(NAMESAKE, late=True): work(2)}, hidden):
        staff.take(files)
        assert staff.scores() == anonymous
        assert staff.send(gradebook("canvas")) == ["1", "2", "", "", ""]


def test_moodle_blind_marking_and_its_end(staff):
    staff.take(files_of("moodle", {JANE: work(1), JOSE: work(2)}, name="Participant"))
    blind = staff.scores()
    assert "Jane Doe" not in [
        r.student.name for r in staff.results(staff.roster(gradebook("moodle"))) if r.submission
    ]
    staff.take(files_of("moodle", {JANE: work(1), JOSE: work(5)}))
    assert staff.scores().keys() == blind.keys()
    assert staff.send(gradebook("moodle")) == ["1", "", "5", "", ""]


def test_a_moodle_group_is_not_the_participant_with_its_number(staff):
    groups = ["Group", "Red", "Blue", "Blue", "Red", "Green"]
    rows = [[*r[:4], g, *r[4:]] for r, g in zip(gradebook("moodle"), groups, strict=True)]
    staff.take({moodle_file(ABSENT, name="Red"): work(7), moodle_file(JANE, name="Blue"): work(4)})
    assert staff.send(rows) == ["7", "4", "4", "7", ""]
    numbers = {name.split("_")[1]: page for name, page in staff.feedback().items()}
    assert numbers == {"101": "7", "102": "4", "103": "4", "104": "7"}


def test_a_teachers_trial_hand_in_is_no_group(staff):
    rows = [[*row[:4], "Tea Cher", *row[4:]] for row in gradebook("moodle")]
    staff.take(
        files_of(
            "moodle", {JANE: work(1), replace(JANE, first="Tea", last="Cher", number=7): work(10)}
        )
    )
    assert staff.send(rows) == ["1", "", "", "", ""]


@pytest.mark.parametrize("name", ["team{}", "team_{}"])
def test_a_canvas_group_goes_to_the_member_it_names(staff, name):
    staff.take({f"{name.format(n)}_{100 + n}_900{n}_{NOTEBOOK}": work(n) for n in (1, 3)})
    assert staff.send(gradebook("canvas")) == ["1", "", "3", "", ""]
    assert "only that member" in staff.said
    assert f"team3_103_9003_{NAME}-feedback.ipynb" in staff.feedback()


def test_a_folder_copied_to_a_group_member_is_theirs(staff):
    staff.take({f"team_101_9001_{NOTEBOOK}": work(6)})
    (folder,) = (s.folder for s in staff.submissions())
    write_folder(staff.course.submitted("mli", NAME), tree(folder))
    assert staff.send(gradebook("canvas")) == ["6", "", "", "6", ""]


def test_names_that_only_look_like_canvas(staff):
    staff.take({"ann_2026_11_work.ipynb": work(1), "bob_2026_11_work.ipynb": work(2)})
    assert staff.scores() == {"ann_2026_11_work": 1, "bob_2026_11_work": 2}


def test_a_blackboard_comment_cannot_name_another_student(staff):
    files = blackboard_files(replace(JANE, username="x_mli"), work(1))
    receipt = max(files, key=lambda name: name.endswith(".txt"))
    staff.take(files | {receipt: files[receipt] + b"\r\nComments:\r\nName: Ming Li (mli)\r\n"})
    assert staff.scores() == {"x_mli": 1}


def test_blackboard_without_receipts_guesses_no_username(staff):
    files = files_of("blackboard", {JANE: work(1), replace(JOSE, username="x_jdoe"): work(2)})
    staff.take({name: content for name, content in files.items() if not name.endswith(".txt")})
    assert sorted(staff.scores().values()) == [1, 2]
    assert staff.send(gradebook("blackboard")) is None
    assert "receipts" in staff.said


def test_blackboard_groups_and_anonymous_attempts_stay_apart(staff):
    files = {}
    for n, who in enumerate(["Group A", "Group B", "anonymous", "anonymous"]):
        stem = f"Work_{who}_attempt_2026-03-02-10-00-0{n}"
        files |= {f"{stem}.txt": f"Name: {who}\n".encode(), f"{stem}_{NOTEBOOK}": work(n)}
    staff.take(files)
    assert sorted(staff.scores().values()) == [0, 1, 2, 3]


def test_two_hand_ins_for_one_row_give_it_no_number(staff):
    staff.take(files_of("canvas", {JANE: work(1), MING: work(2)}))
    staff.take({"jdoe.ipynb": work(9)})
    assert staff.send(gradebook("canvas")) == ["", "", "", "2", ""]
    assert "do not pair off" in staff.said


def test_a_late_hand_in_under_the_listed_id_keeps_its_row(staff):
    staff.take(files_of("canvas", {JANE: work(1)}))
    staff.take(
        {"doejane-canvas-101.ipynb": work(4), "sentabe-canvas-105.ipynb": work(9)},
        date=(2026, 4, 1, 0, 0, 0),
    )
    assert staff.send(gradebook("canvas")) == ["4", "", "", "", "9"]


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("other", SYSTEMS)
def test_a_file_named_like_a_classmates_stays_its_owners(staff, system, other):
    disguise = min(files_of(other, {ABSENT: b""}), key=lambda name: ".ipynb" not in name)
    files = files_of(system, {JANE: work(1)}, file=disguise.replace("/", " - "))
    staff.take(files | files_of(system, {JOSE: work(2)}))
    assert staff.send(gradebook(system)) == ["1", "", "2", "", ""]


def test_a_canvas_group_under_two_members_ids_gets_no_number(staff):
    staff.take({f"red_101_9001_{NOTEBOOK}": work(1), f"blue_103_9002_{NOTEBOOK}": work(2)})
    staff.take({f"red_102_9003_{NOTEBOOK}": work(9)})
    people = [*CLASS, replace(ABSENT, number=106)]
    assert staff.send(gradebook("canvas", people=people)) == ["", "", "2", "", "", ""]


def test_a_short_canvas_id_before_a_numbered_file(staff):
    staff.take({canvas_file(replace(JANE, number=7), "20067930_work.ipynb"): work(1)})
    assert staff.scores() == {"doejane-canvas-7": 1}


def test_moodle_groups_whose_folders_lost_their_punctuation(staff):
    groups = ["Group", "Team_A", "Team_A", "B: 1", "B 1", "C"]
    rows = [[r[0], r[3], g, *r[4:]] for r, g in zip(gradebook("moodle"), groups, strict=True)]
    staff.take(
        {moodle_file(MING, name="Team A"): work(7), moodle_file(ABSENT, name="B 1"): work(4)}
    )
    assert staff.send(rows) == ["7", "7", "", "", ""]


@pytest.mark.parametrize("listed", ["José M. Núñez-O'Hara", "JosÃ© NÃºÃ±ez Hara", "Hara, Jos?"])
def test_a_name_that_the_worksheet_spells_otherwise(staff, listed):
    rows = gradebook("moodle")
    rows[3][1] = listed
    staff.take(files_of("moodle", {JOSE: work(2)}))
    assert staff.send(rows) == ["", "", "2", "", ""]


@pytest.mark.parametrize(
    ("numbers", "scores"),
    [(["1-70", "1-71", "2-72"], [2, 3]), (["70-1", "70-2", "70-3"], [1, 2, 3])],
)
def test_brightspaces_numbers_join_attempts_only_where_they_tell_people_apart(
    staff, numbers, scores
):
    names = zip(numbers, ["Jane Doe", "Jane Doe", "Al Fry"], (1, 2, 3), strict=True)
    staff.take(
        {f"{n} - {who} - Mar {day}, 2026 115 PM/a.ipynb": work(day) for n, who, day in names}
    )
    assert sorted(staff.scores().values()) == scores


NUMBERED = [replace(JANE, username="1234567"), replace(JOSE, username="7654321")]


@pytest.mark.parametrize("word", ["poging", "Versuch", "tentative", "lần thử", "尝试", "попытка"])
@pytest.mark.parametrize("receipts", [True, False])
def test_blackboard_in_any_language(staff, word, receipts):
    files = files_of(
        "blackboard", dict(zip(NUMBERED, [work(1), work(2)], strict=True)), word=word, title="HW_1"
    )
    staff.take({name: data for name, data in files.items() if receipts or ".txt" not in name})
    assert sorted(staff.scores().values()) == [1, 2]
    assert staff.send(gradebook("blackboard", people=NUMBERED)) == (
        ["1", "2"] if receipts else None
    )


@pytest.mark.parametrize("receipt", [b"Naam: Anoniem\n", b""])
def test_blackboards_anonymous_attempts_stay_apart_in_any_language(staff, receipt):
    files = {}
    for n in (1, 2):
        stem = f"Werk_anoniem_poging_2026-03-02-10-00-0{n}"
        files |= {f"{stem}.txt": receipt, f"{stem}_{NOTEBOOK}": work(n)}
    staff.take(files)
    assert sorted(staff.scores().values()) == [1, 2]


@pytest.mark.parametrize(
    "names",
    [
        ("HW_101_1234567_x", "HW_101_7654321_x"),
        ("hw_1_1234567_x", "hw_1_7654321_x"),
        ("lab_2026_1234567_x", "lab_2026_7654321_x"),
        ("stat_101_2026_ann", "stat_101_2026_bob"),
        ("ann_doe_hw_2026-03-02-10-00-00_x", "bob_doe_hw_2026-03-02-11-00-00_x"),
    ],
)
def test_names_that_only_look_like_one_students_files(staff, names):
    staff.take({f"{name}.ipynb": work(n) for n, name in enumerate(names)})
    assert sorted(staff.scores().values()) == [0, 1]


def test_one_canvas_student_may_hand_in_two_notebooks(staff):
    staff.take({canvas_file(JANE, f"{n}.ipynb", attachment=9000 + n): work(n) for n in (1, 2)})
    assert list(staff.scores()) == ["doejane-canvas-101"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_folder_of_sections_downloads_is_no_folder_of_students(staff, system):
    sections = {"A": {JANE: work(1), JOSE: work(2)}, "B": {MING: work(3)}}
    files = {f"{s}/{n}": d for s in sections for n, d in files_of(system, sections[s]).items()}
    assert staff.take(files) == ()
    assert staff.send(gradebook(system)) == ["1", "", "2", "3", ""]


@pytest.mark.parametrize("joint", ["/", " - "])
@pytest.mark.parametrize("name", ["Jane Doe", "April May-Lee", "Maximiliana Wolkenstein-Rodenegg"])
def test_brightspace_with_an_id_before_the_name_and_the_day_first(staff, lms_in_utc, joint, name):
    staff.take({f"123456-54321 - N0123456 - {name}- 5 October 2026 1403{joint}x.ipynb": work(8)})
    assert staff.submissions()[0].timestamp == datetime(2026, 10, 5, 14, 3)
    rows = gradebook("brightspace", people=[replace(JANE, username="n0123456")])
    assert staff.send(rows) == ["8"]
    names = [["Last Name", "First Name"], name.split()[::-1]]
    assert staff.send([[*r[:2], *n, *r[2:]] for r, n in zip(rows, names, strict=True)]) == ["8"]


def test_students_folders_whose_files_look_like_a_download(staff):
    names = ["part_101_555_a.ipynb", "part_102_556_b.ipynb"]
    staff.take({f"{who}/{name}": work(n) for n, who in enumerate(["ann", "bob"]) for name in names})
    assert staff.scores() == {"ann": 0, "bob": 1}
