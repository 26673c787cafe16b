"""Gradescope's autograder: the zip that `linreg release` writes, and what runs inside it."""
