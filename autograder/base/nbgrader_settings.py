"""What a course's `nbgrader_config.py` says, for the commands that do not start nbgrader."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import AssignLatePenalties
from traitlets.config.loader import Config, PyFileConfigLoader

from autograder.base.course import Course
from autograder.base.errors import CourseError
from autograder.base.settings import Settings

DAY = 24 * 60 * 60
LatePenalty = Callable[[str, float, float], float]  # (student, score, seconds late) to points


@dataclass(frozen=True)
class NbgraderSettings:
    directory: CourseDirectory
    config: Config

    @classmethod
    def of(cls, course: Course) -> NbgraderSettings:
        path = course.root / "nbgrader_config.py"
        try:
            config = PyFileConfigLoader(str(path)).load_config()
            config.CourseDirectory.root = str(course.root)
            return cls(CourseDirectory(config=config), config)
        except Exception as error:
            raise CourseError(f"{path} failed with {error!r}. Mend it.") from None

    def late_penalty(self, settings: Settings, max_score: float) -> LatePenalty:
        """The course's own setting if it has one, and otherwise nbgrader's plugin."""
        preprocessor = AssignLatePenalties(config=self.config)
        preprocessor.init_plugin()

        def penalty(student: str, score: float, seconds: float) -> float:
            if percent_per_day := settings.late_penalty_per_day:
                points = math.ceil(seconds / DAY) * percent_per_day / 100 * max_score
            else:
                points = preprocessor.plugin_inst.late_submission_penalty(student, score, seconds)
            return min(max(points or 0, 0), score)

        return penalty
