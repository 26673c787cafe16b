"""What a student's page says, and what it must not."""

from dataclasses import replace

import pytest
from bs4 import BeautifulSoup

from autograder.base.records import Mark, Status, Verdict
from autograder.release.assignment import load_assignment
from autograder.reports.feedback import feedback_page
from autograder.reports.markdown import untrusted_html
from tests.engine.reports.classes import (
    MARKUP,
    added,
    blank,
    changed_since_marked,
    notebook_of,
    picture,
    right,
    stopped,
    wrong,
)
from tests.notebooks import tiny_cells, tiny_course, written


def page(assignment, result, book_url="", **added_after):
    notebook = notebook_of(assignment, result, **added_after) if result.marks else None
    html = feedback_page(assignment, result, notebook, book_url)
    return BeautifulSoup(html.encode(), "html.parser").main


def words(element):
    return " ".join(element.get_text().split())


def test_the_score_then_each_answer_with_what_went_wrong(assignment):
    result = wrong("ada", mark=1.5, comment="Say *why*.")
    main = page(assignment, result, "https://example.edu/book")
    doubling, totals, why = main.select("section[id]")
    assert words(main.select_one(".total")) == "5.5 out of 10"
    for expected in ["return 3 * x", "0 / 3", "half as large again", "Tripled instead"]:
        assert expected in words(doubling)
    link = doubling.select_one(".mistake a")
    assert link["href"] == "https://example.edu/book/book/01-the-problem.html#the-linear-model"
    assert words(link) == "The problem › The linear model"
    assert "✓ 4 / 4" in words(totals)
    assert "It keeps sums." in words(why) and "1.5 / 2" in words(why)
    assert why.select_one(".comment em").text == "why" and why.select(".prose math")


def test_a_checks_advice_is_given_once_however_many_tests_repeat_it(assignment):
    message = "double fails.\n  got 3"
    doubling = words(page(assignment, wrong("ada", message)).select_one("#part-1"))
    assert doubling.count("double fails. got 3") == 2
    assert [doubling.count(s) for s in ("Tripled", "Twice is enough.", "Reread")] == [1, 1, 1]


def test_an_answer_that_still_raises_is_told_why_it_counts_as_not_attempted(assignment):
    result = wrong("ada")
    unfinished = Verdict("double-visible", 0, "Remove the raise.", attempted=False)
    text = words(page(assignment, replace(result, verdicts=(unfinished, *result.verdicts[1:]))))
    assert "not attempted" in text and "Remove the raise." in text


def test_with_no_address_for_the_book_the_section_is_still_named(assignment):
    main = page(assignment, wrong("ada"))
    assert "The problem › The linear model" in words(main) and not main.select(".mistake a")


@pytest.mark.parametrize(
    ("result", "says"),
    [
        (right("ada"), "1 answer waits for a marker"),
        (changed_since_marked(right("ada", mark=1.25), "New."), "1 answer waits for a marker"),
        (right("ada", mark=2, status=Status.REVIEW), "A person will look"),
        (stopped("ada", Status.REVIEW), "A person will look"),
        (stopped("ada", Status.ERROR), "fault of its own"),
    ],
)
def test_no_total_until_it_is_final(assignment, result, says):
    text = words(page(assignment, result))
    assert says in text and "out of" not in text and "1.25" not in text


def test_nothing_meant_for_staff_is_shown(assignment):
    result = wrong("ada", note="NOTE", flags=("FLAG",), override_reason="REASON")
    result = replace(result, answers={"double": result.answers["double"]})
    notebook = notebook_of(assignment, result)
    for cell in notebook["cells"]:
        if cell["metadata"]["linreg"]["kind"] == "test":
            cell["outputs"] = [{"output_type": "stream", "text": "PRINTED"}, picture()]
    html = feedback_page(assignment, result, notebook, "")
    secrets = ["NOTE", "FLAG", "REASON", "PRINTED", "<img", "731", "911", "np.sum", "One point"]
    assert [secret for secret in secrets if secret in html] == []
    assert "Your instructor set this score" in html


def test_a_task_is_shown_without_its_mark_scheme(tmp_path):
    task = written("style", 1, "Write tidily.\n\nBEGIN MARK SCHEME\nSECRET\nEND MARK SCHEME")
    task.metadata.nbgrader.update(grade=False, solution=False, locked=True, task=True)
    assignment = load_assignment(tiny_course(tmp_path, [*tiny_cells(), task]), "tiny")
    result = right("ada")
    text = words(page(assignment, replace(result, marks=(*result.marks, Mark("style", None)))))
    assert "Write tidily." in text and "SECRET" not in text


def test_an_untouched_notebook_is_told_so(assignment):
    text = words(page(assignment, blank("ada")))
    assert "0 out of 10" in text and "Nothing was attempted" in text
    assert "NotImplementedError" not in text
    assert "Nothing was attempted" not in words(page(assignment, wrong("ada")))


def test_wrong_answers_in_cells_of_their_own_are_an_attempt(assignment):
    result = replace(blank("ada"), verdicts=wrong("ada").verdicts[:2])
    text = words(page(assignment, result, why=[added("def double(x): return 3 * x")]))
    assert "Nothing was attempted" not in text and "used the cells that you added" in text


def test_lateness_and_its_cost(assignment):
    result = right("ada", mark=2, late=True, seconds_late=26 * 3600, penalty=2, score=8)
    assert "late by 1 day 2 hours, 2 points off" in words(page(assignment, result))


def test_a_test_that_a_marker_passed_no_longer_scolds(assignment):
    result = wrong("ada")
    passed = (Mark("double-visible", 1, True), Mark("double-hidden", 3, True, "Fair point."))
    text = words(page(assignment, replace(result, marks=(*passed, *result.marks[2:]))))
    assert "set this mark by hand" in text and "Fair point." in text and "Tripled" not in text


def test_added_cells_stay_with_the_question_that_they_follow(assignment):
    main = page(
        assignment,
        right("ada"),
        setup=[added("import math")],
        double_hidden=[added("double(5)", outputs=[{"output_type": "stream", "text": "ten"}])],
        why=[added("An afterthought", code=False), added("  ")],
    )
    doubling, totals, why = map(words, main.select("section[id]"))
    assert "import math" in doubling and "double(5) Its output: ten" in doubling
    assert "you added" not in totals
    assert "An afterthought" in why and why.count("you added") == 1


def test_a_picture_says_who_drew_it_and_only_pictures_get_in(assignment):
    outputs = [
        picture(),
        picture(saved=False),
        picture("iVBORw0KGgo" + MARKUP),
        picture("PHN2Zz4="),
    ]
    main = page(assignment, right("ada"), total=[added("plot()", outputs=outputs)])
    saved, drawn = main.select("figure")
    assert "you saved" in words(saved) and "when your notebook was graded" in words(drawn)
    assert words(main).count("A picture here is damaged") == 2


def test_a_students_text_stays_text(assignment):
    links = "[a](javascript:alert(1)) ![b](https://example.com/b.png) <https://example.com>"
    text = f"{MARKUP}\n\n{links} $\\text{{{MARKUP}}}$ $\\bad {MARKUP}$ \x1b[31m\ud800\u202e"
    result = wrong(MARKUP, message=f"`{MARKUP}`", why=text, mark=1, comment=text, name=MARKUP)
    error = {"output_type": "error", "ename": MARKUP, "evalue": text}
    main = page(assignment, result, total=[added(text, outputs=[error]), added(text, code=False)])
    assert not main.select("script, img, [onerror], a:not([href^='#part-'])")
    assert MARKUP in words(main) and not {"\x1b", "\u202e"} & set(main.get_text())


@pytest.mark.parametrize(
    ("markdown", "formulas"),
    [
        (r"so $\hat{\boldsymbol{\beta}}$ and $ X^\top X $", 2),
        ("$$\na_1 = b_1\n$$\n\nand $$c$$ too", 2),
        ("\\begin{align}\na &= b\n\\end{align}", 1),
        ("from $10,000 to $20,000", 0),
        (r"$\frac{1$", 0),
    ],
)
def test_mathematics_is_typeset_and_money_is_not(markdown, formulas):
    assert untrusted_html(markdown).count("<math") == formulas


@pytest.mark.parametrize(
    "markdown",
    [
        "$" + "{" * 1998 + "$",
        "$" + "\\hat" * 499 + " x$",
        "$" + "{" * 100_000 + "$",
        "$\\newcommand{\\a}{" + "x" * 900 + "}" + "\\a" * 500 + "$",
        "> " * 10_000,
        "$$a\n\n" * 6_000,
        "word " * 1_000_000,
        "|" + "a|" * 3000 + "\n|" + "-|" * 3000 + "\n" + "a\n" * 8000,
    ],
    ids=["braces", "accents", "long-formula", "macro", "quotes", "open", "long", "sparse-table"],
)
def test_no_answer_makes_a_huge_page(markdown):
    assert len(untrusted_html(markdown)) < 200_000
