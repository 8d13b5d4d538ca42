"""A lesson's chapters, and edits to the user's own lesson."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from knngui.scene.scene import MAX_STEPS, Scene, Step


class Chapter(NamedTuple):
    """The steps before the first titled chapter make one with no title."""

    title: str
    steps: range


def chapters(lesson: Sequence[Step]) -> list[Chapter]:
    starts = [index for index, step in enumerate(lesson) if step.chapter or index == 0]
    return [Chapter(lesson[a].chapter, range(a, b)) for a, b in pairwise([*starts, len(lesson)])]


def spliced(scene: Scene, start: int, stop: int, *steps: Step) -> Scene:
    """With `steps` in place of the lesson's steps from `start` up to `stop`."""
    lesson = (*scene.lesson[:start], *steps, *scene.lesson[stop:])
    if len(lesson) > MAX_STEPS:
        raise ValueError(f"a lesson holds at most {MAX_STEPS} steps")
    return scene.but(lesson=lesson)


def without(scene: Scene, index: int) -> Scene:
    """Less one step. If it began a chapter, the next one does."""
    gone, *after = scene.lesson[index : index + 2]
    heirs = [step.but(chapter=step.chapter or gone.chapter) for step in after]
    return spliced(scene, index, index + 2, *heirs)


def swapped(scene: Scene, index: int) -> Scene:
    """With a step and the one after it the other way round."""
    return spliced(scene, index, index + 2, scene.lesson[index + 1], scene.lesson[index])
