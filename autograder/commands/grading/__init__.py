"""The steps of `linreg grade`. `linreg resolve` and nbgrader's commands use the same ones."""
