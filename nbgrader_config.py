c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "linear-regression"
c.CourseDirectory.source_directory = "solutions"
c.CourseDirectory.release_directory = "exercises"
c.CourseDirectory.ignore = [".ipynb_checkpoints", "*.pyc", "__pycache__", "feedback", "tasks.py"]
c.ClearSolutions.text_stub = (
    "> **YOUR ANSWER HERE.** Double-click this cell, and write in place of this line."
)

# nbgrader's commands and formgrader's buttons do their work through linreg, and in its sandbox.
c.GenerateAssignment.exporter_class = "autograder.commands.nbgrader_commands.GenerateAssignment"
c.Autograde.exporter_class = "autograder.commands.nbgrader_commands.Autograde"
c.GenerateFeedback.exporter_class = "autograder.commands.nbgrader_commands.GenerateFeedback"
c.ExportApp.plugin_class = "autograder.commands.export.QuotedCsv"
