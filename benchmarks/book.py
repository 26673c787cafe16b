"""Times the book's build and its pages: `python benchmarks/book.py`. Needs Chromium on PATH.

It works on a copy of the course. The pages are opened from a server on this machine, so the
times leave out the network, and the weights are before any compression.
"""

import functools
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from autograder.base.course_files import course_files, shipped_course
from autograder.base.files import write_whole
from autograder.book import vendor
from autograder.datasets import download_folder

WEIGHT = "performance.getEntries().reduce((sum, file) => sum + (file.decodedBodySize ?? 0), 0)"
LOAD_TIME = "performance.getEntriesByType('navigation')[0].loadEventEnd"
# Moves each of a figure's controls to and fro, timing its script, styles and layout.
REDRAWS = """async (figure) => {
  const times = [];
  figure.scrollIntoView();
  for (const control of figure.querySelectorAll("[role=slider], [type=range]")) {
    for (let step = 0; step < 20; step++) {
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      if (control.type === "range") {
        step % 2 ? control.stepUp() : control.stepDown();
        control.dispatchEvent(new Event("input"));
      } else {
        const key = step % 2 ? "ArrowUp" : "ArrowDown";
        control.dispatchEvent(new KeyboardEvent("keydown", { key }));
      }
      figure.getBoundingClientRect();
      times.push(performance.now() - start);
    }
  }
  return times;
}"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


def build_seconds(root: Path) -> float:
    start = time.perf_counter()
    linreg = Path(sys.executable).with_name("linreg")
    subprocess.run([linreg, "build"], cwd=root, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def time_builds(root: Path) -> None:
    cold = build_seconds(root)
    print(f"| Build | Seconds | Of a cold build |\n|---|--:|--:|\n| cold | {cold:.1f} | |")
    for chapter in [None, *sorted(root.glob("book/0*.md"))]:
        if chapter:
            chapter.write_text(chapter.read_text("utf-8") + "\nOne more sentence.\n", "utf-8")
        seconds = build_seconds(root)
        change = f"an edit to {chapter.stem}" if chapter else "no change"
        print(f"| after {change} | {seconds:.1f} | {seconds / cold:.0%} |")


def time_pages(browser: Browser, addresses: list[str]) -> None:
    redraws = {}
    print("\n| Page | Weight, kB | Load, ms |\n|---|--:|--:|")
    for address in addresses:
        with browser.new_page() as page:
            page.goto(address, wait_until="networkidle")
            weight, load = page.evaluate(WEIGHT), page.evaluate(LOAD_TIME)
            print(f"| {Path(address).stem} | {weight / 1000:.0f} | {load:.0f} |")
            for figure in page.locator("figure.interactive").all():
                redraws[figure.get_attribute("data-figure")] = figure.evaluate(REDRAWS)
    print("\n| Figure | Median redraw, ms | Slowest, ms |\n|---|--:|--:|")
    for name, times in redraws.items():
        print(f"| {name} | {statistics.median(times):.1f} | {max(times):.1f} |")


def time_python(browser: Browser, address: str) -> None:
    print("\n| Python in the page | Seconds | Downloaded, MB |\n|---|--:|--:|")
    with browser.new_page() as page:
        page.goto(address, wait_until="networkidle")
        for run in ("first run", "second run"):
            weight, start = page.evaluate(WEIGHT), time.perf_counter()
            page.locator(".try-python .run").first.dispatch_event("click")
            page.wait_for_function("document.querySelector('.result[data-state=failed]')")
            seconds = time.perf_counter() - start
            print(f"| {run} | {seconds:.2f} | {(page.evaluate(WEIGHT) - weight) / 1e6:.1f} |")


def main(root: Path) -> None:
    vendor.installed()  # a download, and no part of the build
    os.environ["LINREG_DATA"] = str(download_folder(Path.cwd()).resolve())
    for name, path in course_files(shipped_course()).items():
        write_whole(root / name, path.read_bytes())
    time_builds(root)
    handler = functools.partial(QuietHandler, directory=str(root / "_build/html"))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        site = f"http://127.0.0.1:{server.server_port}/book/"
        addresses = [site + path.name for path in sorted(root.glob("_build/html/book/*.html"))]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        time_pages(browser, addresses)
        time_python(browser, addresses[0])
        server.shutdown()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
