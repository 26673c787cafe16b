"""All that is remembered between runs: nbgrader's gradebook and our tables in it.

No other part of the package opens the database.
"""
