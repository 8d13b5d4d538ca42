"""Keeps the steps for undo and redo.

A *scene* is one frozen value with all settings and data, and a *path* such as "playground.rule.k"
names one of its fields. *Fleeting* fields, such as the camera, make no undo step, and undo must
leave them where they are. That is why Qt's `QUndoStack` is not used.

One step may hold many changes: those of a *gesture*, which is any object that stands for one action
such as a drag, or those of a *sweep*, which is one run of an animation.
"""

from collections import deque
from dataclasses import dataclass
from typing import Any, NamedTuple

from knngui.scene.base import get, put, same_work, travel
from knngui.scene.scene import Scene
from knngui.ui.state.document import Document

UNDO_STEPS = 200
"""The most steps that can be undone."""


class Work(NamedTuple):
    """A scene, with the file that it belongs to."""

    scene: Scene
    document: Document

    def differs_from(self, other: "Work") -> bool:
        """Tell whether the two differ in their file, or in more than fleeting fields."""
        return self.document is not other.document or not same_work(self.scene, other.scene)


@dataclass
class _Edit:
    """One undo step, with its name in the menu and the gestures that may still add to it."""

    text: str
    before: Work
    after: Work
    gestures: tuple[object, ...] = ()


class _Undone(NamedTuple):
    """A step that was undone. `left` is the work just before the undo, and `reached` just after."""

    edit: _Edit
    left: Work
    reached: Work


class _Sweep(NamedTuple):
    """An animation that is playing. It becomes an undo step of its own when it ends."""

    text: str
    path: str
    start: Any
    """The value that the field at `path` had before the animation."""


class History:
    """The present work, which is `now`, and the steps that can be undone and redone from there."""

    def __init__(self, scene: Scene, document: Document) -> None:
        self.now = Work(scene, document)
        self._done: deque[_Edit] = deque(maxlen=UNDO_STEPS)
        self._undone: list[_Undone] = []
        self._sweep: _Sweep | None = None

    @property
    def undo_text(self) -> str | None:
        """The name of the step that undo would take back, or None if there is none."""
        # An animation that has changed the work would be the first thing to be undone.
        if self._sweep and self._unswept(self.now).differs_from(self.now):
            return self._sweep.text
        return self._done[-1].text if self._done else None

    @property
    def redo_text(self) -> str | None:
        """The name of the step that redo would make again, or None if there is none."""
        return self._undone[-1].edit.text if self._undone else None

    def record(self, work: Work, text: str, *gestures: object) -> None:
        """Go on to `work`. It joins the last undo step if that had one of the same `gestures`.

        `text` is the step's name in the menu. If an animation is playing, its change is kept out of
        this step, because it gets a step of its own.
        """
        before = self.now
        self.now = work
        self._add(_Edit(text, self._unswept(before), self._unswept(work), gestures))

    def sweep(self, path: str, value: Any, text: str) -> None:
        """Show one frame of an animation, in which the field at `path` has this `value`."""
        before = self.now
        if self._sweep is None:
            self._sweep = _Sweep(text, path, get(before.scene, path))
        self.now = before._replace(scene=put(before.scene, path, value))
        # As after any real change, the steps that were undone can no longer be redone.
        if self._undone and self.now.differs_from(before):
            self._undone.clear()

    def end_sweep(self) -> None:
        """End the animation, if one is playing, and record all of it as one undo step."""
        if self._sweep:
            self._add(_Edit(self._sweep.text, self._unswept(self.now), self.now))
            self._sweep = None

    def undo(self) -> None:
        """Take back the last step, if there is one."""
        self.end_sweep()
        if self._done:
            edit = self._done.pop()
            left = self.now
            self._travel(edit.after, edit.before)
            self._undone.append(_Undone(edit, left, self.now))

    def redo(self) -> None:
        """Make again the step that was undone last, if there is one."""
        self.end_sweep()
        if self._undone:
            edit, left, reached = self._undone.pop()
            self._done.append(edit)
            # If nothing has changed since the undo, go back to exactly the work before it. But that
            # work must show the view (the tab) in which the step was made, as `_travel` does.
            if self.now is reached and left.scene.view == edit.after.scene.view:
                self.now = left
            else:
                self._travel(edit.before, edit.after)

    def _add(self, edit: _Edit) -> None:
        """Add an undo step, or extend the last one. An edit that changes no work adds nothing."""
        if not edit.after.differs_from(edit.before):
            return
        if self._continues_last_step(edit):
            last = self._done[-1]
            last.after = edit.after
            last.gestures = edit.gestures
        else:
            self._done.append(edit)
        self._undone.clear()

    def _continues_last_step(self, edit: _Edit) -> bool:
        """Tell whether an edit shares a gesture with the last step, with no undo between them."""
        if not self._done or self._undone:
            return False
        for gesture in edit.gestures:
            if gesture is not None and any(gesture is other for other in self._done[-1].gestures):
                return True
        return False

    def _unswept(self, work: Work) -> Work:
        """Return `work` as it would be if the animation that is playing had not started."""
        if self._sweep is None:
            return work
        return work._replace(scene=put(work.scene, self._sweep.path, self._sweep.start))

    def _travel(self, start: Work, end: Work) -> None:
        """Change the present work as a step does, which leads from `start` to `end`.

        Fleeting fields that the step did not change, such as the camera, keep their present values.
        """
        # Show the view in which the step was made, or undo would seem to do nothing.
        scene = travel(self.now.scene, start.scene, end.scene).but(view=end.scene.view)
        self.now = Work(scene, end.document)
