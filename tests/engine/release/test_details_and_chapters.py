"""What the book, slides and papers read from _config.yml and _toc.yml."""

from dataclasses import replace

import pytest

from autograder.base.cells import source_cell
from autograder.base.chapters import Chapter, read_chapters
from autograder.base.course_details import CourseDetails, read_details
from autograder.base.errors import CourseError
from autograder.base.files import write_whole
from autograder.tasks.loading import load_tasks
from autograder.tasks.validation import task_faults
from tests.notebooks import answer


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_settings_are_kept_as_typed(tmp_path, encoding):
    text = "title: No\r\nterm: 2030.10\r\nauthor: Zoë <b>\r\ncopyright:\r\n"
    (tmp_path / "_config.yml").write_bytes(text.encode(encoding))
    assert read_details(tmp_path) == CourseDetails("No", "2030.10", "Zoë <b>", "")
    assert read_details(tmp_path).byline == "2030.10 · Zoë <b>"


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        (b"title: STAT 201: Regression", "quotation marks"),
        ("author: Zoë Z".encode("cp1252"), "UTF-8"),
        (b"author: [A, B]", "author must be one line of text"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, text, remedy):
    (tmp_path / "_config.yml").write_bytes(text)
    with pytest.raises(CourseError, match=rf"(?s)_config\.yml.*{remedy}"):
        read_details(tmp_path)


def test_chapters_are_numbered_in_the_order_of_the_contents(tmp_path):
    write_whole(tmp_path / "book/01-a.md", "---\n# no\n---\n```\n# no\n```\n(a)=\n# First\n# no")
    write_whole(tmp_path / "book/02-b.md", "\ufeff# Second \r\n")
    write_whole(
        tmp_path / "_toc.yml",
        "format: jb-book\nroot: book/index\nparts:\n"
        "- {numbered: 1, chapters: [file: book/02-b.md]}\n"
        "- {chapters: [file: book/notation]}\n"
        "- {numbered: 1, chapters: [file: book/01-a]}\n",
    )
    assert read_chapters(tmp_path) == [
        Chapter(1, "Second", "book/02-b"),
        Chapter(2, "First", "book/01-a"),
    ]


def test_broken_contents_are_named(tmp_path):
    write_whole(tmp_path / "_toc.yml", "format: jb-book\nchapters: 3")
    with pytest.raises(CourseError, match=r"_toc\.yml cannot be read"):
        read_chapters(tmp_path)


def test_a_hint_names_its_chapter_by_title_and_none_that_is_left_out(tmp_path):
    def advice(contents):
        write_whole(tmp_path / "_toc.yml", contents)
        file = load_tasks(path, [source_cell(answer("a", "total = 3"))], path.parent)
        assert list(task_faults(replace(file, tasks={"total": file.unused[0]}))) == []
        return file.unused[0].mistakes[0].mistake.advice()

    path = tmp_path / "solutions/sums/tasks.py"
    write_whole(tmp_path / "book/04-sums.md", "# Sums\n\n## Adding up\n")
    write_whole(
        path,
        "from autograder.tasks import ByHand\n"
        'ByHand("total").mistake("guessing", 2, hint="Add.", reread="04-sums#adding-up")',
    )
    listed = "format: jb-book\nroot: book/index\nchapters: [file: book/04-sums]"
    assert advice(listed).endswith('Add.\nReread "Adding up" in the chapter "Sums".')
    assert advice(listed.replace("04-sums", "05-other")) == "Likely mistake: guessing. Add."
    assert advice("[not valid") == advice(listed)
