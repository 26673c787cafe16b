"""Chooses an exam's chapters and questions."""

import re
from collections import Counter
from pathlib import Path
from random import Random

from autograder.base.chapters import Chapter
from autograder.base.errors import CourseError
from autograder.base.plain_text import count
from autograder.problems.definitions import Definition, WrittenQuestion
from autograder.problems.loading import chapters_with_problems, load

QUESTIONS = 8  # unless the instructor says otherwise
Bank = dict[str, list[Definition]]  # by the chapter's name, in the book's order


def read_bank(root: Path, chapters: list[Chapter], asked: list[str]) -> Bank:
    """The questions of the chapters asked for, or else of all those that are in the book."""
    in_book = [chapter.name for chapter in chapters]
    known = list(dict.fromkeys(in_book + chapters_with_problems(root)))
    words = " ".join(asked).replace(",", " ").split()
    wanted = {name for word in words for name in _named_by(word, chapters, known)} or set(in_book)
    bank = {name: load(root, name) for name in known if name in wanted}
    places: dict[str, str] = {}
    for found in (found for chapter in bank.values() for found in chapter):
        if found.name in places:
            raise CourseError(
                f"{found.place}: The title {found.title!r} is also that of {places[found.name]}. "
                "Change one of them."
            )
        places[found.name] = found.place
    if not places:
        raise CourseError(
            f"{root / 'problems'} has no questions for these chapters. Each chapter's are in a "
            "file named after it, such as 03-least-squares.py. `linreg init .` adds ours."
        )
    return bank


def _named_by(word: str, chapters: list[Chapter], known: list[str]) -> list[str]:
    if (name := Path(word).stem) in known:  # as the shell completes it: book/NAME.md
        return [name]
    if numbers := re.fullmatch(r"(\d{1,4})(?:[-–](\d{1,4}))?", word):
        first, last = int(numbers[1]), int(numbers[2] or numbers[1])
        if 1 <= first <= last <= len(chapters):
            return [chapter.name for chapter in chapters[first - 1 : last]]
    raise CourseError(
        f"--chapters: there is no chapter {word!r}. _toc.yml has chapters 1 to {len(chapters)}. "
        f"Give numbers, a range such as 1-3, or names from: {', '.join(known)}."
    )


def named(bank: Bank, names: list[str]) -> list[Definition]:
    by_name = {found.name: found for chapter in bank.values() for found in chapter}
    wanted = dict.fromkeys(" ".join(names).replace(",", " ").split())
    if unknown := [name for name in wanted if name not in by_name]:
        raise CourseError(
            f"--only: these chapters have no question called {unknown[0]!r}. "
            "`linreg exam --list` shows the names."
        )
    return [by_name[name] for name in wanted]


def at_random(bank: Bank, seed: int, total: int | None, written: int | None) -> list[Definition]:
    """Spread as evenly as can be over the chapters. By default a quarter are written."""
    everything = [(name, found) for name, chapter in bank.items() for found in chapter]
    essays = [pair for pair in everything if isinstance(pair[1], WrittenQuestion)]
    generators = [pair for pair in everything if pair not in essays]
    if total is None:
        most_written = len(essays) if written is None else written
        total = max(min(QUESTIONS, len(generators) + most_written), written or 1)
    if written is None and total > len(everything):
        raise CourseError(
            f"These chapters have {count(len(everything), 'question')} in all. "
            "Lower --questions, or add chapters."
        )
    if written is None:
        written = min(max(total // 4, total - len(generators)), len(essays))
    if written > len(essays) or total - written > len(generators):
        raise CourseError(
            f"These chapters have {len(generators)} problems with numbers and {len(essays)} "
            f"written questions, and this exam needs {total - written} and {written}. "
            "Lower --questions, change --written, or add chapters."
        )
    rng = Random(f"selection {seed}")
    chosen: list[tuple[str, Definition]] = []
    for candidates, wanted in ((essays, written), (generators, total - written)):
        for _ in range(wanted):
            used = Counter(name for name, _ in chosen)
            rng.shuffle(candidates)
            chosen.append(min(candidates, key=lambda pair: used[pair[0]]))
            candidates.remove(chosen[-1])
    return [found for name, found in everything if (name, found) in chosen]
