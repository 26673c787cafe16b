"""The data sets, and `linreg data` against a server on loopback."""

import csv
import dataclasses
import importlib
import io
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pytest

from autograder import datasets
from autograder.base.errors import CourseError
from autograder.commands.data import fetch
from autograder.datasets import download
from autograder.datasets.published import PUBLISHED

CHICAGO, NORMTEMP = "chicago.csv", "normtemp.dat.txt"


@pytest.fixture(scope="module")
def copies():
    folder = Path(os.environ["LINREG_DATA"])
    if not all((folder / name).is_file() for name in (CHICAGO, NORMTEMP)):
        pytest.skip("needs the two data sets: run `linreg data`, or set LINREG_DATA")
    return {name: (folder / name).read_bytes() for name in (CHICAGO, NORMTEMP)}


class Publisher(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path.lstrip("/")
        self.server.asked.append(name)
        reply = self.server.files[name]
        if callable(reply):
            reply(self)
        else:
            self.send(reply, len(reply))

    def send(self, content, promised):
        self.send_response(200)
        self.send_header("Content-Length", str(promised))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


@pytest.fixture
def publisher(copies, monkeypatch, without_data):
    """Stands in for both publishers. Every test that calls `fetch` uses it."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Publisher) as server:
        server.files, server.asked = dict(copies), []
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        for name, source in PUBLISHED.items():
            url = f"http://127.0.0.1:{server.server_port}/{source.file_name}"
            monkeypatch.setitem(PUBLISHED, name, dataclasses.replace(source, url=url))
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def saved(course):
    return {path.name: path.read_bytes() for path in (course.root / "data").glob("*")}


def test_packaged_sets_are_what_their_packages_load():
    from faraway.datasets import fat
    from sklearn.datasets import load_diabetes
    from statsmodels.datasets import longley

    def matrix(name):
        return np.column_stack(list(datasets.table(name).values()))

    diabetes = load_diabetes(scaled=False)
    assert np.array_equal(matrix("diabetes"), np.column_stack([diabetes.data, diabetes.target]))
    assert np.array_equal(matrix("longley"), longley.load_pandas().data)
    men = fat.load().drop(columns=["siri", "adipos", "free"])
    assert np.array_equal(matrix("bodyfat"), np.column_stack([np.arange(1, 253), men]))
    assert np.array_equal(datasets.table("diabetes")["glucose"], diabetes.data[:, 9])


@pytest.mark.parametrize(
    ("name", "module", "columns"),
    [
        ("insulation", "whiteside", "Insul=='After' Temp Gas"),
        ("sat", "sat", "expend takers total"),
        ("seats", "seatpos", "Age Weight HtShoes Ht Seated Arm Thigh Leg hipcenter"),
        ("wages", "uswages", "wage educ exper pt"),
    ],
)
def test_chapter_10s_sets_are_what_faraway_loads(name, module, columns):
    theirs = importlib.import_module(f"faraway.datasets.{module}").load()
    ours = datasets.table(name)
    if name == "wages":
        regions = ours.pop("region")[:, None] == ["northeast", "midwest", "south", "west"]
        assert np.array_equal(regions, theirs[["ne", "mw", "so", "we"]])
    assert np.array_equal(list(ours.values()), [theirs.eval(column) for column in columns.split()])


def test_ozone_is_what_faraway_loads():
    theirs = importlib.import_module("faraway.datasets.ozone").load()
    columns = "doy-30 temp humidity wind vis ibh ibt vh dpg O3"
    ours = np.array(datasets.PACKAGED["ozone"].rows()[1:], float)
    assert np.array_equal(ours.T, [theirs.eval(column) for column in columns.split()])


def test_reading_them_imports_none_of_those_packages():
    script = (
        "import sys; from autograder import datasets\n"
        "for name in datasets.PACKAGED: datasets.csv_text(name)\n"
        "assert not {'pandas', 'sklearn', 'statsmodels'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_unknown_and_missing_sets_name_the_remedy(course, without_data, monkeypatch):
    monkeypatch.chdir(course.root / "solutions")
    assert not datasets.available("chicago")
    with pytest.raises(datasets.MissingData, match=r"course/data/chicago.csv.*`linreg data`"):
        datasets.csv_text("chicago")
    with pytest.raises(CourseError, match="Name one of: bodyfat"):
        datasets.csv_text("boston")


def test_downloads_both_once(course, publisher, copies, monkeypatch):
    fetch(course)
    fetch(course)
    assert saved(course) == copies
    assert publisher.asked == [CHICAGO, NORMTEMP]
    monkeypatch.chdir(course.root)
    chicago = datasets.table("chicago")
    assert chicago["area"].shape == (77,) and "O'Hare" in chicago["area"]
    assert datasets.table("normtemp")["temperature"].mean() == pytest.approx(98.25, abs=0.005)


def test_linreg_data_names_the_folder(course, publisher, monkeypatch, tmp_path):
    monkeypatch.setenv("LINREG_DATA", str(tmp_path / "elsewhere"))
    fetch(course)
    assert sorted(os.listdir(tmp_path / "elsewhere")) == [CHICAGO, NORMTEMP]
    assert not saved(course)


@pytest.mark.parametrize(
    "respell",
    [
        lambda text: text.replace(b"Community Area,", b"Community Area Number,"),
        lambda text: text.replace(b"\n0,CHICAGO", b"\n,CHICAGO"),
        lambda text: b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n") + b",,,\r\n",
        lambda text: text.replace(b"Rogers Park,7.7", b'"Rogers Park","7.7"'),
    ],
)
def test_the_portals_own_spellings_give_the_same_data(copies, respell):
    read = PUBLISHED["chicago"].read
    assert respell(copies[CHICAGO]) != copies[CHICAGO]
    assert read(respell(copies[CHICAGO])) == read(copies[CHICAGO])


def test_the_portals_api_gives_the_same_data_as_its_export(copies):
    """The API names columns by their field names, may quote every cell, and orders no rows."""
    fields = (
        "ca community_area_name percent_of_housing_crowded percent_households_below_poverty "
        "percent_aged_16_unemployed percent_aged_25_without_high_school_diploma "
        "percent_aged_under_18_or_over_64 per_capita_income_ hardship_index"
    )
    _, *areas, city = csv.reader(copies[CHICAGO].decode().splitlines())
    reply = io.StringIO()
    rows = [fields.split(), ["", *city[1:]], *reversed(areas)]
    csv.writer(reply, quoting=csv.QUOTE_ALL).writerows(rows)
    read = PUBLISHED["chicago"].read
    assert read(reply.getvalue().encode()) == read(copies[CHICAGO])


@pytest.mark.parametrize("column", range(2, 9))
def test_a_changed_or_misplaced_value_is_found_in_any_column(copies, column):
    header, first, second, *rest = csv.reader(copies[CHICAGO].decode().splitlines())

    def read():
        lines = map(",".join, [header, first, second, *rest])
        return PUBLISHED["chicago"].read("\n".join(lines).encode())

    name = read()[0][column - 1]
    first[column], second[column] = second[column], first[column]
    with pytest.raises(ValueError, match="not the published ones"):
        read()
    second[column] = first[column]
    with pytest.raises(ValueError, match=f"values of {name} are not"):
        read()


BAD_REPLIES = {
    "404": lambda good: lambda handler: handler.send_error(404),
    "closed connection": lambda good: lambda handler: None,
    "rows of data|columns": lambda good: lambda handler: handler.send(good[:1000], len(good)),
    "heading|columns": lambda good: b"<html><body>Sign in to the network</body></html>",
    "commas|columns": lambda good: good.replace(b",", b";").replace(b"    ", b";"),
    "heading|0 rows": lambda good: b"",
    "not the published ones": lambda good: good.replace(b"23939", b"28939").replace(
        b"96.3", b"99.3"
    ),
    "values of": lambda good: good.replace(b"23939", b"nan").replace(b"96.3", b"inf"),
    "decode": lambda good: b"\xff\xfe" + good,
    "larger than": lambda good: good + b"\n" * download.LARGEST_BYTES,
}


@pytest.mark.parametrize("name", [CHICAGO, NORMTEMP])
@pytest.mark.parametrize("cause", BAD_REPLIES)
def test_a_bad_reply_leaves_no_file_and_spares_the_other(course, publisher, copies, name, cause):
    publisher.files[name] = BAD_REPLIES[cause](copies[name])
    with pytest.raises(CourseError, match=rf"{name}.*({cause}).*Try again later"):
        fetch(course)
    assert saved(course) == {other: copies[other] for other in copies if other != name}


def test_a_silent_server_times_out(course, publisher, monkeypatch):
    given_up = threading.Event()
    monkeypatch.setattr(download, "TIMEOUT_SECONDS", 0.2)
    publisher.files[CHICAGO] = lambda handler: given_up.wait(60)
    with pytest.raises(CourseError, match="timed out"):
        fetch(course)
    given_up.set()
    assert CHICAGO not in saved(course)


def test_a_wrong_file_is_named_then_replaced_and_kept(course, publisher, copies):
    (course.root / "data").mkdir()
    (course.root / "data" / CHICAGO).write_bytes(b"my own notes")
    with pytest.raises(CourseError, match="is not the published data.*`linreg data`"):
        datasets.csv_text("chicago", course.root)
    fetch(course)
    assert saved(course) == {**copies, "chicago.csv.old": b"my own notes"}
