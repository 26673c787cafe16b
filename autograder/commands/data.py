"""`linreg data`: the only command that contacts a data publisher."""

from autograder.base.course import Course
from autograder.base.errors import CourseError
from autograder.datasets import download_folder
from autograder.datasets.download import download, holds, set_aside
from autograder.datasets.published import PUBLISHED


def fetch(course: Course) -> None:
    failures = []
    for source in PUBLISHED.values():
        path = download_folder(course.root) / source.file_name
        if holds(path, source):
            print(f"{path} is already here, and its content is right.")
            continue
        replaces = path.is_file()
        try:
            download(source, path)
        except CourseError as error:
            failures.append(str(error))  # the other publisher may still answer
            continue
        print(f"Downloaded and checked {path} ({source.credit}).")
        if replaces:
            print(f"The file that was there held other data. It is now {set_aside(path).name}.")
    if failures:
        raise CourseError("\n".join(failures))
    print("The book's credits page gives their terms of use.")
    print("Next: `linreg release` and `linreg build`, to add what needs this data.")
