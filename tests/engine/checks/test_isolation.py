"""The search ends, shows nothing, and leaves the student's variables and files as they were."""

import itertools
import random
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from matplotlib import pyplot

from autograder.checks.pointers import advice, limits, trial
from tests.engine.checks.kernel import TABLES, cell, lines_pointed_at, message, notebook

WRONG = "C = X - X.mean()\nreturn C @ w"
CALLS = len(TABLES)  # that the check itself makes


def pointing_past(effect, *cells):
    """Runs the check on a function that starts with this line, and still finds the fault."""
    namespace = notebook(*cells, cell(f"{effect}\n{WRONG}"))
    assert lines_pointed_at(message(namespace)) == [2 + len(effect.splitlines())]
    return namespace


@pytest.mark.parametrize(
    ("set_up", "effect", "count"),
    [
        ("log = []", "log.append(1)", "len(log)"),
        ("log = {'calls': [0]}", "log['calls'][0] += 1", "log['calls'][0]"),
        ("log = np.zeros(1)", "log[:] += 1", "log[0]"),
        ("log = 0", "global log\nlog += 1", "log"),
        ("log = 0", "globals()['log'] = globals().get('log', 0) + 1", "log"),
        ("log = []\nnote = log.append", "note(1)", "len(log)"),
        ("log = []\ndef note(into=log):\n    into.append(1)", "note()", "len(log)"),
        ("log = []\nclass Log:\n    def add():\n        log.append(1)", "Log.add()", "len(log)"),
    ],
)
def test_variables_change_only_by_the_checks_own_calls(set_up, effect, count):
    assert eval(count, pointing_past(effect, set_up)) == CALLS


@pytest.mark.parametrize(
    ("set_up", "effect"),
    [
        ("", "with open(f'{len(X)}', 'a') as file:\n    file.write('+')"),
        ("", "np.savetxt(f'{len(X)}', X)"),
        ("", "X.tofile(f'{len(X)}')"),
        ("from numpy import savetxt as keep", "keep(f'{len(X)}', X)"),
        ("import pathlib", "pathlib.Path(f'{len(X)}').write_text('+')"),
        ("", "import os\nos.makedirs(f'{len(X)}', exist_ok=True)"),
    ],
)
def test_no_file_is_written(set_up, effect, tmp_path, monkeypatch):
    search = advice.where_to_look

    def in_an_empty_folder(*arguments):
        monkeypatch.chdir(tmp_path / "search")
        return search(*arguments)

    (tmp_path / "search").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(advice, "where_to_look", in_an_empty_folder)
    pointing_past(effect, set_up)
    assert (tmp_path / "3").exists()
    assert not list((tmp_path / "search").iterdir())


def test_nothing_is_printed_or_drawn(capfd):
    pyplot.close("all")
    effect = "print('hello')\nfigure, axes = plt.subplots()\naxes.plot(w)"
    pointing_past(effect, "import matplotlib.pyplot as plt")
    figures = pyplot.get_fignums()
    pyplot.close("all")
    assert len(figures) == CALLS
    assert tuple(capfd.readouterr()) == ("hello\n" * CALLS, "")


def test_lapack_is_never_given_a_nan_to_complain_of(capfd):
    source = cell("b = np.linalg.lstsq(X / 1, X @ w, rcond=None)[0]\nreturn np.cos(X) @ np.sin(b)")
    message(notebook(source))
    assert tuple(capfd.readouterr()) == ("", "")


def test_random_numbers_go_on_as_if_only_the_check_had_run():
    random.seed(1), np.random.seed(1)
    set_up = "import random\nrng = np.random.default_rng(1)"
    rng = pointing_past("random.random(), np.random.rand(), rng.random()", set_up)["rng"]
    own = random.Random(1), np.random.RandomState(1), np.random.default_rng(1)
    wanted = [[source.random() for _ in range(CALLS + 1)][-1] for source in own]
    assert [random.random(), np.random.rand(), rng.random()] == wanted


@pytest.mark.parametrize(
    "effect",
    [
        "i = 0\nwhile i < 3:\n    i += 1",
        "i = 0\nwhile i < 3:\n    try:\n        i += 1\n    except:\n        pass",
        "while True:\n    break",
        "def down(n):\n    return n and down(n - 1)\ndown(2)",
        "i = 2\nfor k in range(40):\n    i = i * 1 + k",
        "a = w\nfor k in range(60):\n    a = np.append(a, w)",
        "a = []\nfor k in range(9):\n    a.append(w)\nnp.array(a)",
        "a = np.c_[w, w]",
        "big = 10**10\na = np.ones(len(w))",
    ],
    ids=[
        *("endless", "bare except", "empty loop", "recursion", "integer", "array"),
        *("list in itself", "np.c_", "large count"),
    ],
)
def test_an_edit_that_would_never_end_or_fill_the_memory_is_survived(effect):
    tracer = sys.gettrace()
    pointing_past(effect)
    assert sys.gettrace() is tracer


def test_no_edit_is_tried_on_a_large_table():
    table = np.random.default_rng(0).normal(size=(20_000, 2))
    said = message(notebook(cell("C = X - X.mean()\nreturn C @ w")), tables=[(table, [1, 2])])
    assert not lines_pointed_at(said)


def test_an_outer_product_that_could_fill_the_memory_is_not_started():
    limit = limits.StepLimit({}, np.inf, steps=100, entries=100)
    assert limit.call(np.outer, [np.ones(30)] * 2).shape == (30, 30)
    with pytest.raises(limits.OverLimit):
        limit.call(np.outer, [np.ones((40, 40))] * 2)


def test_it_stops_at_its_deadline(monkeypatch):
    ticks = itertools.count()
    for module in (advice, limits, trial):
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: next(ticks)))
    message(notebook(cell("a = np.cos(X) @ w\nb = np.tanh(X).sum(1)\nreturn a * b")))
    assert advice.SECONDS < next(ticks) < advice.SECONDS + 20
