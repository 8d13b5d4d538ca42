"""Lessons: stepping through one, presenting, and writing one of the user's own."""
