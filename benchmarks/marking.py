"""Marks the same 30 generated answers in the marking page and in formgrader, by script, and
times the page for a class of 2,000. It needs `chromium` on PATH.

    python benchmarks/marking.py [compare] [large]

Each answer to `three-walks` meets a random choice of its five criteria. One that misses any gets
the stock comment for its first miss, and every tenth gets a comment of its own instead. Both
scripts use the tool's keyboard shortcuts. A keystroke is one key: Ctrl and a full stop are two.
Waiting runs from opening the page, or from the key that goes on, until the next answer can be
marked. Starting Jupyter is not counted, and nor is the `linreg grade` that both need afterwards.
Formgrader would also fetch MathJax and wait for it to typeset. Here it is spared both.
"""

import base64
import contextlib
import io
import json
import os
import random
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from autograder.base.course import Course
from autograder.base.files import write_whole
from autograder.base.records import Assignment, Result, Student
from autograder.commands.grading.whole_class import ClassGrading
from autograder.commands.init import copy_course
from autograder.demo.outputs import run_solution
from autograder.execution.engine import Engine
from autograder.release.assignment import load_assignment
from autograder.reports.marking.page import prepare_marking_page
from autograder.reports.sheet_rows import mark_on, marking_page, owner_key, owner_of

NAME, QUESTION, SIZE = "02-least-squares", "three-walks", 30
POINTS = (3, 1, 1, 1, 2)
# For each criterion, what an answer says for 0, 1, ... of its points.
SAYS = (
    (
        "I could not get the factors $1 - 2\\eta\\lambda$ to come out.",
        "At 0.1 of the limit the factors are 0.983 and 0.8.",
        "The factors $1 - 2\\eta\\lambda$ are 0.983 and 0.8, then 0.859 and -0.7.",
        "The factors $1 - 2\\eta\\lambda$ are 0.983 and 0.8, 0.859 and -0.7, and 0.830 and -1.04.",
    ),
    ("The blue path is short.", "The first path crawls, since one factor is nearly 1."),
    ("The orange path wobbles.", "A negative factor makes the second path cross the axis."),
    ("The green step is too big.", "The last factor is below $-1$, so that path diverges."),
    (
        "It takes a great many steps.",
        "The middle step size needs about 30 steps.",
        "From $\\ln 0.01 / \\ln |f|$, they need about 275 and 30 steps.",
    ),
)
COMMENTS = (
    "Give both factors for each step size.",
    "Which factor makes the first path slow?",
    "Link the zigzag to a factor's sign.",
    "Which factor makes it diverge?",
    "Use logarithms to count the steps.",
)
NEXT_FRAME = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
INSTANT_MATHJAX = """window.MathJax = {Hub: {
  Config() {}, Queue() {}, Startup: {signal: {Interest: (listen) => listen("End")}},
}}"""
OPENED = """async () => {
  while (!document.images[0]?.naturalWidth) await new Promise(requestAnimationFrame);
  return performance.now();
}"""
# From the key to the end of the frame that shows the next answer, with its picture decoded.
MOVES = """async (moves) => {
  const times = [];
  const press = (key) =>
    document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
  const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  for (let move = 0; move < moves; move++) {
    press("a");
    await frame();
    const start = performance.now();
    press("Enter");
    await Promise.all([frame(), ...[...document.images].map((image) => image.decode())]);
    times.push(performance.now() - start);
  }
  return times;
}"""


@dataclass(frozen=True)
class Answer:
    text: str
    earned: tuple[int, ...]  # by criterion
    comment: str


def generate(number: int) -> Answer:
    chance = random.Random(number)
    earned = tuple(p if chance.random() < 0.7 else chance.randrange(p) for p in POINTS)
    sentences = [says[points] for says, points in zip(SAYS, earned, strict=True)]
    sentences.append(f"I checked this by running {chance.randrange(20, 900)} steps.")
    missed = [c for c, got, most in zip(COMMENTS, earned, POINTS, strict=True) if got < most]
    own = [f"Come and show me run {number} on Friday."] if number % 10 == 0 else []
    return Answer(" ".join(sentences), earned, [*own, *missed, ""][0])


class Marker:
    """Counts what a person would press, and how long they would wait."""

    def __init__(self, page: Page) -> None:
        self.page, self.keys, self.comment_keys, self.seconds = page, 0, 0, 0.0

    def press(self, key: str, for_comment: bool = False) -> None:
        self.page.keyboard.press(key)
        self.keys += len(key.split("+"))
        self.comment_keys += for_comment

    def type(self, text: str, for_comment: bool = False) -> None:
        self.page.keyboard.type(text)
        self.keys += len(text)
        self.comment_keys += for_comment * len(text)

    @contextlib.contextmanager
    def waiting(self) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self.seconds += time.perf_counter() - start


def in_our_page(browser: Browser, course: Course, answers: dict[str, Answer]) -> Marker:
    by_key = {owner_key(NAME, QUESTION, student): answer for student, answer in answers.items()}
    marker = Marker(page := browser.new_page())
    with marker.waiting():
        page.goto(marking_page(course, NAME).as_uri())
        page.evaluate(NEXT_FRAME)
    marker.type("Sam Lee")
    marker.press("Enter")
    typed: list[str] = []
    while page.is_visible("#work"):
        answer = by_key[owner_of(page.get_attribute("#work", "data-key") or "")]
        lost = [most - got for got, most in zip(answer.earned, POINTS, strict=True)]
        upwards = [
            str(n) for n, got in enumerate(answer.earned, 1) if got for _ in range(lost[n - 1] + 1)
        ]
        # A criterion of one point has a half on the way down.
        presses = [miss * (2 if most == 1 else 1) for miss, most in zip(lost, POINTS, strict=True)]
        downwards = ["a", *(str(n) for n, times in enumerate(presses, 1) for _ in range(times))]
        for key in min(upwards or ["0"], downwards, key=len):
            marker.press(key)
        if answer.comment in typed[:10]:
            marker.press("qwertyuiop"[typed.index(answer.comment)], for_comment=True)
        elif answer.comment:
            marker.type(f"c{answer.comment}", for_comment=True)
            typed.append(answer.comment)
        with marker.waiting():
            marker.press("Enter")
            page.evaluate(NEXT_FRAME)
    with marker.waiting(), page.expect_download() as download:
        marker.press("Enter")
    download.value.save_as(marking_page(course, NAME).with_name("saved.csv"))
    page.close()
    return marker


@contextlib.contextmanager
def jupyter(course: Course) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"]
    command = [sys.executable, "-m", "jupyterlab", *options, "--IdentityProvider.token=bench"]
    home = dict.fromkeys(["JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR"], str(course.root / "home"))
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    with subprocess.Popen(
        command, cwd=course.root, env=os.environ | home | path, stderr=subprocess.DEVNULL
    ) as server:
        try:
            while server.poll() is None:
                with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


def in_formgrader(browser: Browser, course: Course, answers: dict[str, Answer]) -> Marker:
    """It starts in the first answer's score box, at no cost in keys."""
    marker = Marker(page := browser.new_page())
    page.set_default_timeout(120_000)
    page.add_init_script(INSTANT_MATHJAX)
    ready = f"document.activeElement.id === '{QUESTION}' && formgrader.grades.loaded"
    ready = f"window.formgrader?.loaded && {ready} && formgrader.comments.loaded"
    with jupyter(course) as server:
        page.goto(f"{server}/api/status?token=bench")  # logs in
        listing = f"{server}/formgrader/api/submitted_notebooks/{NAME}/{NAME}"
        found = page.request.get(listing, headers={"Authorization": "token bench"}).json()
        students = {notebook["id"]: notebook["student"] for notebook in found}
        first = f"{server}/formgrader/submissions/{min(students)}/"
        page.goto(first)
        index = page.evaluate(f"$('.tabbable').index($('#{QUESTION}'))")
        with marker.waiting():
            page.goto(f"{first}?index={index}")
        for notebook in sorted(students):
            with marker.waiting():
                page.wait_for_function(f"window.submission_id === '{notebook}' && {ready}")
            answer = answers[students[notebook]]
            marker.type(str(sum(answer.earned)))
            if answer.comment:
                while page.evaluate("document.activeElement.tagName") != "TEXTAREA":
                    marker.press("Tab", for_comment=True)
                marker.type(answer.comment, for_comment=True)
                page.wait_for_function("jQuery.active === 0")  # a person would still be typing
            with marker.waiting():
                marker.press("Control+.")
        page.wait_for_function("location.pathname.includes('/gradebook/')")  # the last one is saved
        page.close()
    return marker


def graded(course: Course, *sheets: Path) -> list[Result]:
    with Engine() as engine, contextlib.redirect_stdout(io.StringIO()):
        grading = ClassGrading(course, NAME, None, None, confined=False, render=False)
        return grading.run(engine, None, sheets, os.cpu_count() or 1)


def compare(browser: Browser, course: Course, answers: dict[str, Answer]) -> None:
    theirs = Course(Path(shutil.copytree(course.root, course.root.with_name("formgrader"))))
    (question,) = (q for q in load_assignment(course, NAME).questions if q.name == QUESTION)
    wanted = {student: (sum(a.earned), a.comment) for student, a in answers.items()}
    markers = {}
    for label, where, mark in [
        ("ours", course, in_our_page),
        ("formgrader", theirs, in_formgrader),
    ]:
        markers[label] = marker = mark(browser, where, answers)
        results = graded(where, marking_page(where, NAME).parent)
        marks = {result.student.id: mark_on(question, result) for result in results}
        if {student: (m.score, m.comment) for student, m in marks.items()} != wanted:
            sys.exit(f"The gradebook does not hold the marks that were given in {label}.")
        print(
            f"{label}: {marker.keys} keystrokes, of which {marker.comment_keys} for comments; "
            f"no clicks; {marker.seconds:.1f} s of waiting"
        )
    ours, other = markers.values()
    comments = [answer.comment for answer in answers.values() if answer.comment]
    print(
        f"Ours takes {ours.keys / other.keys:.0%} of the keystrokes and "
        f"{ours.seconds / other.seconds:.0%} of the waiting, for {len(answers)} answers with "
        f"{len(comments)} comments, {len(set(comments))} of them different."
    )


def enlarged(
    course: Course, assignment: Assignment, one: Result, size: int, own_figures: bool
) -> list[Result]:
    """Copies of one graded hand-in, each with two written answers of its own."""
    notebook = course.autograded_notebook(one.student.id, NAME).read_text()
    outputs = (o for cell in json.loads(notebook)["cells"] for o in cell.get("outputs", ()))
    (figure,) = (o["data"]["image/png"] for o in outputs if "image/png" in o.get("data", ()))
    written = [question.name for question in assignment.questions if question.written]
    waiting = tuple(
        replace(m, score=None, manual=False, awards=(), stamps=(), comment="")
        if m.question in written
        else m
        for m in one.marks
    )
    results = []
    for number in range(size):
        student = Student(f"generated{number}", f"Generated{number} Student{number}")
        texts = {name: generate(2 * number + n).text for n, name in enumerate(written)}
        own = base64.b64encode(base64.b64decode(figure) + str(number).encode()).decode()
        content = notebook.replace(json.dumps(figure), json.dumps(own)) if own_figures else notebook
        write_whole(course.autograded_notebook(student.id, NAME), content)
        results.append(replace(one, student=student, answers=texts, marks=waiting, submission=None))
    return results


def large(browser: Browser, course: Course, one: Result) -> None:
    assignment, path = load_assignment(course, NAME), course.root / "large.html"
    for size, own_figures in [(2000, False), (2000, True)]:
        results = enlarged(course, assignment, one, size, own_figures)
        start = time.process_time()
        write_whole(path, prepare_marking_page(course, assignment, results, {}).content)
        each = (time.process_time() - start) / (2 * size)
        page = browser.new_page()
        page.goto(path.as_uri(), wait_until="commit")
        opened = page.evaluate(OPENED) / 1000
        page.wait_for_load_state(timeout=120_000)
        loaded = page.evaluate("performance.now()") / 1000
        page.keyboard.type("Sam Lee\n")
        moves = sorted(page.evaluate(MOVES, 60))
        page.close()
        print(
            f"{size:,} students, {'each with their own figure' if own_figures else 'one figure'}: "
            f"{1000 * each:.2f} ms of CPU an answer to write {path.stat().st_size / 1e6:.1f} MB; "
            f"first answer and figure after {opened:.2f} s, all read after {loaded:.2f} s; "
            f"next answer in {statistics.median(moves):.0f} ms (median), {moves[-1]:.0f} at worst"
        )


def main() -> None:
    parts = sys.argv[1:] or ["compare", "large"]
    with tempfile.TemporaryDirectory() as folder:
        course = Course(Path(folder).resolve() / "ours")
        copy_course(course.root)
        assignment = load_assignment(course, NAME)
        notebook = run_solution(assignment)
        size = SIZE if "compare" in parts else 1
        answers = {f"student{number}": generate(number) for number in range(1, size + 1)}
        for student, answer in answers.items():
            for source, cell in zip(assignment.cells, notebook["cells"], strict=True):
                if source.name in (q.name for q in assignment.questions if q.written):
                    cell["source"] = answer.text if source.name == QUESTION else source.released
            write_whole(course.submitted(student, NAME) / f"{NAME}.ipynb", json.dumps(notebook))
        first = graded(course)[0]
        with sync_playwright() as playwright:
            # No host but this one resolves. Routing requests would turn off formgrader's cache.
            offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
            browser = playwright.chromium.launch(
                executable_path=shutil.which("chromium"), args=[offline]
            )
            if "compare" in parts:
                compare(browser, course, answers)
            if "large" in parts:
                large(browser, course, first)


if __name__ == "__main__":
    main()
