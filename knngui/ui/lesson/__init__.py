"""Lessons: stepping through one, presenting, and writing one of the user's own.

A lesson is a list of steps. A step is a scene with words, and a scene is one frozen value with all
the app's data and settings. Start with `player`, which knows where the user is, and `stage`, which
says what each press of Page Down shows.
"""
