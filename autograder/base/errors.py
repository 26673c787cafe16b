"""The error that users see."""


class CourseError(Exception):
    """Something the user can mend. The message names the file, the cause and the remedy."""
