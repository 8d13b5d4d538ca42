"""What an exercise holds, and the exercise as a lesson step and as JSON.

A step is one screen of a lesson, and its scene is what the app shows there.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from knngui.scene.scene import Scene, Slip, Step
from knngui.text.working import Written


class Staging(NamedTuple):
    """The way in which a view shows an exercise. The fields mean what they do in a `Step`."""

    answer_figure: str
    """The name of the value in the view that answers the question."""
    text: str
    """The words that are shown once the question is answered."""
    hidden: tuple[str, ...]
    """The parts of the view that are covered until then."""
    omitted: tuple[str, ...]
    """The parts of the view that are never shown."""
    controls: tuple[str, ...]
    """The controls that stay on screen."""


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """One question with its answer. The `kind`, the `seed` and the `number` make it again."""

    kind: str = ""
    title: str = ""
    seed: int = 0
    number: int = 0
    """The exercise's place among those of its kind and seed, counted from 1."""

    question: str
    """Plain words, which state all the given values except the points."""
    table: Sequence[Sequence[str]] = ()
    """The points, if there are any, under a header."""
    givens: Mapping[str, Any]
    """All the given values, under their names in JSON."""
    answer: str | int | float
    answer_text: str
    hint: str
    slips: tuple[Slip, ...]
    """The usual mistakes, each with the wrong answer that it gives."""
    working: Written
    """The written solution, for the sheet of answers."""
    scene: Scene
    staging: Staging


def step_of(exercise: Exercise) -> Step:
    """Return a lesson step that asks the exercise's question, and then shows the solution."""
    staging = exercise.staging
    return Step(
        exercise.scene,
        exercise.title,
        staging.text,
        question=exercise.question,
        # The controls are covered too, until the question is answered.
        hidden=(*staging.hidden, "controls"),
        omitted=staging.omitted,
        controls=staging.controls,
        answer_figure=staging.answer_figure,
        kind=exercise.kind,
        hint=exercise.hint,
        slips=exercise.slips,
    )


def as_json(exercise: Exercise) -> dict[str, Any]:
    """Return the exercise as a dictionary of plain numbers, strings and lists."""
    question = " ".join(exercise.question.splitlines())
    asked = {"kind": exercise.kind, "question": question}
    return {**asked, **exercise.givens, "answer": exercise.answer}
