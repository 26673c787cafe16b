"""The failed checks that the student's guide quotes are the real ones."""

import re

from tests.course.assignments.marker import answer_cell, own_failures
from tests.notebooks import REPOSITORY

GUIDE = (REPOSITORY / "docs" / "student.md").read_text("utf-8")


def test_the_guide_quotes_real_checks():
    (answer,) = re.findall(r"```python\n(.*?)\n```", GUIDE, re.DOTALL)
    visible, _, hidden = re.findall(r"```text\n(.*?)\n```", GUIDE, re.DOTALL)
    assert str(own_failures("residuals", answer)["residuals-visible"]) == visible

    (body,) = re.findall(r"`(return features.*?)`", GUIDE)
    failed = own_failures("from_transposed", answer_cell("from_transposed", body))
    assert list(failed) == ["from_transposed-visible", "from_transposed-edges"]
    assert str(failed["from_transposed-edges"]).startswith(hidden)
