"""What the user has done to lesson steps, which is not part of any lesson until it is kept."""

from typing import NamedTuple

from knngui.scene.base import get, put, same_work
from knngui.scene.lesson import spliced
from knngui.scene.scene import MAX_STEPS, Scene, Step
from knngui.ui.lesson.stage import as_written
from knngui.ui.panels.views import timeline_of

_MADE_BY_HAND = ("playground.points", "loss.regression.points", "bayes.components")


class Change(NamedTuple):
    """The scene that a step was left with."""

    step: Step
    scene: Scene
    built_in: bool


class StepChanges:
    """A step is known by the identity of its scene, which stays when it is moved or reworded."""

    def __init__(self) -> None:
        self._left: dict[int, Change] = {}

    def note(self, step: Step, scene: Scene, built_in: bool) -> None:
        self._left[id(step.scene)] = Change(step, scene, built_in)

    def forget(self, step: Step) -> None:
        self._left.pop(id(step.scene), None)

    def scene_of(self, step: Step) -> Scene:
        """The step's scene as it was left, or else as it was written."""
        change = self._left.get(id(step.scene))
        return change.scene if change else step.scene

    def unkept(self, own: Scene) -> list[Change]:
        """Any changes to the user's own steps, and points or components placed in built-in ones."""
        return [change for change in self._left.values() if _is_unkept(change, own)]

    def attached_to(self, own: Scene) -> Scene:
        """`own` with the unkept changes beside their steps, for a recovery copy."""
        for change in self.unkept(own):
            if not change.built_in or len(own.lesson) < MAX_STEPS:
                own = _with_step(own, change.step, changed=change.scene)
        return own

    def detach_from(self, own: Scene) -> Scene:
        """Take over the changes that `attached_to` added, and give the scene without them."""
        for step in own.lesson:
            if step.changed:
                self.note(step, step.changed, built_in=False)
                own = _with_step(own, step, changed=None)
        return own


def kept(own: Scene, change: Change) -> Scene:
    """`own` with a step of its lesson as it was left. A built-in step is added at the end."""
    scene = as_written(change.step, change.scene).but(view=change.step.scene.view)
    return _with_step(own, change.step, scene=scene)


def _place(own: Scene, step: Step) -> int | None:
    return next((i for i, each in enumerate(own.lesson) if each.scene is step.scene), None)


def _with_step(own: Scene, step: Step, **fields: Scene | None) -> Scene:
    if (index := _place(own, step)) is None:
        return spliced(own, len(own.lesson), len(own.lesson), step.but(**fields))
    return spliced(own, index, index + 1, own.lesson[index].but(**fields))


def _is_unkept(change: Change, own: Scene) -> bool:
    step, scene, built_in = change
    if built_in:
        return not any(_same_by_hand(each.scene, scene) for each in (step, *own.lesson))
    if (index := _place(own, step)) is None:
        return False
    written, scene = step.scene, as_written(own.lesson[index], scene)
    # A step that plays is not changed by how far its animation has got.
    if own.lesson[index].play and (timeline := timeline_of(written)):
        written = put(written, timeline.path, get(scene, timeline.path))
    return not same_work(written, scene)


def _same_by_hand(a: Scene, b: Scene) -> bool:
    return all(get(a, path) == get(b, path) for path in _MADE_BY_HAND)
