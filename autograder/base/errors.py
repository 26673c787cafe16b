"""The errors that more than one stage raises."""


class CourseError(Exception):
    """Something the user can mend. The message names the file, the cause and the remedy."""


class Stopped(BaseException):
    """A student's process passed a limit, and was ended. The message completes "Your code ...".

    It is no Exception, so that a test's `except Exception` does not take it for the student's.
    """
