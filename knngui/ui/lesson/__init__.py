"""Lessons: stepping through one, presenting, and writing one of the user's own.

A lesson is a list of steps, and a step is a scene with words. Start with `player`, which knows
where the user is, and `stage`, which says what each press of Page Down shows.
"""
