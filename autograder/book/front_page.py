"""The parts of the front page that follow `_toc.yml`: the first chapter, the list and the plan."""

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import yaml
from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxDirective, SphinxRole

from autograder.base.chapters import Chapter, read_chapters


class FirstChapter(SphinxRole):
    """{first-chapter}`Start here` is a link to whichever chapter comes first."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        words = nodes.inline(text=self.text)
        chapters = _current_chapters(self.env)
        if not chapters:
            return [words], []
        target = {"refdomain": "std", "reftype": "doc", "reftarget": f"/{chapters[0].page}"}
        return [pending_xref("", words, refdoc=self.env.docname, refexplicit=True, **target)], []


class _FromChapters(SphinxDirective):
    """Its content is YAML that names chapters by their files. It writes Markdown."""

    has_content = True
    layout: str  # an example, for the error message

    def markdown(self, content: Any) -> Iterator[str]:
        raise NotImplementedError

    def run(self) -> list[nodes.Node]:
        self.chapters = _current_chapters(self.env)
        try:
            lines = list(self.markdown(yaml.load("\n".join(self.content), yaml.BaseLoader)))
        except (yaml.YAMLError, AttributeError, TypeError, KeyError) as error:
            raise self.error(f"Lay it out as `{self.layout}`. ({error})") from None
        return list(self.parse_text_to_nodes("\n".join(lines)))

    def present(self, names: list[str]) -> list[Chapter]:
        """Those of the named chapters that are in the book, in its order."""
        found = [chapter for chapter in self.chapters if chapter.name in names]
        for name in set(names) - {chapter.name for chapter in found}:
            if not (self.env.srcdir / f"book/{name}.md").is_file():
                raise self.error(f"There is no book/{name}.md. Mend that name, or take it out.")
        return found

    def link(self, words: str, chapter: Chapter, anchor: str = "") -> str:
        file = posixpath.relpath(self.env.doc2path(chapter.page, False), f"{self.env.docname}/..")
        return f"[{words}](<{file}{anchor}>)"


class ChapterTable(_FromChapters):
    layout = "01-the-problem: The question that it answers?"

    def markdown(self, content: Any) -> Iterator[str]:
        self.present(list(content))
        yield "| Chapter | The question it answers |\n|---|---|"
        for chapter in self.chapters:
            link = self.link(f"{chapter.number}. {chapter.title}", chapter)
            yield _row(link, content.get(chapter.name, ""))


@dataclass(frozen=True)
class Week:
    path: str
    chapters: list[Chapter]
    assignment: str
    skill: str  # completes "You can ..."


class StudyPlan(_FromChapters):
    """A list of paths, then a table of the weeks that still have a chapter to read."""

    layout = "a path: [{read: [01-the-problem], do: 01-linear-model, learn: fit a line}]"

    def markdown(self, content: Any) -> Iterator[str]:
        weeks = [
            Week(path, chapters, week.get("do", ""), week.get("learn", ""))
            for path, planned in content.items()
            for week in planned
            if (chapters := self.present(week["read"]))
        ]
        weeks.sort(key=lambda week: week.chapters[-1].number)
        ends = {week.path: number for number, week in enumerate(weeks, 1)}
        for place, path in enumerate(sorted(ends, key=ends.__getitem__)):
            skills = _listed([week.skill for week in weeks if week.path == path and week.skill])
            outcome = f"You can {'also ' if place else ''}{skills}." if skills else ""
            yield f"- **{ends[path]} week{'s' if ends[path] > 1 else ''}: {path}.** {outcome}"
        yield "\n| Week | Read chapters | Do the assignment |\n|---|---|---|"
        for number, week in enumerate(weeks, 1):
            yield _row(
                f"**{number}**" if number in ends.values() else str(number),
                _listed([str(chapter.number) for chapter in week.chapters]),
                self._assignment(week, weeks) if week.assignment else "",
            )

    def _assignment(self, week: Week, weeks: list[Week]) -> str:
        link = self.link(week.assignment, week.chapters[-1], "#assignment")
        sharing = [other for other in weeks if other.assignment == week.assignment]
        if len(sharing) == 1:
            return link
        verb = "Start" if week is sharing[0] else "Finish" if week is sharing[-1] else "Continue"
        return f"{verb} {link}"


def _current_chapters(env: BuildEnvironment) -> list[Chapter]:
    """Also has this page read again when their order or one of their titles may have changed."""
    chapters = read_chapters(env.srcdir)
    env.note_dependency("_toc.yml")
    for chapter in chapters:
        if (env.srcdir / f"{chapter.page}.md").is_file():
            env.note_dependency(f"{chapter.page}.md")
    return chapters


def _row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


def _listed(items: list[str]) -> str:
    *others, last = items or [""]
    return f"{', '.join(others)}{',' if len(others) > 1 else ''} and {last}" if others else last
