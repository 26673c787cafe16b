"""What the book, slides and papers read from _config.yml and _toc.yml."""

import pytest

from autograder.base.chapters import Chapter, read_chapters
from autograder.base.course_details import CourseDetails, read_details
from autograder.base.errors import CourseError
from autograder.base.files import write_whole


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
