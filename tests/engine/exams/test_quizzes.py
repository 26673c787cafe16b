"""The LMS files, read back by the rules of Canvas's and Moodle's importers."""

import base64
import html
import re
import zipfile
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

from autograder.exams.exam import draw_question
from autograder.problems.loading import load

CHOSEN = {
    "03-least-squares": ["find-a-gradient", "fits-add-up"],
    "07-uncertainty": ["match-residual-plots-to-their-faults"],
    "11-why-least-squares": ["compare-two-estimators"],
    "odd": ["r-d-1-2"],
}
ODD = r"""
from autograder.problems import Problem, Subquestion, generator

@generator("R&D <1/2>")
def odd(rng):
    options = ["=a}", "b~#", "%50% <c> & d\\"]
    mistakes = {r"taking $\frac{a}{b}~c$ for # & <b>": options[0]}
    text = f"Is $x < {rng.randint(1, 999)}$ & <b>bold</b>? ]]>"
    return Problem(text, Subquestion("Pick.", options[1], "So.", mistakes, options=options))
"""


@pytest.fixture
def questions(folder, exam):
    (folder / "problems/odd.py").write_text(ODD)
    names = [name for chosen in CHOSEN.values() for name in chosen]
    exam("--seed", 7, "--pool", 3, "--title", "A/B <&>", "--chapters", *CHOSEN, "--only", *names)
    found = {one.name: one for chapter in CHOSEN for one in load(folder, chapter)}
    return [draw_question(1, found[name], 7, versions=1, pool=3) for name in names]


def without_namespaces(xml):
    return ElementTree.fromstring(re.sub(rb' xmlns="[^"]*"', b"", xml))


def test_canvas_draws_one_variant_of_each_question_and_marks_it(folder, questions):
    archive = zipfile.ZipFile(folder / "exams/7/canvas.zip")
    manifest = without_namespaces(archive.read("imsmanifest.xml"))
    listed = {file.get("href") for file in manifest.iter("file")}
    assert listed == set(archive.namelist()) - {"imsmanifest.xml"}
    resource = manifest.find(".//resource[@type='imsqti_xmlv1p2']")
    quiz = without_namespaces(archive.read(resource.find("file").get("href")))
    settings = without_namespaces(archive.read(f"{resource.get('identifier')}/assessment_meta.xml"))
    assert quiz[0].get("title") == settings.findtext("title") == "A/B <&>"
    assert (settings.findtext("available"), settings.findtext("hide_results")) == (
        "false",
        "always",
    )
    idents = [item.get("ident") for item in quiz.iter("item")]
    assert len(set(idents)) == len(idents) == 13

    kinds, pictures = [], set()
    for group, question in zip(quiz.findall("*/section/section"), questions, strict=True):
        assert group.findtext(".//selection_number") == "1"
        assert int(group.findtext(".//points_per_item")) == question.points
        kinds.append(kind := group.findtext("item//fieldentry"))
        for item, variant in zip(group.findall("item"), question.pool, strict=True):
            text = item.findtext("presentation/material/mattext")
            assert "data:" not in text and "<b>" not in text
            pictures |= set(re.findall(r'src="\$IMS-CC-FILEBASE\$/([^"]*)', unquote(text)))
            scoring = item.findall("resprocessing/respcondition[setvar]")
            if kind == "essay_question":
                assert not scoring and item.find("itemfeedback") is None
            elif kind == "numerical_question":
                (only,) = scoring  # the importer would give any other number full marks too
                last = max(i for i, part in enumerate(variant.parts) if not part.options)
                low, high = (float(only.findtext(f".//{tag}")) for tag in ("vargte", "varlte"))
                assert low <= round(float(variant.parts[last].answer), 3) <= high < low + 0.0021
                assert f"answer to ({'abc'[last]}) alone" in text
            else:
                for rule, part in zip(scoring, variant.parts, strict=True):
                    chosen = rule.find(".//varequal")
                    menu = item.find(f".//response_lid[@ident='{chosen.get('respident')}']")
                    label = menu.find(f".//response_label[@ident='{chosen.text}']")
                    assert label.findtext(".//mattext") == part.answer
                    assert f"[{menu.get('ident').removeprefix('response_')}]" in text
    assert [kind.partition("_")[0] for kind in kinds] == [
        *("numerical", "essay", "multiple", "numerical", "multiple")
    ]
    assert len(pictures) == 12 and pictures < listed


def test_canvas_asks_for_the_main_part_and_shows_none_after_it(folder, exam):
    names = ["is-this-fit-unique", "fill-the-gaps-in-a-summary"]
    exam("--seed", 7, "--pool", 1, "--only", *names)
    found = {
        one.name: one
        for chapter in ("04-convexity", "07-uncertainty")
        for one in load(folder, chapter)
    }
    unique, gaps = (draw_question(1, found[name], 7, versions=1, pool=1).pool[0] for name in names)
    archive = zipfile.ZipFile(folder / "exams/7/canvas.zip")
    (path,) = [name for name in archive.namelist() if "/quiz_" in name]
    choice, number = without_namespaces(archive.read(path)).iter("item")

    text = choice.findtext("presentation/material/mattext")
    assert re.findall(r"\[part\d\]", text) == ["[part1]"] and "answer to (c) alone" in text
    assert "Type a decimal" not in text
    (rule,) = choice.findall("resprocessing/respcondition[setvar]")
    label = choice.find(f".//response_label[@ident='{rule.findtext('.//varequal')}']")
    assert label.findtext(".//mattext") == unique.parts[2].answer
    assert float(rule.findtext("setvar")) == 100

    text = number.findtext("presentation/material/mattext")
    assert "answer to (b) alone" in text and "Type a decimal" in text and "Find C" not in text
    assert float(number.findtext(".//varequal")) == float(gaps.parts[1].answer)


def read_cloze(text):
    """Each box's points, its kind, and its alternatives as (is right, answer, feedback)."""
    for points, kind, body in re.findall(r"\{(\d+):(NUMERICAL|MULTICHOICE):([^}]*)\}", text):
        alternatives = []
        for alternative in body.split("~"):
            mark, rest = re.fullmatch(r"(=|%0%)(.+)", alternative).groups()
            answer, *feedback = map(html.unescape, re.split("(?<!&)#", rest, maxsplit=1))
            alternatives.append((mark == "=", answer, "".join(feedback)))
        yield int(points), kind, alternatives


def test_moodle_has_a_category_for_each_question_and_a_box_for_each_part(folder, questions):
    pools = {}
    for entry in ElementTree.parse(folder / "exams/7/moodle.xml").getroot():
        if entry.get("type") == "category":
            pool = pools[entry.findtext("category/text")] = []
        else:
            pool.append(entry)
    assert re.fullmatch(r"\$course\$/top/A//B <&> \w+/05 R&D <1//2>", list(pools)[-1])

    for pool, question in zip(pools.values(), questions, strict=True):
        for entry, variant in zip(pool, question.pool, strict=True):
            text = entry.findtext("questiontext/text")
            files = {file.get("name"): file.text for file in entry.findall("questiontext/file")}
            assert set(re.findall(r'src="@@PLUGINFILE@@/([^"]*)', text)) == set(files)
            assert len(files) == text.count("<img")
            assert all(base64.b64decode(content).startswith(b"<svg") for content in files.values())
            if entry.get("type") == "essay":
                assert "only one solution" in entry.findtext("graderinfo/text")
                assert entry.find("generalfeedback") is None
                continue
            for (points, kind, given), part in zip(read_cloze(text), variant.parts, strict=True):
                (right,) = [answer for is_right, answer, _ in given if is_right]
                assert points == part.points
                assert sum(bool(feedback) for *_, feedback in given) == len(part.mistakes)
                if kind == "MULTICHOICE":
                    assert right == part.answer
                    assert [html.unescape(answer) for _, answer, _ in given] == list(part.options)
                else:
                    value, margin = map(float, right.split(":"))
                    assert abs(value - round(float(part.answer), 3)) <= margin == 0.001
    assert given[0][2] == r"Likely mistake: taking \(\frac{a}{b}~c\) for # &amp; &lt;b&gt;."
