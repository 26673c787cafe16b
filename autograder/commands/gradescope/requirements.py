"""The packages that grading one assignment needs, at the versions that are installed here."""

import ast
from collections.abc import Iterable, Iterator
from importlib.metadata import PackageNotFoundError, distribution, packages_distributions, requires

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from autograder.base.errors import CourseError
from autograder.base.python_source import statements

ENGINE = ("docutils", "ipython", "matplotlib", "numpy", "psutil", "python-dateutil")
SANDBOX = ("py-landlock", "pyseccomp")  # a Mac lacks these
LINUX = {"sys_platform": "linux", "platform_system": "Linux", "os_name": "posix"}


def imported_modules(sources: Iterable[str]) -> Iterator[str]:
    for node in (node for text in sources for top in statements(text) for node in ast.walk(top)):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module.partition(".")[0]


def requirements_text(modules: Iterable[str], for_data: Iterable[str]) -> str:
    """For `pip install --no-deps`. The packages `for_data` are never imported, so need nothing."""
    owners = packages_distributions()
    waiting = [r for r in map(Requirement, requires("linreg-course") or ()) if r.name in SANDBOX]
    own = (name for module in set(modules) - {"autograder"} for name in owners.get(module, ()))
    waiting += map(Requirement, (*ENGINE, *own))
    lines = {_pinned(Requirement(name)) for module in for_data for name in owners.get(module, ())}
    followed = set()
    while waiting:
        wanted = waiting.pop()
        lines.add(_pinned(wanted))
        for extra in ("", *wanted.extras):
            if (wanted.name, extra) not in followed:
                followed.add((wanted.name, extra))
                waiting += _needs(wanted.name, extra)
    return "".join(f"{line}\n" for line in sorted(lines))


def _needs(name: str, extra: str) -> list[Requirement]:
    try:
        needs = map(Requirement, requires(name) or ())
    except PackageNotFoundError:
        return []
    return [n for n in needs if not n.marker or n.marker.evaluate(LINUX | {"extra": extra})]


def _pinned(wanted: Requirement) -> str:
    name = canonicalize_name(wanted.name)
    try:
        package = distribution(name)
    except PackageNotFoundError:
        return f"{name}{wanted.specifier}"
    # On Gradescope its name would fetch nothing, or a stranger's package.
    if package.read_text("direct_url.json") and "conda" not in str(package.read_text("INSTALLER")):
        raise CourseError(
            f"The package {name} was installed from a file or an address, so Gradescope cannot "
            "install it. Install it by name, or copy its modules beside the notebook."
        )
    return f"{name}=={package.version.partition('+')[0]}"
