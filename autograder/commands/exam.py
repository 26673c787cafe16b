"""`linreg exam`: papers, their solutions, and the same questions as quizzes for an LMS."""

import itertools
import secrets
import shlex
from pathlib import Path

from autograder.base.chapters import read_chapters
from autograder.base.course import Course
from autograder.base.course_details import read_details
from autograder.base.files import write_whole
from autograder.base.plain_text import count, one_line
from autograder.exams import canvas, moodle, papers, selection
from autograder.exams.exam import Exam, draw_question
from autograder.problems.definitions import ProblemGenerator, WrittenQuestion
from autograder.problems.loading import chapters_with_problems
from autograder.problems.variants import draw


def exam(
    course: Course,
    chapters: list[str],
    questions: int | None,
    written: int | None,
    only: list[str],
    versions: int,
    pool: int,
    title: str | None,
    sheet: bool,
    seed: int | None,
    list_questions: bool,
) -> None:
    in_book = read_chapters(course.root)
    bank = selection.read_bank(course.root, in_book, chapters)
    left_out = [name for name in chapters_with_problems(course.root) if name not in bank]
    if left_out and not chapters:
        print(f"Left out, because _toc.yml has no such chapter: {', '.join(left_out)}")
    if list_questions:
        _print_bank(bank, {chapter.name: chapter.number for chapter in in_book})
        return

    if seed is None:
        seed = 10**8 + secrets.randbelow(9 * 10**8)
    chosen = selection.named(bank, only) or selection.at_random(bank, seed, questions, written)
    made = Exam(
        read_details(course.root),
        one_line(title or "") or ("Problem sheet" if sheet else "Exam"),
        sheet,
        [draw_question(n, found, seed, versions, pool) for n, found in enumerate(chosen, 1)],
    )
    # The questions are named, so that this gives the same paper after others have been added.
    again = ["linreg", "exam", "--seed", str(seed), "--title", made.title, *["--sheet"] * sheet]
    again += ["--versions", str(versions), "--pool", str(pool)]
    again += ["--chapters", *(name for name in bank if set(chosen) & set(bank[name]))]
    again += ["--only", *(found.name for found in chosen)]
    texts = papers.pages(made) | {
        "moodle.xml": moodle.question_bank(made),
        "command.txt": f"{shlex.join(again)}\n",
    }
    files = {name: text.encode() for name, text in texts.items()}
    folder = course.root / "exams" / str(seed)
    _write(folder, files | {"canvas.zip": canvas.package(made)})
    _print_summary(made, folder, pool)


def _write(folder: Path, files: dict[str, bytes]) -> None:
    # Its own .gitignore keeps the folder out of git, whatever the course's says.
    write_whole(folder.with_name(".gitignore"), "*\n")
    present = [name for name in files if (folder / name).exists()]
    if any((folder / name).read_bytes() != files[name] for name in present):
        names = (folder.with_name(f"{folder.name}-earlier-{n}") for n in itertools.count(1))
        earlier = folder.rename(next(path for path in names if not path.exists()))
        print(f"A different exam had this seed. It is now in {earlier}")
    for name, content in files.items():
        write_whole(folder / name, content)


def _print_bank(bank: selection.Bank, numbers: dict[str, int]) -> None:
    for name, chapter in bank.items():
        print(f"Chapter {numbers[name]}: {name}" if name in numbers else name)
        for found in chapter:
            if isinstance(found, ProblemGenerator):
                print(f"  {found.name} [{draw(found, 'list').points}]")
            elif isinstance(found, WrittenQuestion):
                print(f"  {found.name} [{found.points}] (written)")


def _print_summary(made: Exam, folder: Path, pool: int) -> None:
    print(f"{made.title}: {count(len(made.questions), 'question')}, {count(made.points, 'point')}")
    for question in made.questions:
        print(f"  {question.number:2}. {question.definition.name} [{question.points}]")
    others = ", and paper-b.html onwards" if len(made.versions) > 1 else ""
    print(
        f"In {folder}:\n"
        f"  paper.html       to print{others}\n"
        "  solutions.html   with the marking scheme\n"
        f"  canvas.zip       a quiz, with {count(pool, 'other variant')} of each problem\n"
        "  moodle.xml       the same, for Moodle's question bank\n"
        "  command.txt      makes all this again\n"
        "The folder's name is the seed. Keep it from students."
    )
