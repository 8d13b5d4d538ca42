"""The changes that the user has made to lesson steps while they were on screen.

A *scene* is one frozen value with all data and settings, and a *step* is a scene with words. In
this file, `own` is the user's own scene, which holds their lesson in `own.lesson`. A change to a
step is *unkept* until the user chooses to make it part of that lesson.
"""

from typing import NamedTuple

from knngui.scene.base import get, put, same_work
from knngui.scene.lesson import spliced
from knngui.scene.scene import MAX_STEPS, Scene, Step
from knngui.ui.lesson.stage import as_written
from knngui.ui.panels.views import timeline_of

_MADE_BY_HAND = ("playground.points", "loss.regression.points", "bayes.components")
"""The fields of a scene that the user fills by hand: points, and the parts of a distribution."""


class Change(NamedTuple):
    """A step, with the scene as the user left it, and whether it is of the built-in lesson."""

    step: Step
    scene: Scene
    built_in: bool


class StepChanges:
    """The latest change to each step that the user has visited.

    A step is looked up by `id(step.scene)`. Moving or rewording a step makes a new `Step`, but its
    scene stays the same object.
    """

    def __init__(self) -> None:
        self._changes: dict[int, Change] = {}

    def note(self, step: Step, scene: Scene, built_in: bool) -> None:
        """Remember the scene as the user has left it in a step."""
        self._changes[id(step.scene)] = Change(step, scene, built_in)

    def forget(self, step: Step) -> None:
        """Drop the change to a step, so that the step shows as it was written."""
        self._changes.pop(id(step.scene), None)

    def scene_of(self, step: Step) -> Scene:
        """Return the step's scene as it was left, or else as it was written."""
        change = self._changes.get(id(step.scene))
        return change.scene if change else step.scene

    def unkept(self, own: Scene) -> list[Change]:
        """Return the changes that are worth keeping and are not yet part of `own`.

        Every change to the user's own steps counts. In a built-in step, only the points or
        components placed by hand count.
        """
        return [change for change in self._changes.values() if _is_unkept(change, own)]

    def attached_to(self, own: Scene) -> Scene:
        """Return `own` with each unkept change stored in its step's field `changed`.

        This is for the copy that is saved in case the app crashes.
        """
        for change in self.unkept(own):
            # A built-in step is added to the lesson, which is possible only while there is room.
            if not change.built_in or len(own.lesson) < MAX_STEPS:
                own = _with_step(own, change.step, changed=change.scene)
        return own

    def detach_from(self, own: Scene) -> Scene:
        """Remember the changes that `attached_to` added, and return the scene without them."""
        for step in own.lesson:
            if step.changed:
                self.note(step, step.changed, built_in=False)
                own = _with_step(own, step, changed=None)
        return own


def kept(own: Scene, change: Change) -> Scene:
    """Return `own` with the change made part of its lesson. A built-in step goes at the end."""
    # Do not keep what playing the step did to the scene, or a move to another tab of the app.
    scene = as_written(change.step, change.scene).but(view=change.step.scene.view)
    return _with_step(own, change.step, scene=scene)


def _index_of(own: Scene, step: Step) -> int | None:
    """Return the index of a step in the user's lesson, or None if it is not there."""
    for index, own_step in enumerate(own.lesson):
        if own_step.scene is step.scene:
            return index
    return None


def _with_step(own: Scene, step: Step, **fields: Scene | None) -> Scene:
    """Return `own` with these fields of a step replaced. A step not in its lesson is appended."""
    index = _index_of(own, step)
    if index is None:
        return spliced(own, len(own.lesson), len(own.lesson), step.but(**fields))
    return spliced(own, index, index + 1, own.lesson[index].but(**fields))


def _is_unkept(change: Change, own: Scene) -> bool:
    """Tell whether a change holds work that `own` does not have."""
    step, scene, built_in = change
    if built_in:
        # There is nothing to keep if the step itself, or a step of the user's, has the same data.
        return not any(_same_by_hand(other.scene, scene) for other in (step, *own.lesson))
    index = _index_of(own, step)
    if index is None:
        return False  # The step is no longer in the lesson.
    written = step.scene
    scene = as_written(own.lesson[index], scene)  # Take back what playing the step did to it.
    # How far the animation has got is no change, so give both scenes the same animated value.
    timeline = timeline_of(written) if own.lesson[index].play else None
    if timeline:
        written = put(written, timeline.path, get(scene, timeline.path))
    return not same_work(written, scene)  # This ignores fields such as the zoom.


def _same_by_hand(a: Scene, b: Scene) -> bool:
    """Tell whether two scenes agree in everything that the user places by hand."""
    return all(get(a, path) == get(b, path) for path in _MADE_BY_HAND)
