"""The `linreg` command. It imports a command's code only to run it, so that --help is quick."""

import argparse
import gc
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from autograder.base.errors import CourseError
from autograder.base.start_up import skip_slow_import

EXAMPLES = """\
examples:
  linreg demo
  linreg init my-course
  linreg exam --chapters 1-6 --versions 2
  linreg release 02-least-squares
  linreg grade 02-least-squares submissions.zip --roster gradebook.csv
"""
GRADE_EXAMPLES = """\
examples:
  linreg grade 02-least-squares submissions.zip --roster gradebook.csv
  linreg grade 02-least-squares --roster gradebook.csv --marks reports/02-least-squares/marking
  linreg grade 02-least-squares       (what is already in submitted/)

exit codes: 0 done, 1 stopped with a message, 2 wrong usage, 3 a hand-in has the status `error`
"""
EXAM_EXAMPLES = """\
examples:
  linreg exam
  linreg exam --chapters 1-6 --questions 10 --versions 2 --title "Midterm, 90 minutes"
  linreg exam --chapters 3 4 --questions 5 --sheet
  linreg exam --only fit-three-rows split-a-variance fits-add-up
"""
RESOLVE_EXAMPLES = """\
examples:
  linreg resolve 02-least-squares STUDENT --notebook emailed.ipynb
  linreg resolve 02-least-squares STUDENT --score 80 --reason "marked from the PDF"
  linreg resolve 02-least-squares STUDENT --question fit-edges --score 4 --reason "appeal"
  linreg resolve 02-least-squares STUDENT STUDENT --accept
  linreg resolve 02-least-squares "Jane Doe" --days-late 0 --reason "extension"

An extension always stands. Any other decision goes to review if the student's answers change.
"""


class _PrintVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"linreg {version('linreg-course')}")
        parser.exit()


def _parser() -> argparse.ArgumentParser:
    plain = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(
        prog="linreg",
        description="Build, release and grade the linear regression course.",
        epilog=EXAMPLES,
        formatter_class=plain,
    )
    parser.add_argument("--version", action=_PrintVersion, nargs=0, help="print the version")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, examples: str | None = None) -> argparse.ArgumentParser:
        added = commands.add_parser(
            name, help=summary, description=summary, epilog=examples, formatter_class=plain
        )
        added.set_defaults(command=name, parser=added)
        return added

    command("demo", "build the book, and grade a generated class in demo/")
    command("init", "make a course folder").add_argument("folder", type=Path, metavar="DIR")
    command("upgrade", "bring a course folder of an earlier version up to date")
    command("data", "download the two data sets that no package ships")
    build = command("build", "build the book into _build/html/")
    build.add_argument("--pdf", action="store_true", help="also make a printable book")
    release = command("release", "check solutions/, then write exercises/ and the downloads")
    release.add_argument("assignment", nargs="?", metavar="ASSIGNMENT", help="default: all")
    release.add_argument(
        "--gradescope", action="store_true", help="also write an autograder's zip, for staff only"
    )

    add = command(
        "grade", "grade hand-ins, and write feedback and reports", GRADE_EXAMPLES
    ).add_argument
    add("assignment", metavar="ASSIGNMENT")
    add("source", nargs="?", type=Path, metavar="ZIP_OR_FOLDER", help="a download from your LMS")
    add("--roster", type=Path, metavar="FILE", help="the LMS's gradebook, to fill in")
    add("--column", metavar="HEADING", help="the roster's column for this assignment")
    add(
        "--marks",
        type=Path,
        nargs="+",
        action="extend",
        default=[],
        metavar="SHEET",
        help="filled-in marking sheets, or their folder",
    )
    add("--jobs", type=_positive, metavar="N", help="hand-ins at once (default: one for each core)")
    add("--render", action="store_true", help="draw figures afresh (default: show the saved ones)")
    add(
        "--no-sandbox",
        action="store_false",
        dest="sandbox",
        help="run student code with your rights",
    )

    add = command(
        "exam", "write a paper, its solutions and LMS quizzes into exams/", EXAM_EXAMPLES
    ).add_argument
    many: dict[str, Any] = {"nargs": "+", "action": "extend", "default": []}
    add("--chapters", **many, metavar="N", help="such as 1-3 7 (default: all in _toc.yml)")
    add("--questions", type=_positive, metavar="N", help="how many (default: 8)")
    add(
        "--written",
        type=_between(0, 999),
        metavar="N",
        help="how many of them ask for a proof or an explanation (default: a quarter)",
    )
    add("--only", **many, metavar="NAME", help="ask these questions, in this order")
    add("--list", action="store_true", dest="list_questions", help="print the questions' names")
    add("--versions", type=_between(1, 26), default=1, metavar="N", help="papers (default: 1)")
    add(
        "--pool",
        type=_between(1, 50),
        default=10,
        metavar="N",
        help="variants of each problem in the quizzes (default: 10)",
    )
    add("--sheet", action="store_true", help="a problem sheet, with no room for answers")
    add("--title", metavar="TEXT", help='default: "Exam" or "Problem sheet"')
    add("--seed", type=_between(0, 10**18), metavar="N", help="repeats a paper (default: random)")

    resolve = command("resolve", "settle a review or an appeal", RESOLVE_EXAMPLES)
    resolve.add_argument("assignment", metavar="ASSIGNMENT")
    resolve.add_argument("students", nargs="+", metavar="STUDENT", help="a full name, or an id")
    way = resolve.add_mutually_exclusive_group(required=True).add_argument
    way("--notebook", type=Path, metavar="FILE", help="grade this notebook instead")
    way("--score", type=float, metavar="N", help="set the score; needs --reason")
    way("--accept", action="store_true", help="let the score stand as graded")
    way("--days-late", type=_days, metavar="N", help="how late it is; 0 for an extension")
    way("--undo", action="store_true", help="withdraw the latest decision")
    resolve.add_argument("--question", metavar="NAME", help="set this question's score alone")
    resolve.add_argument("--reason", default="", metavar="TEXT", help="kept for staff")
    return parser


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("give a whole number from 1 up")
    return int(text)


def _between(least: int, most: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not text.isdecimal() or not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"give a whole number from {least} to {most}")
        return int(text)

    return whole_number


def _days(text: str) -> int:
    if not text.isdecimal() or len(text) > 4:
        raise argparse.ArgumentTypeError("give a whole number of days from 0 up")
    return int(text)


def _misuse(options: argparse.Namespace) -> str | None:
    if options.command == "grade" and options.column and not options.roster:
        return "--column needs --roster"
    if options.command == "exam":
        if options.only and (options.questions, options.written) != (None, None):
            return "--only takes the place of --questions and --written"
        if options.questions and (options.written or 0) > options.questions:
            return "--written cannot be more than --questions"
    if options.command != "resolve":
        return None
    if options.score is not None and not options.reason.strip():
        return "--score needs --reason"
    if options.question and options.score is None:
        return "--question needs --score"
    return "--notebook is for one student" if options.notebook and options.students[1:] else None


def _run(command: str, options: dict[str, object]) -> int:
    from importlib import import_module

    from autograder.base.course import Course
    from autograder.base.outdated import require_upgraded

    skip_slow_import()
    gc.set_threshold(50_000)  # the default spends a tenth of start-up collecting nothing
    if command == "demo":
        options["folder"] = Path.cwd()
    elif command != "init":
        options["course"] = course = Course.around(Path.cwd())
        if command != "upgrade":
            require_upgraded(course)
    options.pop("undo", None)  # `resolve` undoes when it is given nothing else to do
    module = import_module(f"autograder.commands.{command}")
    return getattr(module, "fetch" if command == "data" else command)(**options) or 0


def main(arguments: list[str] | None = None) -> int:
    parser = _parser()
    arguments = sys.argv[1:] if arguments is None else arguments
    # Only a command's own parser can take its options and its other arguments in any order.
    options = parser.parse_known_args(arguments)[0].parser.parse_intermixed_args(arguments[1:])
    del options.parser
    if misuse := _misuse(options):
        parser.error(misuse)
    if getattr(options, "assignment", None):  # as the shell completes it: solutions/NAME/
        options.assignment = Path(options.assignment).name.removesuffix(".ipynb")
    try:
        return _run(vars(options).pop("command"), vars(options))
    except CourseError as error:
        return _stop(str(error), 1)
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        remedy = "Check the name, its permissions and the free disk space, then run this again."
        return _stop(f"{where}{error.strerror or error}. {remedy}", 1)
    except KeyboardInterrupt:
        return _stop("Interrupted. Run the same command again to finish.", 130)


def _stop(message: str, exit_code: int) -> int:
    from autograder.base.plain_text import visible

    print(f"linreg: {visible(message)}", file=sys.stderr)
    return exit_code
