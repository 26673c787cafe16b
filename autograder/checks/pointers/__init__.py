"""Shows a student where to look in a function that fails. Grading never imports this package."""
