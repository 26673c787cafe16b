"""Formgrader and the exchange work on what `linreg grade` wrote."""

import contextlib
import socket
import subprocess
import time

from autograder.base.course import Course
from tests.browser import browser  # noqa: F401
from tests.commands import BIN, environment, grades, linreg, nbgrader
from tests.engine.grading.students import Paper, hand_in
from tests.notebooks import tiny_course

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


def test_nbgraders_feedback_holds_none_of_the_graders_files(tmp_path):
    course = tiny_course(tmp_path)
    (tmp_path / "solutions/tiny/expected.csv").write_text("7318")
    hand_in(course, "student", Paper.blank(course).right().paste("double-visible"))
    nbgrader(course, "autograde", "tiny")
    nbgrader(course, "generate_feedback", "tiny")
    [page] = tmp_path.glob("feedback/student/tiny/*")
    assert "8.0 / 10.0" in page.read_text()
    assert "X + 7318" not in page.read_text()
