c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "linear-regression"
c.CourseDirectory.source_directory = "solutions"
c.CourseDirectory.release_directory = "exercises"
c.CourseDirectory.ignore = [".ipynb_checkpoints", "*.pyc", "__pycache__", "feedback", "tasks.py"]

# Keeps the grader's own files out of a release, and adds the checks and the data.
c.GenerateAssignment.post_convert_hook = "autograder.commands.release.finish_generated"

# `nbgrader autograde` and formgrader use the same sandbox as `linreg grade`.
c.Autograde.pre_convert_hook = "autograder.commands.autograde.register"
c.Autograde.sanitize_preprocessors = ["autograder.commands.autograde.ConfinedGrading"]
c.Autograde.autograde_preprocessors = []

c.ExportApp.plugin_class = "autograder.commands.export.QuotedCsv"
