"""Undo and redo. Not a `QUndoStack`, because undo leaves fleeting fields where they are."""

from collections import deque
from dataclasses import dataclass
from typing import Any, NamedTuple

from knngui.scene.base import get, put, same_work, travel
from knngui.scene.scene import Scene
from knngui.ui.state.document import Document

UNDO_STEPS = 200


class Work(NamedTuple):
    scene: Scene
    document: Document

    def differs_from(self, other: "Work") -> bool:
        return self.document is not other.document or not same_work(self.scene, other.scene)


@dataclass
class _Edit:
    text: str
    before: Work
    after: Work
    gestures: tuple[object, ...] = ()


class _Undone(NamedTuple):
    edit: _Edit
    left: Work
    reached: Work


class _Sweep(NamedTuple):
    """An animation that is playing. It becomes an undo step of its own when it ends."""

    text: str
    path: str
    start: Any


class History:
    """`now` is the present work."""

    def __init__(self, scene: Scene, document: Document) -> None:
        self.now = Work(scene, document)
        self._done: deque[_Edit] = deque(maxlen=UNDO_STEPS)
        self._undone: list[_Undone] = []
        self._sweep: _Sweep | None = None

    @property
    def undo_text(self) -> str | None:
        if self._sweep and self._unswept(self.now).differs_from(self.now):
            return self._sweep.text
        return self._done[-1].text if self._done else None

    @property
    def redo_text(self) -> str | None:
        return self._undone[-1].edit.text if self._undone else None

    def record(self, work: Work, text: str, *gestures: object) -> None:
        """Go on to `work`. It joins the last undo step if that had one of the same `gestures`."""
        before, self.now = self.now, work
        self._add(_Edit(text, self._unswept(before), self._unswept(work), gestures))

    def sweep(self, path: str, value: Any, text: str) -> None:
        """Show one frame of an animation."""
        before = self.now
        self._sweep = self._sweep or _Sweep(text, path, get(before.scene, path))
        self.now = before._replace(scene=put(before.scene, path, value))
        if self._undone and self.now.differs_from(before):
            self._undone.clear()

    def end_sweep(self) -> None:
        if self._sweep:
            self._add(_Edit(self._sweep.text, self._unswept(self.now), self.now))
            self._sweep = None

    def undo(self) -> None:
        self.end_sweep()
        if self._done:
            edit, left = self._done.pop(), self.now
            self._travel(edit.after, edit.before)
            self._undone.append(_Undone(edit, left, self.now))

    def redo(self) -> None:
        self.end_sweep()
        if self._undone:
            edit, left, reached = self._undone.pop()
            self._done.append(edit)
            if self.now is reached and left.scene.view == edit.after.scene.view:
                self.now = left
            else:
                self._travel(edit.before, edit.after)

    def _add(self, edit: _Edit) -> None:
        if not edit.after.differs_from(edit.before):
            return
        last = self._done[-1] if self._done and not self._undone else None
        if last and any(a is b is not None for a in edit.gestures for b in last.gestures):
            last.after, last.gestures = edit.after, edit.gestures
        else:
            self._done.append(edit)
        self._undone.clear()

    def _unswept(self, work: Work) -> Work:
        """`work` as it would be, had the animation that is playing not started."""
        if self._sweep is None:
            return work
        return work._replace(scene=put(work.scene, self._sweep.path, self._sweep.start))

    def _travel(self, start: Work, end: Work) -> None:
        # Show the view in which the step was made, or undo would seem to do nothing.
        scene = travel(self.now.scene, start.scene, end.scene).but(view=end.scene.view)
        self.now = Work(scene, end.document)
