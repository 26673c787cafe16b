"""What a process does before it imports Jupyter's libraries."""

import sys

# These import all their modules, and with them a web server, though we use only a few.
INDEX_MODULES = ("nbgrader", "nbgrader.converters", "nbgrader.preprocessors")


def skip_slow_import() -> None:
    # jsonschema spends two seconds loading an optional checker of IRIs, which nothing here has.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    sys.set_lazy_imports_filter(lambda importer, *_: importer in INDEX_MODULES)
    sys.set_lazy_imports("all")
