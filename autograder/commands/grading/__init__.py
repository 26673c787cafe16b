"""The steps of `linreg grade`. `nbgrader autograde` shares those for one hand-in."""
