"""Edits to the user's own lesson."""

from knngui.scene.scene import MAX_STEPS, Scene, Step


def spliced(scene: Scene, start: int, stop: int, *steps: Step) -> Scene:
    """With `steps` in place of the lesson's steps from `start` up to `stop`."""
    lesson = (*scene.lesson[:start], *steps, *scene.lesson[stop:])
    if len(lesson) > MAX_STEPS:
        raise ValueError(f"a lesson holds at most {MAX_STEPS} steps")
    return scene.but(lesson=lesson)


def swapped(scene: Scene, index: int) -> Scene:
    """With a step and the one after it the other way round."""
    return spliced(scene, index, index + 2, scene.lesson[index + 1], scene.lesson[index])
