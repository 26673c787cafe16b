"""The two data sets that are downloaded from their publishers, and the check of their content.

Publishers change headings, quoting and line ends without notice, so a hash would reject good files.
"""

import csv
import math
from collections.abc import Callable
from dataclasses import dataclass

Rows = list[list[str]]

# Our name for each column, and a word that is in its heading and in no other. The portal's API
# writes `per_capita_income_` where its Export button writes `PER CAPITA INCOME`.
CHICAGO_HEADINGS = {
    "area": "NAME",
    "crowded": "CROWDED",
    "poverty": "POVERTY",
    "unemployed": "UNEMPLOYED",
    "no_diploma": "DIPLOMA",
    "dependent_age": "64",
    "income": "INCOME",
    "hardship": "HARDSHIP",
}
AREA_NUMBER_HEADINGS = ("CA", "COMMUNITY AREA", "COMMUNITY AREA NUMBER")

# The dot product of each column of numbers with the last column. It changes when a value does, or
# when one column is sorted apart from the others, but not with the order of the rows.
CHICAGO_PRODUCTS = {
    "crowded": 23_984.3,
    "poverty": 103_167.7,
    "unemployed": 71_632.7,
    "no_diploma": 98_231.6,
    "dependent_age": 147_304.9,
    "income": 69_130_182,
    "hardship": 251_278,
}
NORMTEMP_PRODUCTS = {"temperature": 942_281.3, "sex": 14_409, "heart_rate": 713_733}


@dataclass(frozen=True)
class Published:
    file_name: str
    url: str
    credit: str
    read: Callable[[bytes], Rows]  # returns the header and rows; ValueError says what is wrong


def _chicago(content: bytes) -> Rows:
    try:
        lines = [[cell.strip() for cell in row] for row in csv.reader(_lines(content))]
    except csv.Error as error:
        raise ValueError(f"it is not CSV ({error})") from None
    header, *rows = [row for row in lines if any(row)] or [[]]
    headings = [heading.upper() for heading in header]
    if len(headings) < len(CHICAGO_HEADINGS):
        raise ValueError("its first line should be the portal's headings, with commas between")
    columns = [_column_with(word, headings) for word in CHICAGO_HEADINGS.values()]
    _check_width(rows, len(headings))
    rows = [row for row in rows if row[columns[0]].upper() != "CHICAGO"]  # the whole city's row
    # The API does not promise an order of rows.
    area_number = [column for column, name in enumerate(headings) if name in AREA_NUMBER_HEADINGS]
    rows.sort(key=lambda row: [float(row[column]) for column in area_number])
    areas = [[row[column] for column in columns] for row in rows]
    _check_numbers([area[1:] for area in areas], 77, CHICAGO_PRODUCTS)
    return [list(CHICAGO_HEADINGS), *areas]


def _normtemp(content: bytes) -> Rows:
    rows = [line.split() for line in _lines(content) if line.strip()]
    _check_width(rows, len(NORMTEMP_PRODUCTS))
    _check_numbers(rows, 130, NORMTEMP_PRODUCTS)
    return [list(NORMTEMP_PRODUCTS), *rows]


def _lines(content: bytes) -> list[str]:
    return content.decode("utf-8-sig").splitlines()


def _column_with(word: str, headings: list[str]) -> int:
    columns = [column for column, heading in enumerate(headings) if word in heading]
    if len(columns) != 1:
        raise ValueError(f"its first line should have one heading with {word} in it")
    return columns[0]


def _check_width(rows: Rows, width: int) -> None:
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            raise ValueError(f"row {number} has {len(row)} columns, not {width}")


def _check_numbers(rows: Rows, count: int, products: dict[str, float]) -> None:
    if len(rows) != count:
        raise ValueError(f"it has {len(rows)} rows of data, not {count}")
    # Backwards, because a wrong value in the last column changes every product.
    for column, (name, product) in reversed(list(enumerate(products.items()))):
        if not math.isclose(sum(float(row[column]) * float(row[-1]) for row in rows), product):
            raise ValueError(f"its values of {name} are not the published ones")


PUBLISHED = {
    "chicago": Published(
        "chicago.csv",
        "https://data.cityofchicago.org/resource/kn9c-c2s2.csv",
        "City of Chicago Data Portal, data set kn9c-c2s2",
        _chicago,
    ),
    "normtemp": Published(
        "normtemp.dat.txt",
        "https://jse.amstat.org/datasets/normtemp.dat.txt",
        "Shoemaker, Journal of Statistics Education, 1996",
        _normtemp,
    ),
}
