"""Holds the scene and its history. Every change to what the app shows passes through here.

The *scene* is one frozen value with all settings and data. During a lesson, the store *visits* a
step's scene, which has a history of its own.

Each undo step has a `text`, which is its name in the menu. It may hold all changes of a *gesture*
(any object that stands for one action, such as a drag), or of a *sweep* (one run of an animation).
A change to a *fleeting* field, such as the camera, makes no undo step.
"""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from knngui.scene.base import put, same_work
from knngui.scene.new_window import for_a_new_window
from knngui.scene.scene import Scene, finished
from knngui.ui.state.document import Document
from knngui.ui.state.history import History, Work


class Store(QObject):
    """The holder of the user's own scene, and of any lesson step that is shown in front of it."""

    changed = Signal()
    leaving = Signal()
    """Sent before the scene is swapped, not edited: drags and animations must end."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        scene = for_a_new_window(Scene())
        self._own = History(scene, Document(scene))
        self._shown = self._own
        self.gesture: object = None
        """The drag or animation that made the latest change, if one did."""
        self.mid_gesture = False
        """Whether the change before had that gesture too."""
        self.may_show: Callable[[Scene], bool] = lambda scene: True
        """Asked before each edit of a visited scene. It refuses one that would spoil a question."""
        self._drag: tuple[str, object] | None = None
        """The name and the gesture of the drag that is going on, if one is."""
        self._key = object()
        """A token for the latest key press, which stays the same while that key repeats."""
        self._key_is_handled = QTimer(self, singleShot=True)
        """Active from a key's press until Qt is idle again. Edits then come from the key."""

    @property
    def scene(self) -> Scene:
        """The scene that is on screen."""
        return self._shown.now.scene

    @property
    def own(self) -> Scene:
        """The user's work, which is what gets saved. It is `scene`, except during a lesson."""
        return self._own.now.scene

    @property
    def document(self) -> Document:
        """The file that `own` belongs to."""
        return self._own.now.document

    @property
    def visiting(self) -> bool:
        """Whether a lesson step is shown in front of the user's own scene."""
        return self._shown is not self._own

    @property
    def dirty(self) -> bool:
        """Whether the user's own scene differs from what was last saved or opened."""
        saved = self.document.saved
        return saved is None or not same_work(self.own, saved)

    @property
    def undo_text(self) -> str | None:
        """The name of the step that undo would take back, or None if there is none."""
        return self._shown.undo_text

    @property
    def redo_text(self) -> str | None:
        """The name of the step that redo would make again, or None if there is none."""
        return self._shown.redo_text

    def edit(self, scene: Scene, text: str, gesture: object = None) -> None:
        """Show `scene`, as one undo step called `text`.

        Edits in a row with the same `gesture` make one step. A change to fleeting fields alone
        makes none.
        """
        if not same_work(scene, self.scene):  # More than fleeting fields has changed.
            # Bring up to date what depends on the data, such as the scales of the axes.
            scene = finished(scene)
        self._record(self._shown, scene, text, gesture)

    def drag(self, scene: Scene, text: str, gesture: object) -> None:
        """Show `scene` as one moment of a drag. The whole drag makes one undo step.

        Unlike in `edit`, what follows from the change, such as new scales, waits until `end_drag`.
        """
        self._drag = text, gesture
        self._record(self._shown, scene, text, gesture)

    def end_drag(self) -> None:
        """End the drag, if there is one, and make the changes that have waited for that."""
        if self._drag is not None:
            text, gesture = self._drag
            self._drag = None
            self._record(self._shown, finished(self.scene), text, gesture)

    def sweep(self, path: str, value: Any, text: str, gesture: object) -> None:
        """Show a frame of an animation. All frames until `end_sweep` make one undo step."""
        if self.visiting and not self.may_show(put(self.scene, path, value)):
            return
        self._shown.sweep(path, value, text)
        self._announce(gesture)

    def end_sweep(self) -> None:
        """End the animation, if one is playing, and record it as one undo step."""
        self._shown.end_sweep()

    def key_pressed(self, repeats: bool) -> None:
        """Call this before a key acts. All that it does while it is held makes one undo step.

        `repeats` is True if the key is being held down, and was not pressed anew.
        """
        if not repeats:
            self._key = object()
        # A timer of 0 ms ends as soon as Qt has handled the present events.
        self._key_is_handled.start(0)

    def edit_own(self, scene: Scene, text: str, gesture: object = None) -> None:
        """Change the user's own scene as one undo step, even while a lesson step hides it."""
        self._record(self._own, scene, text, gesture)

    def open(self, scene: Scene, document: Document, text: str) -> None:
        """Go on to another file's scene, as one undo step."""
        self.end_gestures()
        self._own.record(Work(scene, document), text)
        self._show(self._own)

    def reset(self, scene: Scene, document: Document) -> None:
        """Start afresh, with no history."""
        self.end_gestures()
        self._own = History(scene, document)
        self._show(self._own)

    def visit(self, scene: Scene) -> None:
        """Show a scene that can be played with, and leave the user's own untouched."""
        self.end_gestures()
        self._show(History(scene, self.document))

    def leave(self) -> None:
        """Go back to the user's own scene."""
        self.end_gestures()
        self._show(self._own)

    def undo(self) -> None:
        """Take back the last step of the scene that is on screen."""
        self.end_gestures()
        self._shown.undo()
        self._announce(gesture=None)

    def redo(self) -> None:
        """Make again the step that was undone last."""
        self.end_gestures()
        self._shown.redo()
        self._announce(gesture=None)

    def end_gestures(self) -> None:
        """End any drag or animation."""
        self.leaving.emit()
        self.end_drag()
        self.end_sweep()

    def _show(self, history: History) -> None:
        """Put a history's present scene on screen."""
        self._shown = history
        self._announce(gesture=None)

    def _record(self, history: History, scene: Scene, text: str, gesture: object) -> None:
        """Add a new scene to a history and announce it, unless a lesson step does not allow it."""
        if scene is history.now.scene:
            return
        if history is not self._own and not self.may_show(scene):
            return
        # An edit that a key caused has that key as a second gesture, so that its repeats join up.
        key = self._key if self._key_is_handled.isActive() else None
        history.record(history.now._replace(scene=scene), text, gesture, key)
        self._announce(gesture)

    def _announce(self, gesture: object) -> None:
        """Note which gesture made a change, and send `changed`."""
        self.mid_gesture = gesture is not None and gesture is self.gesture
        self.gesture = gesture
        self.changed.emit()
