"""Holds the scene and its history. Every change to what the app shows passes through here."""

from collections import deque
from dataclasses import dataclass, field

from PySide6.QtCore import QObject, Signal

from knngui.scene.base import same_work, travel
from knngui.scene.scene import Scene

UNDO_STEPS = 200


@dataclass
class _Edit:
    text: str
    before: Scene
    after: Scene
    gesture: object


@dataclass
class _History:
    scene: Scene
    done: deque[_Edit] = field(default_factory=lambda: deque(maxlen=UNDO_STEPS))
    undone: list[_Edit] = field(default_factory=list)


class Store(QObject):
    """The user's own scene, and the lesson step that may be on screen in front of it."""

    changed = Signal()
    jumped = Signal()
    """Sent before `changed` when the scene is swapped, not edited: drags and animations end."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._own = self._shown = _History(Scene())
        self._saved: Scene | None = self._own.scene
        self.gesture: object = None
        """The drag, slider or animation that made the latest change, if one did."""
        self.mid_gesture = False
        """While `changed` is sent: whether the change has the same gesture as the one before."""

    @property
    def scene(self) -> Scene:
        """What is on screen."""
        return self._shown.scene

    @property
    def own(self) -> Scene:
        """The user's work, which is what gets saved. It is `scene`, except during a lesson."""
        return self._own.scene

    @property
    def visiting(self) -> bool:
        return self._shown is not self._own

    @property
    def dirty(self) -> bool:
        """Whether the user's work differs from what was last saved or opened."""
        return self._saved is None or not same_work(self.own, self._saved)

    def mark_saved(self, scene: Scene | None) -> None:
        """Note what is on disk; None says that the present work is not."""
        self._saved = scene
        self.changed.emit()

    def edit(self, scene: Scene, text: str, gesture: object = None, amend: bool = False) -> None:
        """Show `scene`, as one undo step called `text`.

        Edits in a row with the same `gesture` make one step, and `amend` joins the last step
        whatever made it. A change to fleeting fields alone makes none.
        """
        self._record(self._shown, scene, text, gesture, amend)

    def edit_own(self, scene: Scene, text: str, gesture: object = None) -> None:
        """Like `edit`, for the user's own scene, even while a lesson step is in front of it."""
        self._record(self._own, scene, text, gesture, amend=False)

    def reset(self, scene: Scene) -> None:
        """Start afresh from a scene that is safe on disk, with no history."""
        self._own, self._saved = _History(scene), scene
        self._jump(self._own)

    def visit(self, scene: Scene) -> None:
        """Show a scene that can be played with, and leave the user's own untouched."""
        self._jump(_History(scene))

    def leave(self) -> None:
        """Go back to the user's own scene."""
        self._jump(self._own)

    @property
    def undo_text(self) -> str | None:
        return self._shown.done[-1].text if self._shown.done else None

    @property
    def redo_text(self) -> str | None:
        return self._shown.undone[-1].text if self._shown.undone else None

    def undo(self) -> None:
        if self._shown.done:
            step = self._shown.done.pop()
            self._shown.undone.append(step)
            self._travel(step.after, step.before)

    def redo(self) -> None:
        if self._shown.undone:
            step = self._shown.undone.pop()
            self._shown.done.append(step)
            self._travel(step.before, step.after)

    def _travel(self, start: Scene, end: Scene) -> None:
        # Show the view in which the step was made, or undo would seem to do nothing.
        self._shown.scene = travel(self.scene, start, end).but(view=end.view)
        self._jump(self._shown)

    def _jump(self, history: _History) -> None:
        self._shown, self.gesture = history, None
        self.jumped.emit()
        self.changed.emit()

    def _record(
        self, history: _History, scene: Scene, text: str, gesture: object, amend: bool
    ) -> None:
        before, history.scene = history.scene, scene
        if scene is before:
            return
        if not same_work(before, scene):
            last = history.done[-1] if history.done and not history.undone else None
            if last and (amend or (gesture is not None and last.gesture is gesture)):
                last.after = scene
            else:
                history.done.append(_Edit(text, before, scene, gesture))
            history.undone.clear()
        self.mid_gesture = gesture is not None and gesture is self.gesture
        self.gesture = gesture
        self.changed.emit()
        self.mid_gesture = False
