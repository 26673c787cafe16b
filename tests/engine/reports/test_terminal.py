"""The progress bar and the summary."""

import io
import re
import subprocess
import sys

from autograder.base.records import Status
from autograder.reports.terminal import print_summary, progress
from tests.engine.reports.classes import right, stopped, wrong


class Terminal(io.StringIO):
    def isatty(self):
        return True


def run_through(total):
    with progress(total) as advance:
        for _ in range(total):
            advance()


def test_a_pipe_gets_ten_plain_lines(capsys):
    run_through(2000)
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) == 10 and lines[-1] == "Graded 2000 of 2000"
    assert all(re.fullmatch(r"Graded \d+ of 2000(, about \d+ s left)?", line) for line in lines)


def test_nothing_to_grade_shows_nothing(capsys):
    run_through(0)
    assert capsys.readouterr().out == ""


def test_a_terminal_gets_a_bar_with_the_time_left(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stdout", Terminal())
    run_through(3)
    assert re.search(r"━.*3/3.*\d\d:\d\d.* left", sys.stdout.getvalue())


def test_the_summary_says_what_to_open_and_what_to_do(course, assignment, capsys, monkeypatch):
    monkeypatch.chdir(course.root)
    folder = course.reports("tiny")
    results = [right("ada", previous_score=4), wrong("bo"), stopped("cy", Status.REVIEW, "A PDF.")]
    files = [folder / "grades.csv", folder / "marking/why.csv", folder / "report.html"]
    print_summary(course, assignment, results, files, ["stray.txt has no owner."], 1)
    text = capsys.readouterr().out
    for expected in [
        "tiny: 3 hand-ins, 1 graded in this run",
        "2 waiting for a marker, 1 to review",
        "cy [review]: A PDF.",
        "ada: from 4 to 8",
        "stray.txt has no owner.",
        "Open\n  reports/tiny/report.html",
        "Mark 2 written answers",
        "--marks reports/tiny/marking",
    ]:
        assert expected in text


def test_the_summary_stays_short(course, assignment, capsys):
    results = [stopped(f"s{n}", Status.REVIEW, f"{n}.pdf.") for n in range(2000)]
    print_summary(course, assignment, results, [], [], 0)
    text = capsys.readouterr().out
    assert len(text.splitlines()) < 25 and "1992 more, in the class report" in text


def test_a_shared_cause_is_said_once_and_hides_no_other(course, assignment, capsys):
    ids = [f"né{n}" for n in range(20)]
    results = [stopped(s, Status.REVIEW, f"Old. `linreg resolve tiny '{s}'`.") for s in ids]
    print_summary(course, assignment, [*results, stopped("zo", Status.REVIEW, "A PDF.")], [], [], 0)
    assert (
        "  20 students, named in the class report [review]: Old. `linreg resolve tiny STUDENT...`."
        "\n  zo [review]: A PDF.\n"
    ) in capsys.readouterr().out


def test_many_refused_marks_do_not_hide_what_the_upload_holds(course, assignment, capsys):
    notices = [*(f"Row {n}: not applied." for n in range(99)), "Scaled.", "Cell left as it was."]
    print_summary(course, assignment, [], [], notices, 0)
    text = capsys.readouterr().out
    assert "Row 0:" in text and "81 more" in text and "Scaled." in text


def test_names_cannot_drive_the_terminal_or_stop_the_run(course, assignment, monkeypatch):
    name = "王\x1b]0;title\x07\x9b2J\r\nNext\u202e\ud800"
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "ascii"))
    print_summary(course, assignment, [right("ada", name=name, flags=(name,))], [], [name], 1)
    sys.stdout.seek(0)
    lines = sys.stdout.read().split("\n")
    assert all(line.isprintable() for line in lines) and lines.count("Next") == 1


def test_the_reports_import_nothing_heavy():
    modules = ["feedback", "class_report", "grades", "sheets", "appeals", "terminal"]
    imports = ", ".join(f"autograder.reports.{module}" for module in modules)
    code = f"import sys, {imports}, autograder.reports.marks; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"nbconvert", "nbformat", "matplotlib", "pandas"} & set(loaded)
