"""Fills in the templates of the self-contained pages."""

import re
from textwrap import dedent

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from autograder.base.chapters import section_link
from autograder.base.plain_text import count, number, shortened, visible
from autograder.base.records import Mistake
from autograder.reports.markdown import heading_html


def section_name(mistake: Mistake) -> str:
    return " › ".join(filter(None, [mistake.chapter, mistake.section]))


def percent(share: float) -> str:
    """Never 100% while someone failed, nor 0% while someone passed."""
    whole = round(100 * share)
    return f"{min(max(whole, 1), 99) if 0 < share < 1 else whole}%"


def commands(text: str) -> Markup:
    """Plain text, with what stands between backticks set as code."""
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(text))))


_TEMPLATES = Environment(
    loader=PackageLoader("autograder.reports"),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters.update(
    number=number,
    dedent=dedent,
    inline=heading_html,
    percent=percent,
    commands=commands,
    counted=count,
    shortened=shortened,
    section_name=section_name,
    section_link=section_link,
)


def render(template: str, **values: object) -> str:
    return visible(_TEMPLATES.get_template(template).render(values))
