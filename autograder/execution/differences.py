"""Recognises errors that come from how the grader's packages differ from the student's."""

import re

from autograder.checks.versions import REMOVED_FROM_NUMPY

PACKAGE = "package "  # a difference is one of these two words, then the package's name or the error
VERSION = "version "
NUMPY_ERRORS = re.compile(
    "|".join(
        [
            "was removed in",
            "was deprecated in NumPy",
            "deprecated alias",
            rf"numpy' has no attribute '({'|'.join(REMOVED_FROM_NUMPY)})'",
            rf"cannot import name '({'|'.join(REMOVED_FROM_NUMPY)})' from 'numpy'",
            "'numpy.ndarray' object has no attribute '(ptp|itemset)'",
            "Unable to avoid copy",
            r"Calling np\.sum\(generator\)",
            'arrays to stack must be passed as a "sequence"',
            r"must be \(arrays of\) 3-dimensional vectors",
            r"corrcoef\(\) got an unexpected keyword argument '(bias|ddof)'",
            r"reshape\(\) got an unexpected keyword argument 'newshape'",
            r"(percentile|quantile)\(\) got an unexpected keyword argument 'interpolation'",
            # Until NumPy 2.4, an array of one element could be used as a number.
            "only 0-dimensional arrays can be converted",
            r"^setting an array element with a sequence\.$",
        ]
    )
)


def difference(error: BaseException) -> str:
    """Empty if the error would have happened on the student's machine too."""
    if isinstance(error, ModuleNotFoundError):
        name = str(error.name)
        return "" if name.partition(".")[0] in ("autograder", "numpy") else PACKAGE + name
    differs = NUMPY_ERRORS.search(str(error))
    return f"{VERSION}{type(error).__name__}: {str(error).splitlines()[0]}" if differs else ""
