"""Papers, marking schemes and LMS quizzes, made from the course's problems/."""
