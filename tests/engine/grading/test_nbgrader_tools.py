"""Formgrader and the exchange work on what `linreg grade` wrote."""

import contextlib
import json
import socket
import subprocess
import time
from urllib.request import Request, urlopen

import pytest

from autograder.base.course import Course
from autograder.commands.grade import grade
from autograder.commands.resolve import resolve
from tests.browser import browser  # noqa: F401
from tests.commands import BIN, environment, grades, linreg, nbgrader
from tests.engine.grading.students import Paper, hand_in
from tests.engine.lms.generated import tree
from tests.notebooks import graded, tiny_cells, tiny_course, write_source

RUN = "window.ran=1"
HOSTILE = f"""It keeps sums.

<script>{RUN}</script> <img src=x onerror="{RUN}"> <svg onload="{RUN}"></svg>
[one](javascript:{RUN}) [two][t] <javascript:{RUN}> $\\href{{javascript:{RUN}}}{{three}}$

[t]: javascript:{RUN}
"""
DISPLAYS = f"""from IPython.display import HTML, Javascript, display
display(HTML('<script>{RUN}</script>'), Javascript('{RUN}'))
print('</pre><script>{RUN}</script>')
raise ValueError('<img src=x onerror="{RUN}">')"""


@contextlib.contextmanager
def jupyter_lab(course, home):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"]
    with subprocess.Popen(
        [BIN / "jupyter", "lab", *options, "--IdentityProvider.token=test"],
        cwd=course.root,
        env=environment(JUPYTER_RUNTIME_DIR=str(home), JUPYTER_CONFIG_DIR=str(home)),
        stderr=subprocess.DEVNULL,
    ) as server:
        try:
            while server.poll() is None:
                with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}/formgrader"
        finally:
            server.terminate()


@pytest.mark.long
def test_a_mark_given_in_formgrader_is_kept(tmp_path, tmp_path_factory, browser):  # noqa: F811
    course = tiny_course(tmp_path)
    paper = Paper.blank(course).right().write("why", HOSTILE).add(DISPLAYS, after="setup")
    saved = {"text/html": f"<script>{RUN}</script>", "image/png": f'iVBORw0KGg" onerror="{RUN}'}
    paper.cell("double")["outputs"] = [{"output_type": "display_data", "data": saved}]
    hand_in(course, "student", paper)
    linreg(course, "grade", "tiny")

    with jupyter_lab(course, tmp_path_factory.mktemp("jupyter")) as address:
        page = browser.new_page()
        page.set_default_timeout(120_000)
        page.route(lambda url: "//127.0.0.1" not in url, lambda route: route.abort())
        page.goto(address.replace("formgrader", "api/status?token=test"))  # logs in
        token = {"Authorization": "token test"}
        listing = f"{address}/api/submitted_notebooks/tiny/tiny"
        [found] = page.request.get(listing, headers=token).json()
        page.goto(f"{address}/submissions/{found['id']}/", wait_until="networkidle")
        assert "It keeps sums." in page.inner_text("body")
        assert page.evaluate("window.ran") is None
        assert page.locator("a[href*='window.ran'], [onerror], svg[onload]").count() == 0
        with page.expect_response(lambda r: r.request.method == "PUT") as saving:
            page.fill("input#why", "1.5")
            page.locator("input#why").blur()
        assert saving.value.ok

        hand_in(course, "student", paper.add("print('again')", after="setup"))
        linreg(course, "grade", "tiny")
        assert grades(course)["student"]["score"] == "9.5"

        button = page.request.post(
            f"{address}/api/submission/tiny/student/autograde", headers=token
        )
        assert button.json()["success"], button.json()
        page.reload(wait_until="networkidle")
        assert page.input_value("input#why") == "1.5"
    linreg(course, "grade", "tiny")
    assert grades(course)["student"]["score"] == "9.5"


def test_formgraders_buttons_change_no_score_and_destroy_nothing(tmp_path, tmp_path_factory):
    course = tiny_course(tmp_path)
    right = Paper.blank(course).right().write("why", "It keeps sums.")
    hand_in(course, "renamed", {"tiny.ipynb": Paper.blank(course), "mine.ipynb": right})
    hand_in(course, "emailed", Paper.blank(course))
    (tmp_path / "emailed.ipynb").write_bytes(right.encoded())
    grade(course, "tiny")
    resolve(course, "tiny", ["emailed"], notebook=tmp_path / "emailed.ipynb")

    with jupyter_lab(course, tmp_path_factory.mktemp("jupyter")) as address:

        def ask(path, method="GET", **body):
            content = json.dumps(body).encode() if method != "GET" else None
            token = {"Authorization": "token test"}
            with urlopen(Request(f"{address}/api/{path}", content, token, method=method)) as reply:
                return json.load(reply)

        def press(button, succeeds=True):
            reply = ask(button, "POST")
            assert reply["success"] == succeeds, reply
            return reply["log"]

        def outputs():
            folders = ("feedback", "autograded", "exercises", "reports")
            return {folder: tree(tmp_path / folder) for folder in folders}

        press("assignment/tiny/assign")
        for notebook in ask("submitted_notebooks/tiny/tiny"):
            [why] = (g for g in ask(f"grades?submission_id={notebook['id']}") if g["name"] == "why")
            ask(f"grade/{why['id']}", "PUT", manual_score=1.5)
        press("assignment/tiny/generate_feedback")
        assert "<strong>9.5</strong> out of" in course.feedback_page("emailed", "tiny").read_text()
        pages = outputs()["feedback"]
        grade(course, "tiny")
        before = outputs()
        assert before["feedback"] == pages

        for student in ("renamed", "emailed"):
            assert "9.5 of 10, final" in press(f"submission/tiny/{student}/autograde")
            press(f"assignment/tiny/{student}/generate_feedback")
        press("assignment/tiny/generate_feedback")
        assert outputs() == before

        write_source(course, "tiny", [*tiny_cells(), graded("added", 1, "assert total(X) == 0")])
        assert "added" in press("assignment/tiny/assign", succeeds=False)
        assert outputs() == before
        write_source(course, "tiny", [*tiny_cells(), graded("added", 1, "assert total(-X) == -3")])
        press("assignment/tiny/assign")
        assert "total(-X)" in course.released_notebook("tiny").read_text()
        press("submission/tiny/renamed/autograde")
        assert ask("submission/tiny/renamed")["score"] == 10.5
    grade(course, "tiny")
    for row in grades(course).values():
        assert row["score"] == "10.5" and "Waits" not in row["note"]


@pytest.mark.long
def test_the_exchange_from_release_to_feedback(tmp_path):
    for folder in ("course", "student", "exchange"):
        (tmp_path / folder).mkdir()
    (tmp_path / "exchange").chmod(0o777)
    course, home = tiny_course(tmp_path / "course"), Course(tmp_path / "student")
    shared = [
        f"--Exchange.root={tmp_path / 'exchange'}",
        f"--Exchange.cache={tmp_path / 'cache'}",
        "--CourseDirectory.course_id=linear-regression",
    ]
    nbgrader(course, "generate_assignment", "tiny")
    nbgrader(course, "release_assignment", "tiny", *shared)
    nbgrader(home, "fetch_assignment", "tiny", *shared)
    (home.root / "tiny/tiny.ipynb").write_bytes(Paper.blank(course).right().encoded())
    nbgrader(home, "submit", "tiny", *shared)
    nbgrader(course, "collect", "tiny", *shared)
    linreg(course, "grade", "tiny")
    nbgrader(course, "release_feedback", "tiny", *shared)
    nbgrader(home, "fetch_feedback", "tiny", *shared)

    [(student, row)] = grades(course).items()
    [fetched] = home.root.glob("tiny/feedback/*/tiny.html")
    assert row["score"] == "8"
    assert fetched.read_bytes() == course.feedback_page(student, "tiny").read_bytes()


def test_autograde_logs_a_review_as_plain_text_and_no_other_warning(tmp_path):
    course = tiny_course(tmp_path)
    source = r"def double(x): raise ModuleNotFoundError(name='tools\x1b[2J')"
    hand_in(course, "student", Paper.blank(course).right().write("double", source))
    logged = nbgrader(course, "autograde", "tiny").stderr.splitlines()
    (warning,) = (line for line in logged if "WARNING" in line)
    assert "needs the package tools, which" in warning


@pytest.mark.long
def test_nbgraders_feedback_holds_none_of_the_graders_files(tmp_path):
    course = tiny_course(tmp_path)
    (tmp_path / "solutions/tiny/expected.csv").write_text("7318")
    hand_in(course, "student", Paper.blank(course).right().paste("double-visible"))
    nbgrader(course, "autograde", "tiny")
    nbgrader(course, "generate_feedback", "tiny")
    [page] = tmp_path.glob("feedback/student/tiny/*")
    assert "<strong>8</strong> out of 10" in page.read_text()
    assert "X + 7318" not in page.read_text()
