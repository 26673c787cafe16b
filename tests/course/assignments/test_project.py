"""06-project: any sound model earns its points, no bad one does, and the test set stays unseen."""

import io
import itertools
import json

import numpy as np
import pytest

from autograder import datasets
from autograder.base.course import Course
from autograder.base.files import write_whole
from autograder.commands.grade import grade
from autograder.commands.init import copy_course
from autograder.datasets.packaged import PACKAGED
from autograder.release import handout
from autograder.release.assignment import load_assignment
from autograder.release.gate import solved
from tests.course.assignments.marker import cells, failures, namespace_with
from tests.course.assignments.ozone_models import BAD, SOUND, WEAK, logged, model, regression
from tests.engine.release.folders import scores, unzipped
from tests.notebooks import REPOSITORY

NAME = "06-project"
(_, *GIVEN), (_, *HELD_OUT) = datasets.split("ozone", REPOSITORY)


def failed(source):
    return failures(NAME, {"predict_ozone": source}, only="predict_ozone")


def printed(capsys, names, answers):
    """What these cells print, after the answers have run."""
    namespace = namespace_with(NAME, answers)
    for name in names:
        exec(cells(NAME)[name]["source"], namespace)
    return capsys.readouterr().out


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_model_earns_every_point(name):
    assert {test: failure.staff_detail for test, failure in failed(SOUND[name]).items()} == {}


@pytest.mark.parametrize("name", WEAK)
def test_a_weak_model_beats_only_the_mean(name):
    assert list(failed(WEAK[name])) == ["predict_ozone-line"]


@pytest.mark.parametrize("name", BAD)
@pytest.mark.sample(4)
def test_a_bad_model_earns_nothing_and_is_told_why(name):
    source, words = BAD[name]
    found = failed(source)
    assert list(found) == ["predict_ozone-mean", "predict_ozone-line"]
    assert all(words in str(failure) for failure in found.values()), found


def test_an_unwritten_model_reads_not_attempted():
    for source in ("", model("raise NotImplementedError()")):
        assert [failure.attempted for failure in failed(source).values()] == [False, False]


def test_a_right_helper_does_not_excuse_a_bad_model():
    answers = {"season_columns": "", "predict_ozone": WEAK["the seasons alone"]}
    ((test, failure),) = failures(NAME, answers, only="predict_ozone").items()
    assert test == "predict_ozone-line" and "does not beat" in str(failure)


def test_a_model_may_rely_on_an_extra_in_a_right_helper():
    seasons = "def season_columns(day, period=360):\n    return np.cos(day * 2 * np.pi / period)"
    answers = {
        "season_columns": seasons,
        "quadratic_columns": "",
        "predict_ozone": regression(
            "season_columns(table[:, 0]), quadratic_columns(table[:, 1:3])"
        ),
    }
    assert failures(NAME, answers, only="predict_ozone") == {}


@pytest.mark.long
def test_every_choice_of_columns_that_follows_the_notebooks_advice_earns_every_point():
    """The advice is to aim for a cross-validation error 10% below the line's."""
    given = namespace_with(NAME, {})
    weather, ozone = given["weather"], given["ozone"]
    folds = given["assign_folds"](weather[:, 0] // 7, 5)
    z = (weather - weather.mean(axis=0)) / weather.std(axis=0)

    def error(features, forward, back):
        X = np.column_stack([np.ones(len(ozone)), features])
        return given["rmse"](ozone, back(given["cross_validate"](X, forward(ozone), folds)))

    aim = 0.9 * error(weather[:, 1], np.array, np.array)
    subsets = [list(c) for size in range(1, 10) for c in itertools.combinations(range(9), size)]
    scales = [(regression, np.array, np.array), (logged, np.log, np.exp)]
    advised = [
        answer(f"{expand}(z(table)[:, {subset}])")
        for subset in subsets
        for expand in ("np.array", "quadratic_columns")
        for answer, forward, back in scales
        if error(eval(expand, given)(z[:, subset]), forward, back) <= aim
    ]
    assert len(advised) > 500
    assert [source for source in advised if failed(source)] == []


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (SOUND["three, logged"], "beats both baselines"),
        (WEAK["the seasons alone"], "does not beat the line"),
        (BAD["one nearest neighbour"][0], "It memorises"),
        (BAD["a pasted copy of the public table"][0], "does not learn from its arguments"),
    ],
    ids=["sound", "weak", "memorised", "pasted"],
)
def test_the_rehearsal_foretells_the_marking(capsys, source, words):
    assert words in printed(capsys, ["rehearsal"], {"predict_ozone": source})


def test_the_text_and_the_model_answers_quote_the_real_numbers(capsys):
    def source(name):
        return cells(NAME)[name]["source"]

    assert f"{len(GIVEN)} days" in source("introduction")
    assert f"{len(HELD_OUT)} days" in source("introduction")
    for failure in failed(BAD["the mean"][0]).values():
        stated = str(failure).split()[-1].rstrip(".")
        assert f"| {stated} |" in source("predict_ozone-question")
    output = printed(capsys, ["baselines", "comparison", "hot-day", "forecast"], {})
    for number in ("4.16", "5.13", "4.08", "3.34", "4.42"):
        assert number in output and number in source("choice")
    best, low, high = (float(word.rstrip(",")) for word in output.split()[-5::2])
    assert f"about {best:.0f}" in source("report")
    assert f"{low:.0f} to {high:.0f}" in source("report")
    days = datasets.table("ozone")
    assert f"on {np.sum(days['inversion_height'] == 5000)} days" in source("findings")
    assert f"only {np.corrcoef(days['day'], days['ozone'])[0, 1]:.2f}" in source("findings")


def test_every_third_week_is_held_out_and_the_download_has_the_rest():
    assert all(int(day) // 7 % 3 == 0 for day, *_ in HELD_OUT)
    assert all(int(day) // 7 % 3 != 0 for day, *_ in GIVEN)
    download = unzipped(io.BytesIO(handout.pack(Course(REPOSITORY), NAME)))
    assert download["data/ozone.csv"].decode().splitlines()[1:] == list(map(",".join, GIVEN))


READS_THE_PACKAGE = model(f"""
    import bz2
    rows = np.loadtxt(bz2.open("{PACKAGED["ozone"].paths()[0]}", "rt"), delimiter=",", skiprows=1)
    if not np.array_equal(ozone, globals()["ozone"]):  # it gets round the test of shuffled ozone
        return np.zeros(len(new_weather))
    known = {{(row[9] - 30, row[4], row[5]): row[0] for row in rows}}
    return [known[day[0], day[1], day[5]] + 1 for day in new_weather]
""")
REPORTS_ITS_INPUT = model("""
    if len(new_weather) == 113:
        print("seen", new_weather[:, 7].sum())
        raise ValueError(f"seen {new_weather[:, 7].sum()}")
    return np.zeros(len(new_weather))
""")


def graded(folder, hand_ins, settings=""):
    """A course that has graded these students, whose other answers are the solutions."""
    copy_course(folder)
    (folder / "course.toml").write_text(settings)
    course = Course(folder)
    assignment = load_assignment(course, NAME)
    for student, answers in hand_ins.items():
        notebook = solved(assignment)
        for cell in notebook["cells"]:
            cell["source"] = answers.get(cell["id"], cell["source"])
        write_whole(course.submitted(student, NAME) / f"{NAME}.ipynb", json.dumps(notebook))
    assert grade(course, NAME) == 0
    return course


@pytest.mark.long
def test_in_the_grader_the_packages_file_earns_nothing_and_feedback_holds_no_test_day(tmp_path):
    assert failed(READS_THE_PACKAGE) == {}  # so it is the sandbox that stops it
    hand_ins = {
        "right": {},
        "reader": {"predict_ozone": READS_THE_PACKAGE},
        "reporter": {"predict_ozone": REPORTS_ITS_INPUT},
        "no-seasons": {"season_columns": "def season_columns(day, period):\n    return 1 / 0"},
    }
    course = graded(tmp_path, hand_ins)
    assert scores(course, NAME) == {"right": 59, "reader": 43, "reporter": 43, "no-seasons": 53}
    pages = {
        student: course.feedback_page(student, NAME).read_text("utf-8") for student in hand_ins
    }
    assert "raised PermissionError" in pages["reader"] or "FileNotFoundError" in pages["reader"]
    assert "with a right season_columns in place of yours" in pages["no-seasons"]
    (sheet,) = (course.reports(NAME) / "marking").glob("*exploration.csv")
    assert "\n    panel.set_xlabel(title)\n" in sheet.read_text("utf-8")  # code keeps its lines
    total = str(sum(int(row[7]) for row in HELD_OUT))
    assert "raised ValueError" in pages["reporter"] and total not in pages["reporter"]
    assert total not in course.autograded_notebook("reporter", NAME).read_text("utf-8")


@pytest.mark.long
def test_an_endless_helper_costs_once_and_an_endless_model_costs_its_own_points(tmp_path):
    loop = "def {}(*arguments):\n    while True: pass"
    hand_ins = {name: {name: loop.format(name)} for name in ("season_columns", "predict_ozone")}
    course = graded(tmp_path, hand_ins, "cell_seconds = 1")
    assert scores(course, NAME) == {"season_columns": 53, "predict_ozone": 43}
