"""What the user has done to lesson steps, which is not part of any lesson until it is kept."""

from knngui.scene.base import get, put, same_work
from knngui.scene.lesson import spliced
from knngui.scene.scene import Scene, Step
from knngui.ui.panels.views import view_for

_MADE_BY_HAND = ("playground.points", "loss.regression.points", "bayes.components")


class Changes:
    """The scene that each visited step was left with.

    A step is known by the identity of its scene, which stays when it is moved or reworded.
    """

    def __init__(self) -> None:
        self._left: dict[int, tuple[Step, Scene]] = {}
        self._built_in: set[int] = set()
        self._declined: dict[int, Scene] = {}

    def note(self, step: Step, scene: Scene, built_in: bool) -> None:
        self._left[id(step.scene)] = step, scene
        if built_in:
            self._built_in.add(id(step.scene))

    def scene_of(self, step: Step) -> Scene:
        """The step's scene as it was left, or else as it was written."""
        return self._left.get(id(step.scene), (step, step.scene))[1]

    def forget_deleted(self, own: Scene) -> None:
        """Drop what was done to steps that the user's lesson no longer has."""
        alive = self._alive(own)
        self._left = {key: left for key, left in self._left.items() if key in alive}
        self._declined = {key: left for key, left in self._declined.items() if key in alive}

    def unkept(self, own: Scene) -> list[tuple[Step, Scene]]:
        """The changes worth a question: any to the user's own steps, and points or components
        placed in built-in ones."""
        alive, found = self._alive(own), []
        for key, (step, scene) in self._left.items():
            differs = _has_handiwork if key in self._built_in else _has_other_work
            settled = step.scene, self._declined.get(key, step.scene)
            if key in alive and all(differs(step.but(scene=each), scene) for each in settled):
                found.append((step, scene))
        return found

    def decline(self) -> None:
        """Count the changes so far as settled."""
        self._declined = {key: scene for key, (_, scene) in self._left.items()}

    def kept_in(self, own: Scene) -> Scene:
        """`own` with its changed steps updated, and changed built-in steps added at the end."""
        places = {id(step.scene): index for index, step in enumerate(own.lesson)}
        for step, scene in self.unkept(own):
            index = places.get(id(step.scene), len(own.lesson))
            latest = own.lesson[index] if index < len(own.lesson) else step
            own = spliced(own, index, index + 1, latest.but(scene=scene.but(view=step.scene.view)))
        return own

    def _alive(self, own: Scene) -> set[int]:
        return self._built_in | {id(step.scene) for step in own.lesson}


def _has_handiwork(step: Step, scene: Scene) -> bool:
    """Whether `scene` has other points or components than the step."""
    return any(get(step.scene, path) != get(scene, path) for path in _MADE_BY_HAND)


def _has_other_work(step: Step, scene: Scene) -> bool:
    """Whether `scene` differs from the step in more than where its own animation has got to."""
    before = step.scene
    if step.play and (timeline := view_for(before.view).timeline(before)):
        before = put(before, timeline.path, get(scene, timeline.path))
    return not same_work(before, scene)
