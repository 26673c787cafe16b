"""Stops nbgrader in a course folder of version 1.0.0, whose `nbgrader_config.py` names this.

nbgrader imports it before it deletes or runs anything. SystemExit would end formgrader's server.
"""

from autograder.base.errors import CourseError

raise CourseError(
    "This course folder's nbgrader_config.py is for linreg 1.0.0. Nothing was run or changed. "
    "Run `linreg upgrade` in that folder, and restart Jupyter if it is running."
)
