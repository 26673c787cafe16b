"""A reveal.js deck for each chapter that has one in `book/slides/`.

A deck is a Sphinx page that runs no code. It is written after its chapter, whose figures, quizzes
and numbers it then takes.
"""
