"""Exercises that are made from a seed, and the marking of a student's answer."""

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
