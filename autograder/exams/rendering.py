"""Fills in the templates of papers and quizzes."""

from functools import partial
from string import ascii_lowercase

from jinja2 import Environment, PackageLoader, StrictUndefined

from autograder.base.plain_text import count
from autograder.problems.definitions import TOLERANCE, WrittenQuestion
from autograder.problems.formatting import decimal, shown
from autograder.problems.markdown import WriteFormula, to_html, to_inline_html

_TEMPLATES = Environment(
    loader=PackageLoader("autograder.exams"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters.update(counted=count, decimal=decimal)
_TEMPLATES.tests.update(written=lambda variant: isinstance(variant, WrittenQuestion))
_TEMPLATES.globals.update(letters=ascii_lowercase, tolerance=TOLERANCE, shown=shown)


def render(template: str, formula: WriteFormula, **values: object) -> str:
    """In a template, `blocks(text)` and `inline(text)` turn Markdown into HTML."""
    return _TEMPLATES.get_template(template).render(
        blocks=partial(to_html, formula=formula),
        inline=partial(to_inline_html, formula=formula),
        **values,
    )
