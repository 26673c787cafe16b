"""Reads a problem's numbers back out of the words that a student sees."""

import base64
import math
import re

import numpy as np

NUMBER = r"-?\d+(?:\.\d+)?"


def evaluate(tex, **variables):
    """The value of TeX arithmetic, such as `3 - 2x` or `\\tfrac{1}{2} \\times (-4)^2`."""
    code = re.sub(r"\\sqrt\{([^{}]*)\}", r"sqrt(\1)", tex.strip().rstrip("."))
    code = re.sub(r"\\tfrac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))", code)
    code = re.sub(r"\^\{([^{}]*)\}", r"^(\1)", code).replace("^", "**").replace(r"\times", "*")
    code = re.sub(r"(?<=[\dx])(?=[xzcu])", "*", code)
    return eval(" ".join(code.split()), {"sqrt": math.sqrt, "__builtins__": {}}, variables)


class Wording:
    def __init__(self, problem):
        self.raw, *self.parts = problem.wording
        self.text = " ".join(" ".join(problem.wording).split())

    def after(self, *phrases):
        """The number that directly follows each phrase."""
        found = [
            float(re.search(rf"{re.escape(phrase)} ?\$?({NUMBER})", self.text)[1])
            for phrase in phrases
        ]
        return found if len(found) > 1 else found[0]

    def before(self, phrase):
        return float(re.search(rf"({NUMBER}) {re.escape(phrase)}", self.text)[1])

    def vectors(self):
        lists = re.findall(rf"\(({NUMBER}(?:, {NUMBER})+)\)", self.text)
        return [np.array(entries.split(", "), float) for entries in lists]

    def matrices(self):
        bodies = re.findall(r"\\begin\{bmatrix\}(.*?)\\end", self.text)
        rows = ([row.split("&") for row in body.split(r"\\")] for body in bodies)
        return [np.array(matrix, float).squeeze() for matrix in rows]

    def columns(self):
        """Those of the table, less its first. An entry that is no number is NaN."""
        rows = [line.split("|")[2:-1] for line in self.raw.splitlines() if line.startswith("|")]
        cells = [[c.strip(" $") if "$" in c else "nan" for c in row] for row in rows[2:]]
        return np.array(cells, float).T

    def model(self, start):
        """The formula that follows `start`, as a function of its variables."""
        tex = re.search(rf"{re.escape(start)}(.*?)(\+ \\xi)?\$", self.text)[1]
        return lambda **variables: evaluate(tex, **variables)

    def plots(self):
        """The points that each picture draws, with the heights measured from its zero line."""
        pictures = map(base64.b64decode, re.findall(r"base64,([^)]*)", self.text))
        dots = (np.array(re.findall(rb"M(\d+) (-?\d+)h0", svg), float) for svg in pictures)
        return [(points[:, 0], 70 - points[:, 1]) for points in dots]
