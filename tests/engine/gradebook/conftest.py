import pytest

from tests.engine.gradebook.term import DEV, JANE, Term, quick_engine


@pytest.fixture
def term(tmp_path):
    """Dev has 4 of 10, Jane has 8 and waits for a marker, and the other Jane is missing."""
    term = Term(tmp_path)
    term.hand_in(DEV, term.paper(right=False))
    term.hand_in(JANE, term.paper(why="It keeps sums."))
    with quick_engine():
        term.grade()
        yield term
