"""A lesson's chapters, and edits to the user's own lesson."""

from collections.abc import Collection, Sequence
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


def without(scene: Scene, indices: Collection[int]) -> Scene:
    """The scene without these steps of its lesson."""
    staying = [index for index in range(len(scene.lesson)) if index not in indices]
    return scene.but(lesson=_part_of(scene.lesson, staying))


def moved(scene: Scene, indices: Collection[int], gap: int) -> Scene:
    """The scene with these steps of its lesson together, in front of the step at index `gap`."""
    others = [index for index in range(len(scene.lesson)) if index not in indices]
    earlier = [index for index in others if index < gap]
    later = [index for index in others if index >= gap]
    order = [*earlier, *sorted(indices), *later]
    return scene.but(lesson=tuple(scene.lesson[index] for index in order))


def copies(lesson: Sequence[Step], indices: Collection[int], with_chapters: bool) -> list[Step]:
    """Copies of some steps, for another lesson. Extras stay extras only in a copy of all."""
    is_whole = len(indices) == len(lesson)
    return [
        step.but(
            scene=step.scene.but(),  # Steps are told apart by the identity of their scenes.
            chapter=step.chapter if with_chapters else "",
            extra=step.extra and is_whole,
        )
        for step in _part_of(lesson, indices)
    ]


def _part_of(lesson: Sequence[Step], indices: Collection[int]) -> tuple[Step, ...]:
    """These steps of a lesson. Of those in one chapter, the first carries the chapter's title."""
    part: list[Step] = []
    for chapter in chapters(lesson):
        steps = [lesson[index] for index in chapter.steps if index in indices]
        if steps:
            part += [steps[0].but(chapter=chapter.title), *steps[1:]]
    return tuple(part)


def main_path(lesson: Sequence[Step]) -> list[int]:
    """The indices of the steps that are not extras. If all are extras, they all make the path."""
    indices = [index for index, step in enumerate(lesson) if not step.extra]
    return indices or list(range(len(lesson)))


def number_of(lesson: Sequence[Step], index: int) -> str:
    """A step's number: "7" on the main path, and "7.2" for the second extra after step 7."""
    passed = [each for each in main_path(lesson) if each <= index]
    latest = passed[-1] if passed else -1
    if latest == index:
        return str(len(passed))
    return f"{len(passed)}.{index - latest}"


def position_in(lesson: Sequence[Step], index: int) -> str:
    """Where a step is, such as "Step 7 of 24" or "Step 7.2 of 24, an extra"."""
    path = main_path(lesson)
    position = f"Step {number_of(lesson, index)} of {len(path)}"
    return position if index in path else f"{position}, an extra"
