"""A deck as the class sees it.

To rebuild one chapter's deck, list what overflows, and get contact sheets of its slides:

    python -m tests.course.book.decks book/03-least-squares.md FOLDER
"""

import argparse
import io
import sys
from contextlib import contextmanager
from pathlib import Path

from PIL import Image

from autograder.book.preview import preview
from tests.browser import chromium, visit

WIDE, SQUARE = {"width": 1280, "height": 720}, {"width": 1024, "height": 768}
SMALLEST_TEXT = 15  # pixels, on a slide 540 high. Only a figure's labels are this small.
SHOW = """async (index) => {
  Reveal.slide(index, 0, Infinity);
  if (Reveal.getCurrentSlide().querySelector(".interactive")) {  // which is drawn once it shows
    for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
  }
  document.body.offsetHeight;  // lays the slide out, and so asks for its fonts
  await document.fonts.ready;
}"""
FAULTS = """(smallest) => {
  const slide = Reveal.getCurrentSlide(), edge = slide.getBoundingClientRect();
  const scale = Reveal.getScale(), faults = new Set();
  const heading = slide.querySelector("h1, h2");
  const body = slide.querySelector(".body").getBoundingClientRect();
  // reveal.js rounds its scale, so a few pixels of the margin may be off the screen.
  if (Math.max(-edge.left, -edge.top, edge.right - innerWidth, edge.bottom - innerHeight) > 3) {
    faults.add("is larger than the screen");
  }
  if (heading.matches("h2") && heading.offsetHeight > 60) faults.add("has a heading of two lines");

  const check = (box, limit, what) => {
    const beyond = Math.max(
      limit.top - box.top, box.bottom - limit.bottom, limit.left - box.left, box.right - limit.right
    ) / scale;
    if (box.width && beyond > 20) faults.add(`overflows with ${what}`);  // 20 is inside the margin
  };
  const walker = document.createTreeWalker(slide.querySelector(".body"), NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const text = walker.currentNode, parent = text.parentElement;
    if (!/[^\\s\\u200b]/.test(text.data) || !parent.checkVisibility()) continue;
    if (parent.closest(".katex-mathml, .ix-spoken, [clip-path]")) continue;
    const range = document.createRange(), block = parent.closest("p, li, pre, div");
    range.selectNode(text);
    const what = JSON.stringify(block.textContent.replace(/\\s+/g, " ").slice(0, 40));
    check(range.getBoundingClientRect(), body, what);
    const frame = parent.closest(".column, .admonition, pre");
    if (frame) check(range.getBoundingClientRect(), frame.getBoundingClientRect(), what);
    if (!parent.closest(".katex, sub, sup")
        && parseFloat(getComputedStyle(parent).fontSize) < smallest) faults.add(`has tiny ${what}`);
  }
  for (const part of slide.querySelectorAll(".body :is(img, table, input, .ix-plot, .box)")) {
    check(part.getBoundingClientRect(), body, `<${part.localName}>`);
    if (part.naturalWidth === 0) faults.add("has a missing picture");
  }
  return [...faults].map((fault) => `"${heading.textContent}" ${fault}`).slice(0, 3);
}"""
# In one call, so that the browser does not paint each step.
STEP_THROUGH = f"""async (smallest) => {{
  const space = {{ key: " ", keyCode: 32, bubbles: true }}, faults = [];
  const press = () => document.body.dispatchEvent(new KeyboardEvent("keydown", space));
  for (const [index, slide] of Reveal.getSlides().entries()) {{
    slide.querySelectorAll(".fragment").forEach(press);
    if (slide !== Reveal.getCurrentSlide() || slide.querySelector(".fragment:not(.visible)")) {{
      faults.push(`The space bar does not lead through slide ${{index + 1}}`);
    }}
    await ({SHOW})(index);
    faults.push(...({FAULTS})(smallest));
    press();
  }}
  return faults;
}}"""


class Deck:
    def __init__(self, tab):
        self.tab, self.page = tab, tab.page

    def open(self, path, size=WIDE):
        self.tab.errors.clear()
        self.page.set_viewport_size(size)
        self.page.goto(path.as_uri())
        self.page.wait_for_selector(".reveal.ready")
        self.page.add_style_tag(content=".fragment { transition: none !important; }")
        self.count = self.page.evaluate("Reveal.getTotalSlides()")

    def step_through(self):
        """Presses the space bar from start to end. Returns the faults of every slide."""
        return self.page.evaluate(STEP_THROUGH, SMALLEST_TEXT)

    def show(self, index):
        """Goes to a slide, with all its steps showing."""
        self.page.evaluate(SHOW, index)

    def faults(self):
        """What does not fit on the slide that is showing, or cannot be read from the back."""
        return self.page.evaluate(FAULTS, SMALLEST_TEXT)


@contextmanager
def projector(browser):
    """One tab, in which decks are opened from disk."""
    with visit(browser, "about:blank") as tab:
        yield Deck(tab)


def write_contact_sheets(pictures, stem, columns=2, rows=4):
    width, height = pictures[0].width + 8, pictures[0].height + 8
    for number, start in enumerate(range(0, len(pictures), columns * rows), 1):
        group = pictures[start : start + columns * rows]
        sheet = Image.new("RGB", (columns * width, -(-len(group) // columns) * height), "grey")
        for place, picture in enumerate(group):
            sheet.paste(picture, (place % columns * width + 4, place // columns * height + 4))
        sheet.save(path := f"{stem}-{number}.png")
        print(path)


def review(page, folder):
    built = preview(page, folder)
    with chromium() as browser, projector(browser) as deck:
        deck.open(folder / f"html/slides/{page.stem}.html", {"width": 800, "height": 450})
        pictures, faults = [], []
        for index in range(deck.count):
            deck.show(index)
            faults += [f"Slide {index + 1}, {fault}" for fault in deck.faults()]
            pictures.append(Image.open(io.BytesIO(deck.page.screenshot())))
        seconds = deck.page.evaluate("Reveal.getSlides().map((s) => +(s.dataset.timing ?? 0))")
        faults += deck.tab.errors + deck.tab.raw_tex()
    write_contact_sheets(pictures, folder / page.stem)
    print(f"{deck.count} slides, {sum(seconds) / 60:g} minutes", *faults, sep="\n")
    return built and not faults


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Rebuild one chapter's deck, and check it.")
    parser.add_argument("chapter", type=Path)
    parser.add_argument("folder", type=Path, help="where to put it; reuse it to save time")
    arguments = parser.parse_args()
    sys.exit(not review(arguments.chapter.resolve(), arguments.folder.resolve()))
