"""Turns presses and drags on any plot into edits of the scene, whichever device made them."""

import math
from dataclasses import dataclass, replace

from PySide6.QtCore import QObject, QPointF, Signal

from knngui.scene.base import Box, get, put
from knngui.scene.scene import Scene
from knngui.ui.canvas.canvas import Canvas
from knngui.ui.canvas.live_page import LivePage
from knngui.ui.plot.frame import shifted, usable, zoomed
from knngui.ui.plot.gesture import Gesture, Pointer
from knngui.ui.plot.page import Plot
from knngui.ui.state.store import Store

SLIP = 3
"""Pixels by which a click may wander before it counts as a drag."""


@dataclass
class _Drag:
    canvas: Canvas
    gesture: Gesture
    start: QPointF
    view: str
    moving: bool = False


class Gestures(QObject):
    """Positions are in a canvas's logical pixels."""

    refused = Signal(str)
    dropped = Signal()

    def __init__(self, page_widget: LivePage, store: Store) -> None:
        super().__init__(page_widget)
        self._page_widget, self._store = page_widget, store
        self._drag: _Drag | None = None
        self._looked: Scene | None = None
        """The scene after a zoom or a pan that has not been drawn yet."""
        page_widget.drawn.connect(self._forget_look)
        store.jumped.connect(self.release)

    @property
    def dragging(self) -> bool:
        return self._drag is not None

    @property
    def holding(self) -> bool:
        """Whether the drag carries something that was picked up."""
        return self._drag is not None and self._drag.gesture.holds

    def pointer(self, canvas: Canvas, at: QPointF, delete: bool = False) -> Pointer:
        return Pointer(at.x(), at.y(), canvas.shown.frame, canvas.theme.scale, delete)

    def press(self, canvas: Canvas, at: QPointF, delete: bool = False, pan: bool = False) -> None:
        self._page_widget.flush()
        self.release()
        plot, pointer, scene = canvas.shown, self.pointer(canvas, at, delete), self._store.scene
        if canvas.isHidden() or not plot.frame.rect.contains(at):
            return
        try:
            if plot.on_press and not pan:
                gesture = plot.on_press(scene, pointer)
            else:
                gesture = None if delete else _panning(plot, scene, pointer)
        except ValueError as refusal:
            self.refused.emit(str(refusal))
            return
        if gesture:
            self._drag = _Drag(canvas, gesture, at, scene.view)
            self._store.edit(gesture.scene, gesture.text, self._drag)

    def move(self, canvas: Canvas, at: QPointF | None, slip: float = SLIP) -> None:
        """Hover, and go on with the drag if there is one. None leaves the canvas."""
        self._page_widget.hover = None if at is None else (canvas.shown.name, at.x(), at.y())
        self._page_widget.schedule()
        drag = self._drag
        if at is None or drag is None or drag.canvas is not canvas or drag.gesture.move is None:
            return
        if drag.view != self._store.scene.view:
            self.release()
            return
        drag.moving |= math.dist((at.x(), at.y()), (drag.start.x(), drag.start.y())) > slip
        if drag.moving:
            try:
                scene = drag.gesture.move(self._store.scene, self.pointer(canvas, at))
            except ValueError as refusal:
                self.refused.emit(str(refusal))
            else:
                self._store.edit(scene, drag.gesture.text, drag)

    def release(self) -> None:
        drag, self._drag = self._drag, None
        if drag and drag.moving:
            self.dropped.emit()

    def pin(self, canvas: Canvas, at: QPointF) -> None:
        """Pin the probe here, or free it if it is pinned here already."""
        self._page_widget.flush()
        plot, pointer, scene = canvas.shown, self.pointer(canvas, at), self._store.scene
        if (path := plot.probe) is None or not plot.frame.rect.contains(at):
            return
        pinned = get(scene, path)
        if pinned is not None and pointer.nearest([pinned]) is not None:
            self._store.edit(put(scene, path, None), "Free the probe")
            return

        def move(scene: Scene, pointer: Pointer) -> Scene:
            return put(scene, path, pointer.at)

        self._drag = _Drag(canvas, Gesture("Pin the probe", scene, move), at, scene.view)
        self._store.edit(move(scene, pointer), "Pin the probe")

    def zoom(self, factor: float, canvas: Canvas | None = None, at: QPointF | None = None) -> None:
        """Show `factor` times as much, about a position or else the middle."""
        if plot := self._steerable(canvas):
            at = at or plot.frame.rect.center()
            self._look(plot, zoomed(plot.frame.box, plot.frame.to_data(at.x(), at.y()), factor))

    def pan(self, dx: float, dy: float, canvas: Canvas | None = None) -> None:
        """Move the view by some pixels."""
        if plot := self._steerable(canvas):
            self._look(plot, shifted(plot.frame.box, *(plot.frame.pixel * (dx, dy)).tolist()))

    def fit(self) -> None:
        if (plot := self._steerable(None)) and plot.home:
            self._look(plot, usable(plot.home()))
            self._forget_look()  # This box has yet to be widened to the plot's shape.

    def _forget_look(self) -> None:
        self._looked = None

    def _steerable(self, canvas: Canvas | None) -> Plot | None:
        """The plot with a camera, as the present scene has it."""
        # A wheel may report faster than frames are drawn: its steps add up without one between.
        steered = self._looked is self._store.scene
        if not steered:
            self._page_widget.flush()
        plots = [canvas.shown] if canvas else self._page_widget.page.plots
        plot = next((plot for plot in plots if plot.camera), None)
        if plot and plot.camera and steered:
            return replace(plot, frame=replace(plot.frame, box=get(self._store.scene, plot.camera)))
        return plot

    def _look(self, plot: Plot, box: Box) -> None:
        assert plot.camera is not None
        self._store.edit(put(self._store.scene, plot.camera, box), "Move the view", self)
        self._looked = self._store.scene


def _panning(plot: Plot, scene: Scene, start: Pointer) -> Gesture | None:
    if (path := plot.camera) is None:
        return None

    def move(scene: Scene, pointer: Pointer) -> Scene:
        shift = start.frame.pixel * (start.x - pointer.x, start.y - pointer.y)
        return put(scene, path, shifted(start.frame.box, *shift.tolist()))

    return Gesture("Move the view", scene, move)
