"""Habits that any function can have, harmless or not, tried on every function."""

import pytest

from tests.course.assignments.marker import FUNCTIONS, hints_hold, own_failures, restyled

HARMLESS = {
    "lists": "return each(lambda a: a.tolist(), right(*args))",
    "arrays with no axes": "return each(np.array, right(*args))",
    "results in a list": "r = right(*args)\nreturn list(r) if isinstance(r, tuple) else r",
    "prints and warnings": """
        import sys, warnings
        print(args), print("checking", file=sys.stderr), warnings.warn("careful")
        np.log(0.0)
        return right(*args)
    """,
    "read-only views": "return each(lambda a: np.broadcast_to(a, a.shape), right(*args))",
    "one array used again": """
        def reuse(a):
            memory.setdefault((a.shape, a.dtype), a.copy())[...] = a
            return memory[a.shape, a.dtype]
        result = right(*args)
        return result if isinstance(result, tuple) else reuse(np.asarray(result))
    """,
    "a cache on every argument": """
        key = tuple((np.shape(a), np.asarray(a).tobytes()) for a in args)
        return memory.setdefault(key, right(*args))
    """,
    "long doubles": """
        return each(lambda a: np.longdouble(a) if a.dtype.kind == "f" else a, right(*args))
    """,
}

# These return whole numbers, which survive most damage.
CHOICES = {"has_unique_fit", "independent_columns", "assign_folds"}
INDICES = {"independent_columns"}  # floats will not do

# Each habit, and the functions that it leaves right, or right within their tolerance.
HARMFUL = {
    "a column": ("return each(lambda a: a[..., None], right(*args))", set()),
    "rounding": ("return each(lambda a: np.round(1.0 * a, 6), right(*args))", CHOICES - INDICES),
    "integers": ("return each(lambda a: a.astype(int), right(*args))", CHOICES),
    "single precision": ("return each(np.float32, right(*args))", CHOICES - INDICES),
    "a slight bias": ("return each(lambda a: a * 1.0002, right(*args))", set()),
    "printing": ("print(right(*args))", set()),
    "text": ("return each(lambda a: a.astype(str), right(*args))", set()),
    "nan": ("return each(lambda a: a * np.nan, right(*args))", set()),
    "a masked array": ("return each(lambda a: np.ma.masked_all(a.shape), right(*args))", set()),
    "the first answer again": ("return memory.setdefault(0, right(*args))", set()),
    "a cache on shapes": (
        "return memory.setdefault(tuple(map(np.shape, args)), right(*args))",
        set(),
    ),
    "a changed argument": (
        "result = each(np.copy, right(*args))\nargs[0][...] += 1\nreturn result",
        set(),
    ),
    "a reshaped argument": (
        "result = each(np.copy, right(*args))\n"
        "args[0].resize(1, args[0].size, 1, refcheck=False)\nreturn result",
        set(),
    ),
    "tiny input taken for zero": (
        "return right(*(a * (abs(a) > 1e-8) if np.ndim(a) else a for a in args))",
        set(),
    ),
    "huge input cut down": (
        "return right(*(np.clip(a, -1e8, 1e8) if np.ndim(a) else a for a in args))",
        set(),
    ),
    "no negative input": ("return right(*(abs(a) for a in args))", set()),
    "never a single column": (
        "assert args[0].shape[-1] > 1\nreturn right(*args)",
        {"r_squared", "predict_from_correlation", "fit_quality"},
    ),
    "never a long table": ("assert max(args[0].shape) <= 12\nreturn right(*args)", set()),
}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_harmless_habits_cost_nothing(name):
    costly = {habit: own_failures(name, restyled(name, body)) for habit, body in HARMLESS.items()}
    assert {habit: failed for habit, failed in costly.items() if failed} == {}


@pytest.mark.parametrize("habit", HARMFUL)
@pytest.mark.sample(3)
def test_a_harmful_habit_costs_marks(habit):
    body, unharmed = HARMFUL[habit]
    failed = {name: own_failures(name, restyled(name, body)) for name in FUNCTIONS}
    assert {name for name in FUNCTIONS if not failed[name]} == unharmed.intersection(FUNCTIONS)
    assert [n for n in FUNCTIONS if not hints_hold(n, restyled(n, body), failed[n])] == []


@pytest.mark.parametrize("position", [0, 1, 2])
def test_a_cache_that_overlooks_one_argument_costs_marks(position):
    body = f"""
        assert len(args) > {position}, "there is no such argument"
        key = tuple(np.asarray(a).tobytes() for k, a in enumerate(args) if k != {position})
        return memory.setdefault((key, np.shape(args[{position}])), right(*args))
    """
    assert [name for name in FUNCTIONS if not own_failures(name, restyled(name, body))] == []
