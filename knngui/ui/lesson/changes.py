"""What the user has done to lesson steps, which is not part of any lesson until it is kept."""

from knngui.scene.base import get, put, same_work
from knngui.scene.lesson import spliced
from knngui.scene.scene import Scene, Step
from knngui.ui.views import view_for

_MADE_BY_HAND = ("playground.points", "loss.regression.points", "bayes.components")


class Changes:
    """The scene that each visited step was left with."""

    def __init__(self) -> None:
        self._left: dict[int, tuple[Step, Scene]] = {}
        self._declined: dict[int, Scene] = {}

    def note(self, step: Step, scene: Scene) -> None:
        self._left[id(step.scene)] = step, scene

    def scene_of(self, step: Step) -> Scene:
        return self._left.get(id(step.scene), (step, step.scene))[1]

    def forget_all_but(self, steps: tuple[Step, ...]) -> None:
        """Drop what was done to steps that no longer exist."""
        alive = {id(step.scene) for step in steps}
        self._left = {key: left for key, left in self._left.items() if key in alive}
        self._declined = {key: left for key, left in self._declined.items() if key in alive}

    def unkept(self, own: Scene) -> list[tuple[Step, Scene]]:
        """The changes worth a question: any to the user's own steps, and points or components
        placed in built-in ones. Where an animation has got to is no change."""
        mine, found = {id(step.scene) for step in own.lesson}, []
        for key, (step, scene) in self._left.items():
            before = self._declined.get(key, step.scene)
            if key not in mine:
                changed = any(get(before, path) != get(scene, path) for path in _MADE_BY_HAND)
            elif step.play and (timeline := view_for(before.view).timeline(before)):
                changed = not same_work(
                    put(before, timeline.path, get(scene, timeline.path)), scene
                )
            else:
                changed = not same_work(before, scene)
            if changed:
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
