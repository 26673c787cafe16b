"""The data sets that come with installed packages.

Their files are read directly, because importing the packages takes seconds.
"""

import bz2
import csv
import gzip
from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from autograder.base.errors import CourseError

BODYFAT = (
    "bodyfat density age weight height neck chest abdomen hip thigh knee ankle biceps forearm wrist"
)
FARAWAY_NAMES = {"bodyfat": "brozek", "abdomen": "abdom"}
DIABETES = "age sex bmi bp cholesterol ldl hdl ratio log_triglycerides glucose progression"
LONGLEY = "employed deflator gnp unemployed armed_forces population year"
REGIONS = {"ne": "northeast", "mw": "midwest", "so": "south", "we": "west"}
SEATS = "age weight in_shoes height seated arm thigh leg position"
OZONE = {
    "temperature": "temp",
    "humidity": "humidity",
    "wind": "wind",
    "visibility": "vis",
    "inversion_height": "ibh",
    "inversion_temperature": "ibt",
    "pressure_height": "vh",
    "pressure_gradient": "dpg",
    "ozone": "O3",
}
DECOMPRESS: dict[str, Callable[[bytes], bytes]] = {
    ".bz2": bz2.decompress,
    ".gz": gzip.decompress,
    ".csv": bytes,
}
Lines = list[str]
Rows = list[list[str]]


@dataclass(frozen=True)
class Packaged:
    package: str
    files: tuple[str, ...]  # within the package's folder
    convert: Callable[..., Rows]  # from the lines of each file to a header and the rows

    def paths(self) -> list[Path]:
        spec = find_spec(self.package)
        paths = [Path(spec.origin).parent / f for f in self.files] if spec and spec.origin else []
        if not paths or not all(path.exists() for path in paths):
            raise CourseError(
                f"The package {self.package} is not installed, or lacks its file "
                f"{' or '.join(self.files)}. "
                "Install the versions in the project's requirements.txt."
            )
        return paths

    def rows(self) -> Rows:
        contents = (DECOMPRESS[path.suffix](path.read_bytes()) for path in self.paths())
        return self.convert(*(content.decode().splitlines() for content in contents))


def _bodyfat(lines: Lines) -> Rows:
    columns = BODYFAT.split()
    return [["case", *columns]] + [
        [str(case), *(man[FARAWAY_NAMES.get(column, column)] for column in columns)]
        for case, man in enumerate(csv.DictReader(lines), 1)
    ]


def _diabetes(measurements: Lines, progressions: Lines) -> Rows:
    return [DIABETES.split()] + [
        [*patient.split(), f"{float(progression):g}"]
        for patient, progression in zip(measurements, progressions, strict=True)
    ]


def _longley(lines: Lines) -> Rows:
    _, *years = csv.reader(lines)
    return [LONGLEY.split()] + [year[1:] for year in years]


def _insulation(lines: Lines) -> Rows:
    _, *weeks = csv.reader(lines)
    return [["insulated", "temperature", "gas"]] + [
        [str(int(period == "After")), temperature, gas] for _, period, temperature, gas in weeks
    ]


def _sat(lines: Lines) -> Rows:
    return [["spending", "takers", "score"]] + [
        [state["expend"], state["takers"], state["total"]] for state in csv.DictReader(lines)
    ]


def _seats(lines: Lines) -> Rows:
    _, *drivers = csv.reader(lines)
    return [SEATS.split(), *drivers]


def _wages(lines: Lines) -> Rows:
    rows = [["wage", "education", "experience", "part_time", "region"]]
    for man in csv.DictReader(lines):
        (region,) = (name for indicator, name in REGIONS.items() if man[indicator] == "1")
        rows.append([man["wage"], man["educ"], man["exper"], man["pt"], region])
    return rows


def _ozone(lines: Lines) -> Rows:
    # The package's days run from 33 to 390: 30 times the month, plus the day of the month.
    return [["day", *OZONE]] + [
        [str(int(day["doy"]) - 30), *(day[column] for column in OZONE.values())]
        for day in csv.DictReader(lines)
    ]


def _faraway(name: str, convert: Callable[[Lines], Rows]) -> Packaged:
    return Packaged("faraway", (f"datasets/{name}/{name}.csv.bz2",), convert)


PACKAGED = {
    "bodyfat": _faraway("fat", _bodyfat),
    "diabetes": Packaged(
        "sklearn",
        ("datasets/data/diabetes_data_raw.csv.gz", "datasets/data/diabetes_target.csv.gz"),
        _diabetes,
    ),
    "insulation": _faraway("whiteside", _insulation),
    "longley": Packaged("statsmodels", ("datasets/longley/longley.csv",), _longley),
    "ozone": _faraway("ozone", _ozone),
    "sat": _faraway("sat", _sat),
    "seats": _faraway("seatpos", _seats),
    "wages": _faraway("uswages", _wages),
}
