"""The book's interactive figures, as a reader meets them in a browser."""

import json
import re
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

import numpy as np

from tests.browser import visit

BOOK = Path(__file__).parents[3] / "book"
SCRIPTS = BOOK / "scripts/interactive"
GIVEN = json.loads((SCRIPTS / "data.json").read_bytes())
NAMES = sorted(script.stem for script in SCRIPTS.glob("*.js"))
PAGES = {
    name: f"book/{page.stem}.html"
    for page in BOOK.glob("*.md")
    for name in re.findall(r"\{interactive\} (\S+)", page.read_text("utf-8"))
}
READOUTS = """(stage) => [...stage.querySelectorAll("dt")].map(
  (term) => [term.textContent, term.nextSibling.firstChild.value, term.nextSibling.textContent]
)"""


class Figure:
    def __init__(self, tab, name):
        self.tab = tab
        self.page = tab.page
        self.stage = tab.page.locator(f"[data-figure={name}].mounted .interactive-stage")

    def all(self, selector):
        return self.stage.locator(selector).all()

    def press(self, button):
        self.stage.get_by_role("button", name=button, exact=True).dispatch_event("click")

    def choose(self, label):
        self.stage.get_by_label(label, exact=True).dispatch_event("click")

    def slider(self, label):
        return self.stage.get_by_role("slider", name=label)

    def slide(self, label, steps):
        """A slider's input counts whole steps from 0."""
        self.slider(label).fill(str(steps))

    def keys(self, label, *keys):
        for key in keys:
            self.slider(label).press(key)

    def remark(self):
        return self.stage.locator(".ix-remarks").text_content()

    def drawing(self):
        return self.stage.locator(".ix-panels").inner_html()

    def numbers(self):
        """The readouts, unrounded."""
        return {label: json.loads(exact) for label, exact, _ in self.stage.evaluate(READOUTS)}

    def shown(self):
        return {label: text for label, _, text in self.stage.evaluate(READOUTS)}

    def drawn(self, selector, plot=0):
        """The points of a plot's marks, read off its axes as a reader would."""
        svg = self.stage.locator("[role=img] svg").nth(plot)
        marks, across, up = svg.evaluate(DRAWN, selector)
        scales = [np.polyfit(*np.transpose(ticks), 1) for ticks in (across, up)]
        slope, offset = np.transpose(scales)
        return [np.reshape(mark, (-1, 2)) * slope + offset for mark in marks]


DRAWN = """(svg, selector) => {
  const all = (selector) => [...svg.querySelectorAll(selector)];
  const numbers = (text) => text.replace("−", "-").match(/-?[\\d.]+(e-?\\d+)?/g).map(Number);
  const ticks = (selector, axis) => all(selector).map((tick) => [
    numbers(tick.previousElementSibling.getAttribute("d"))[axis], numbers(tick.textContent)[0],
  ]);
  const points = (mark) => ["points", "cx", "cy"].map((name) => mark.getAttribute(name)).join(" ");
  const marks = all(selector).map((mark) => numbers(points(mark)));
  return [marks, ticks(".tick:not(.end)", 0), ticks(".tick.end", 1)];
}"""


@contextmanager
def reader(browser, site, **options):
    """Yields a function from a name to that figure, reset. Each chapter is loaded once."""
    with ExitStack() as stack:

        @cache
        def tab(page):
            return stack.enter_context(visit(browser, site + page, **options))

        def find(name):
            figure = Figure(tab(PAGES[name]), name)
            figure.page.bring_to_front()  # in Firefox, only the front window has the focus
            figure.press("Reset")
            return figure

        yield find
