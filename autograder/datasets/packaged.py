"""The data sets that come with installed packages.

Their files are read directly, because importing the packages takes seconds.
"""

import bz2
import csv
import gzip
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


def _bodyfat() -> list[list[str]]:
    columns = BODYFAT.split()
    return [["case", *columns]] + [
        [str(case), *(man[FARAWAY_NAMES.get(column, column)] for column in columns)]
        for case, man in enumerate(csv.DictReader(_faraway("fat")), 1)
    ]


def _diabetes() -> list[list[str]]:
    measurements, progressions = (
        _lines(gzip.decompress(_shipped("sklearn", f"datasets/data/diabetes_{part}.csv.gz")))
        for part in ("data_raw", "target")
    )
    return [DIABETES.split()] + [
        [*patient.split(), f"{float(progression):g}"]
        for patient, progression in zip(measurements, progressions, strict=True)
    ]


def _longley() -> list[list[str]]:
    _, *years = csv.reader(_lines(_shipped("statsmodels", "datasets/longley/longley.csv")))
    return [LONGLEY.split()] + [year[1:] for year in years]


def _insulation() -> list[list[str]]:
    _, *weeks = csv.reader(_faraway("whiteside"))
    return [["insulated", "temperature", "gas"]] + [
        [str(int(period == "After")), temperature, gas] for _, period, temperature, gas in weeks
    ]


def _sat() -> list[list[str]]:
    return [["spending", "takers", "score"]] + [
        [state["expend"], state["takers"], state["total"]]
        for state in csv.DictReader(_faraway("sat"))
    ]


def _seats() -> list[list[str]]:
    _, *drivers = csv.reader(_faraway("seatpos"))
    return [SEATS.split(), *drivers]


def _wages() -> list[list[str]]:
    rows = [["wage", "education", "experience", "part_time", "region"]]
    for man in csv.DictReader(_faraway("uswages")):
        (region,) = (name for indicator, name in REGIONS.items() if man[indicator] == "1")
        rows.append([man["wage"], man["educ"], man["exper"], man["pt"], region])
    return rows


def _faraway(name: str) -> list[str]:
    return _lines(bz2.decompress(_shipped("faraway", f"datasets/{name}/{name}.csv.bz2")))


def _shipped(package: str, file: str) -> bytes:
    spec = find_spec(package)
    if (
        spec is None
        or spec.origin is None
        or not (path := Path(spec.origin).parent / file).exists()
    ):
        raise CourseError(
            f"The package {package} is not installed, or lacks its file {file}. "
            "Install the versions in the project's requirements.txt."
        )
    return path.read_bytes()


def _lines(content: bytes) -> list[str]:
    return content.decode().splitlines()


PACKAGED = {
    "bodyfat": _bodyfat,
    "diabetes": _diabetes,
    "insulation": _insulation,
    "longley": _longley,
    "sat": _sat,
    "seats": _seats,
    "wages": _wages,
}
