"""A lesson's chapters and step numbers, and edits to the user's own lesson.

A lesson is a sequence of steps. An "extra" is a step that may be skipped, and the other steps make
the "main path".
"""

from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

from knngui.scene.scene import MAX_STEPS, Scene, Step


class Chapter(NamedTuple):
    """A title and the indices of the steps under it. Steps before the first title have ""."""

    title: str
    steps: range


def chapters(lesson: Sequence[Step]) -> list[Chapter]:
    """Return the lesson's chapters. One begins at the first step, and at each that names one."""
    starts = [index for index, step in enumerate(lesson) if step.chapter or index == 0]
    limits = pairwise([*starts, len(lesson)])
    return [Chapter(lesson[start].chapter, range(start, stop)) for start, stop in limits]


def spliced(scene: Scene, start: int, stop: int, *steps: Step) -> Scene:
    """Return the scene with `steps` in place of its lesson's steps from `start` up to `stop`."""
    lesson = (*scene.lesson[:start], *steps, *scene.lesson[stop:])
    if len(lesson) > MAX_STEPS:
        raise ValueError(f"a lesson holds at most {MAX_STEPS} steps")
    return scene.but(lesson=lesson)


def without(scene: Scene, indices: Collection[int]) -> Scene:
    """Return the scene without these steps of its lesson."""
    staying = [index for index in range(len(scene.lesson)) if index not in indices]
    return scene.but(lesson=_part_of(scene.lesson, staying))


def moved(scene: Scene, indices: Collection[int], gap: int) -> Scene:
    """Return the scene with these steps moved together, in front of the step at index `gap`.

    `gap` is counted in the lesson before the move. The lesson's length means the very end.
    """
    others = [index for index in range(len(scene.lesson)) if index not in indices]
    earlier = [index for index in others if index < gap]
    later = [index for index in others if index >= gap]
    order = [*earlier, *sorted(indices), *later]
    return scene.but(lesson=tuple(scene.lesson[index] for index in order))


def copies(lesson: Sequence[Step], indices: Collection[int], with_chapters: bool) -> list[Step]:
    """Return copies of the steps at these indices, to add built-in steps to the user's own lesson.

    Extras stay extras only if the whole lesson is copied. Without `with_chapters` the chapter
    titles are dropped, so that the user's later steps do not become part of a copied chapter.
    """
    is_whole = len(indices) == len(lesson)
    return [
        step.but(
            # `but()` makes a new, equal scene, because steps are told apart by `is` on scenes.
            scene=step.scene.but(),
            chapter=step.chapter if with_chapters else "",
            extra=step.extra and is_whole,
        )
        for step in _part_of(lesson, indices)
    ]


def _part_of(lesson: Sequence[Step], indices: Collection[int]) -> tuple[Step, ...]:
    """Return the steps at these indices, in their order in the lesson.

    Only a chapter's first step holds its title. So the title goes to the first step that is taken
    from each chapter, or it could be lost.
    """
    part: list[Step] = []
    for chapter in chapters(lesson):
        steps = [lesson[index] for index in chapter.steps if index in indices]
        if steps:
            part += [steps[0].but(chapter=chapter.title), *steps[1:]]
    return tuple(part)


def main_path(lesson: Sequence[Step]) -> list[int]:
    """Return the indices of the steps that are not extras, or of all steps if all are extras."""
    indices = [index for index, step in enumerate(lesson) if not step.extra]
    return indices or list(range(len(lesson)))


def number_of(lesson: Sequence[Step], index: int) -> str:
    """Return a step's number: "7" on the main path, and "7.2" for the second extra after step 7."""
    passed = [main_index for main_index in main_path(lesson) if main_index <= index]
    # The last main step up to `index`. If there is none, -1 numbers the extras 0.1, 0.2 and so on.
    latest = passed[-1] if passed else -1
    if latest == index:
        return str(len(passed))
    return f"{len(passed)}.{index - latest}"


def position_in(lesson: Sequence[Step], index: int) -> str:
    """Return words for where a step is, such as "Step 7 of 24" or "Step 7.2 of 24, an extra"."""
    path = main_path(lesson)
    position = f"Step {number_of(lesson, index)} of {len(path)}"
    return position if index in path else f"{position}, an extra"
