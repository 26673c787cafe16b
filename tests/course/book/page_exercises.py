"""The chapters' {try-python} exercises, run without a browser by the page's own runner."""

import re
import runpy
from dataclasses import dataclass
from functools import cached_property

from autograder.book.page_tasks import check_source
from tests.course.book.chapters import BOOK

RUNNER = runpy.run_path(str(BOOK / "scripts/python/runner.py"))


@dataclass
class PageExercise:
    function: str
    without: list
    starter: str
    solution: str

    @cached_property
    def check(self):
        return check_source(BOOK.parent, self.function, self.solution, self.without)

    def run(self, code):
        """How the run ended, and what it printed."""
        printed = []
        return RUNNER["run_and_check"](code, self.check, printed.append), "".join(printed)


def _exercise(body):
    options = dict(re.findall(r"^:(\w+): (.*)", body, re.MULTILINE))
    blocks = re.findall(r"```python\n(.*?)```", body, re.DOTALL)
    return PageExercise(options["task"], re.findall(r"\w+", options.get("without", "")), *blocks)


EXERCISES = {
    name: _exercise(body)
    for page in sorted(BOOK.glob("*.md"))
    for name, body in re.findall(
        r"````\{try-python\} (\S+)(.*?)````", page.read_text("utf-8"), re.DOTALL
    )
}
# As the manual of 1.0.0 shows one: with a check of its own, and no task.
WITH_OWN_CHECK = """````{try-python} double
Write `double`.

```python
def double(x):
    ...
```

```python
def double(x):
    return 2 * x
```

```python
from autograder.checks import check_call
check_call(double, (3,), 6, hint="Multiply by two.")
```
````"""
