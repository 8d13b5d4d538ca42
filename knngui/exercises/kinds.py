"""The eight kinds of exercise, and the exercises that a seed gives.

A seed is a number that fixes all random choices. A lecturer may note only the seed, and make the
same sheet of exercises again later. So the order of the kinds, and each random choice that their
functions make or reject, must never change.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count as counting
from itertools import cycle, islice

from knngui.exercises import votes
from knngui.exercises.bayes import bayes
from knngui.exercises.cube import cube
from knngui.exercises.draws import Draws
from knngui.exercises.leave_one_out import leave_one_out
from knngui.exercises.problem import Exercise
from knngui.exercises.regression import regression
from knngui.model import checks
from knngui.scene.base import MAX_SEED
from knngui.scene.scene import MAX_STEPS

_MAKERS: dict[str, tuple[str, Callable[[Draws], Exercise]]] = {
    "classify": ("Classify a query", votes.classify),
    "metric": ("Another distance", votes.metric),
    "weights": ("Weighted votes", votes.weights),
    "scaling": ("Min–max scaling", votes.scaling),
    "leave-one-out": ("Leave-one-out", leave_one_out),
    "regression": ("Regression", regression),
    "bayes": ("The Bayes error", bayes),
    "cube": ("A cube of neighbours", cube),
}
"""For each kind, its title and the function that makes one exercise from random draws."""
KINDS = tuple(_MAKERS)
TITLES = {kind: title for kind, (title, _) in _MAKERS.items()}


def exercise(kind: str, seed: int, number: int = 1) -> Exercise:
    """Return the exercise of this kind and seed that has this number, counted from 1."""
    title, make = _MAKERS[checks.one_of("a kind", kind, KINDS)]
    seed = checks.whole_number("the seed", seed, 0)
    number = checks.whole_number("number", number)
    if seed > MAX_SEED:
        raise ValueError(f"the seed can be at most {MAX_SEED:,}, not {seed:,}")
    # Each kind, seed and number has its own random stream, so no exercise depends on another.
    made = make(Draws(KINDS.index(kind), seed, number))
    return replace(made, kind=kind, title=title, seed=seed, number=number)


def exercises(kinds: Sequence[str], count: int, seed: int) -> list[Exercise]:
    """Return `count` different exercises, which take the kinds in turn.

    For example, the kinds (bayes, cube) and a count of 3 give bayes, cube, bayes.
    """
    if not kinds:
        raise ValueError("choose at least one kind of exercise")
    count = checks.whole_number("the count", count)
    if count > MAX_STEPS:  # Each exercise may become one step of a lesson, which has this limit.
        raise ValueError(f"the count can be at most {MAX_STEPS}, not {count:,}")
    streams = {kind: _different(checks.one_of("a kind", kind, KINDS), seed) for kind in kinds}
    return [next(streams[kind]) for kind in islice(cycle(kinds), count)]


def _different(kind: str, seed: int) -> Iterator[Exercise]:
    """Yield the exercises of one kind in order, and skip any that repeats an earlier one."""
    earlier: list[Exercise] = []
    for number in counting(1):
        made = exercise(kind, seed, number)
        if not any((made.question, made.table) == (old.question, old.table) for old in earlier):
            earlier.append(made)
            yield made
