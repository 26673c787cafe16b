"""A student's whole path: the book's link, mistakes in JupyterLab, the hand-in and its grade."""

import re
import shutil

import pytest

from tests.browser import visit
from tests.commands import grades, linreg
from tests.course.book.courses import copy_course
from tests.jupyterlab import Lab, jupyterlab

NAME = "01-linear-model"
FILE = f"{NAME}.ipynb"


def download(browser, site, folder):
    with visit(browser, f"{site}book/02-matrix-form.html") as tab:
        box = tab.page.locator(".assignment")
        Lab(tab.page).look("1-book", box)
        assert box.locator("li").count() == 3
        with tab.page.expect_download() as started:
            box.get_by_role("link", name=f"Download {FILE}").click()
        started.value.save_as(folder / started.value.suggested_filename)


def work(lab):
    first, summary = lab.cell("Run this cell first"), lab.cell("check.summary(")
    assert "_unpack_download" not in first.inner_text()
    lab.menu("Run", "Run All Cells")
    lab.sees(summary, "0 of 8 visible checks pass")
    lab.sees(summary, "still BLANK")
    lab.look("2-first-cell", first)
    lab.look("3-blank-summary", summary)

    predict, residuals = lab.cell("def predict("), lab.cell("def residuals(")
    check_predict, check_residuals = lab.cell('check("predict"'), lab.cell('check("residuals"')
    lab.write(predict, "def predict(X, beta):\n    return X * beta")
    lab.run(check_predict)
    lab.sees(check_predict, "predict fails on")
    lab.look("4-mistake", check_predict)
    tried = "check = predict(np.eye(2), np.ones(2))"
    lab.write(predict, f"def predict(X, beta):\n    return X @ beta\n\n{tried}")
    lab.run(check_predict)
    lab.sees(check_predict, "predict: passed.")
    lab.write(residuals, "def residuals(X, y, beta):\n    return predict(X, beta) - y")
    lab.run(check_residuals)
    lab.sees(check_residuals, "subtracting the wrong way round")
    squared = "def squared_error(X, y, beta):\n    return np.sum(residuals(X, y, beta) ** 2)"
    lab.write(lab.cell("def squared_error("), squared)
    squeezed = "def from_transposed(features, Y):\n    return features.T, Y.squeeze()"
    lab.write(lab.cell("def from_transposed("), squeezed)
    lab.write(lab.cell("def best_candidate("), "def best_candidate(X, y, candidates)\n    pass")

    lab.look("5-place-to-write", lab.cell("YOUR ANSWER HERE"))
    place = lab.cell("YOUR ANSWER HERE").get_attribute("data-windowed-list-index")
    lab.write(lab.page.locator(f".jp-Cell[data-windowed-list-index='{place}']"), "In my words.")
    lab.save()
    lab.menu("Kernel", "Restart Kernel and Run All Cells…")
    lab.page.locator(".jp-Dialog button.jp-mod-accept").click()
    lab.sees(summary, "2 of 8 visible checks pass")
    lab.look("6-extreme", lab.cell('check("from_transposed"'))
    lab.look("7-summary", summary)
    lab.save()
    return summary.locator(".jp-OutputArea").inner_text()


@pytest.mark.long
def test_from_the_books_link_to_the_grade(browser, site, tmp_path):
    folder = tmp_path / "my course"
    download(browser, site, folder)
    assert [path.name for path in folder.iterdir()] == [FILE]
    with jupyterlab(folder, tmp_path / "home") as address, visit(browser, address) as tab:
        lab = Lab(tab.page)
        lab.open(FILE)
        summary = work(lab)
        assert tab.other_hosts == []
    assert re.search("best_candidate +FAILED: its cell stopped with SyntaxError", summary)
    assert summary.count("  Question ") == 1  # of the two written answers, one is still blank

    course = copy_course(tmp_path / "course")
    course.submitted("ada", NAME).mkdir(parents=True)
    shutil.copy(folder / FILE, course.submitted("ada", NAME))
    linreg(course, "grade", NAME)
    row = grades(course, NAME)["ada"]
    # All of predict and squared_error, and from_transposed on ordinary input.
    assert (row["score"], row["status"]) == ("27", "graded")
    assert row["note"] == "Waits for a marker: why-not-sum."
    assert "_unpack_download" not in course.feedback_page("ada", NAME).read_text("utf-8")
