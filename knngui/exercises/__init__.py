"""Exercises that are made from a seed, and the marking of a student's answer.

A seed is a number that fixes all random choices, so it always gives the same exercises. To mark an
answer is to say whether it is right.
"""

from knngui.exercises.kinds import KINDS, TITLES, exercise, exercises
from knngui.exercises.marking import Verdict, choices, mark
from knngui.exercises.problem import Exercise, as_json, step_of

__all__ = [
    "KINDS",
    "TITLES",
    "Exercise",
    "Verdict",
    "as_json",
    "choices",
    "exercise",
    "exercises",
    "mark",
    "step_of",
]
