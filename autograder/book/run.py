"""Runs Jupyter Book. `python -m autograder.book.run COURSE [--link-pdf]` builds the whole book."""

import sys
from pathlib import Path

from sphinx.util.console import nocolor
from yaml import YAMLError

from autograder.base.start_up import skip_slow_import


def run(root: Path, contents: Path, target: Path, **settings: object) -> bool:
    """Build the pages that `contents` lists into `target`. Return False if anything warned."""
    skip_slow_import()
    from jupyter_book.sphinx import build_sphinx

    nocolor()
    # The same settings as the jupyter-book command's, so that the two share one cache.
    settings |= {"external_toc_path": contents.as_posix(), "latex_individualpages": False}
    config = root / "_config.yml"
    try:
        return not build_sphinx(
            root, target, noconfig=True, path_config=config, confoverrides=settings, quiet=True
        )
    except (OSError, YAMLError) as error:
        print(f"{config}: ERROR: {error}", file=sys.stderr)
        return False


if __name__ == "__main__":
    course = Path(sys.argv[1])
    link_pdf = "--link-pdf" in sys.argv[2:]
    sys.exit(not run(course, course / "_toc.yml", course / "_build/html", link_pdf=link_pdf))
