"""Turns presses and drags on any plot into edits of the scene, whichever device made them.

The *scene* is one frozen value with all data and settings, and the *store* keeps it, with the undo
history. A *gesture* is one action of the user, such as a whole drag, and makes one undo step.

A *view* is one tab of the app, and shows each of its plots on a *canvas*. A plot's *frame* is the
rectangle between its axes. Its *camera* is the box of data that can be seen there, and its *home*
is the box that the command Fit shows. `plot.camera` is the path to the camera in the scene, or None
if the plot cannot be zoomed or panned.
"""

import math
from dataclasses import dataclass

from PySide6.QtCore import QObject, QPointF, Signal

from knngui.scene.base import get, put
from knngui.scene.scene import Scene
from knngui.ui.canvas.canvas import Canvas
from knngui.ui.canvas.live_page import LivePage
from knngui.ui.plot.frame import usable
from knngui.ui.plot.gesture import Gesture, Pointer
from knngui.ui.state.store import Store

DRAG_DISTANCE = 3
"""Pixels by which a click may wander before it counts as a drag."""
MOVE_THE_VIEW = "Move the view"
WIDEST = 1e6
"""How far one can zoom out, as a multiple of the home's size. Much farther out, all distances agree
up to rounding, so the picture of k-NN's answers is slow to draw and shows only ties."""


@dataclass
class _Drag:
    """A gesture from its press until its release."""

    canvas: Canvas
    gesture: Gesture
    start: QPointF
    view: str
    """The key of the view in which the drag began."""
    moving: bool = False
    """Whether the pointer has gone far enough for this to be a drag, and not a click."""


class Gestures(QObject):
    """The actions that the mouse and the keys share: press, move, release, pin, zoom and pan.

    Positions are in pixels from a canvas's top left corner, as Qt's mouse events give them.
    """

    refused = Signal(str)
    """Sent with the reason when the view refuses a press or a move."""
    dropped = Signal()
    """Sent at the end of a drag, but not at the end of a click."""

    def __init__(self, page_widget: LivePage, store: Store) -> None:
        super().__init__(page_widget)
        self._page_widget = page_widget
        self._store = store
        self._drag: _Drag | None = None
        self._followed: Scene | None = None
        """The scene after the last zoom or pan."""
        # A drag must end before another scene takes the place of this one, as in an undo.
        store.leaving.connect(self.release)

    @property
    def dragging(self) -> bool:
        """Whether a gesture has begun, and has not been released yet."""
        return self._drag is not None

    @property
    def holding(self) -> bool:
        """Whether the drag carries something that was picked up."""
        return self._drag is not None and self._drag.gesture.holds

    @property
    def moved_the_view(self) -> bool:
        """Whether the latest change was a zoom or a pan, after which no control needs an update."""
        return self._followed is self._store.scene

    def pointer(self, canvas: Canvas, at: QPointF, delete: bool = False) -> Pointer:
        """Return the `Pointer` that tells a view about this position on a canvas."""
        return Pointer(at.x(), at.y(), canvas.shown.frame, canvas.theme.scale, delete)

    def press(self, canvas: Canvas, at: QPointF, delete: bool = False, pan: bool = False) -> None:
        """Begin the gesture that the plot has for a press here.

        A pan begins instead if `pan` is set, or if the plot does not answer presses. `delete` asks
        the plot to remove what is at this place.
        """
        self._page_widget.flush()  # Redraw first, so that the press acts on the newest plot.
        self.release()
        plot = canvas.shown
        scene = self._store.scene
        if canvas.isHidden() or not plot.frame.rect.contains(at):
            return
        try:
            if plot.on_press and not pan:
                gesture = plot.on_press(scene, self.pointer(canvas, at, delete))
            elif plot.camera and not delete:
                gesture = self._panning(canvas, at)
            else:
                gesture = None
        except ValueError as refusal:
            self.refused.emit(str(refusal))
            return
        if gesture:
            self._drag = _Drag(canvas, gesture, at, scene.view)
            self._store.drag(gesture.scene, gesture.text, self._drag)

    def move(self, canvas: Canvas, at: QPointF | None, least: float = DRAG_DISTANCE) -> None:
        """Move the cursor to `at`, or off the canvas if that is None, and go on with any drag.

        A drag starts to move once the cursor is more than `least` pixels from the press.
        """
        self._page_widget.hover = None if at is None else (canvas.shown.name, at.x(), at.y())
        self._page_widget.schedule()
        drag = self._drag
        if at is None or drag is None or drag.canvas is not canvas or drag.gesture.move is None:
            return
        if drag.view != self._store.scene.view:  # Another tab was opened during the drag.
            self.release()
            return
        if math.dist((at.x(), at.y()), (drag.start.x(), drag.start.y())) > least:
            drag.moving = True
        if drag.moving:
            try:
                scene = drag.gesture.move(self._store.scene, self.pointer(canvas, at))
            except ValueError as refusal:
                self.refused.emit(str(refusal))
            else:
                self._store.drag(scene, drag.gesture.text, drag)

    def release(self) -> None:
        """End the gesture, if there is one. A gesture that never moved counts as a click."""
        drag = self._drag
        self._drag = None
        self._store.end_drag()
        if drag and drag.moving:
            self.dropped.emit()
        elif drag and drag.gesture.click:
            self._store.edit(drag.gesture.click(self._store.scene), drag.gesture.text)

    def pin(self, canvas: Canvas, at: QPointF) -> None:
        """Pin the probe here, or free it if it is pinned here already.

        The probe is the point that k-NN is asked about. Unless it is pinned, it follows the cursor.
        """
        self._page_widget.flush()
        plot = canvas.shown
        pointer = self.pointer(canvas, at)
        scene = self._store.scene
        path = plot.probe  # Where the scene keeps the pinned place. None if the plot has no probe.
        if path is None or not plot.frame.rect.contains(at):
            return
        pinned = get(scene, path)
        is_on_the_pin = pinned is not None and pointer.nearest([pinned]) is not None
        if is_on_the_pin:
            self._store.edit(put(scene, path, None), "Free the probe")
            return

        def move(scene: Scene, pointer: Pointer) -> Scene:
            """Put the probe at the allowed place that is nearest to the pointer."""
            return put(scene, path, plot.snap(pointer.at))

        # A drag begins too, so that the probe follows the pointer until the release.
        self._drag = _Drag(canvas, Gesture("Pin the probe", scene, move), at, scene.view)
        self._store.edit(move(scene, pointer), "Pin the probe")

    def zoom(self, factor: float, canvas: Canvas | None = None, at: QPointF | None = None) -> None:
        """Zoom out by `factor`, or in if it is below 1.

        The position `at` stays where it is. Without `at`, the middle of the plot does.
        """
        canvas = self._with_camera(canvas)
        if canvas is None:
            return
        before = canvas.box
        centre = None if at is None else canvas.view_box.mapSceneToView(at)
        canvas.view_box.scaleBy((factor, factor), centre)
        # `usable` changes a box only if it is too small or too large to compute with.
        went_too_far = usable(canvas.box) != canvas.box or (factor > 1 and _is_far_out(canvas))
        if went_too_far:
            canvas.box = before
        # With `self` as their gesture, zooms and pans in a row count as one action.
        self._store.edit(self._following(canvas), MOVE_THE_VIEW, gesture=self)

    def pan(self, pixels: QPointF, canvas: Canvas | None = None) -> None:
        """Drag the picture by some pixels."""
        if canvas := self._with_camera(canvas):
            self._store.edit(self._panned(canvas, pixels), MOVE_THE_VIEW, gesture=self)

    def fit(self) -> None:
        """Bring the first plot that has a camera back to its home."""
        canvas = self._with_camera(canvas=None)
        if canvas is None:
            return
        plot = canvas.shown
        if plot.home and plot.camera:
            scene = put(self._store.scene, plot.camera, usable(plot.home()))
            self._store.edit(scene, MOVE_THE_VIEW, gesture=self)

    def _with_camera(self, canvas: Canvas | None) -> Canvas | None:
        """Return the canvas to zoom or pan, brought up to date, or None if it has no camera.

        If no `canvas` is given, the first that has a camera is taken.
        """
        # Zooms and pans may come faster than the page can be drawn. They add up in the canvas's
        # view box, which holds the visible range, so a redraw is needed only after other changes.
        if self._followed is not self._store.scene:
            self._page_widget.flush()
        canvases = [canvas] if canvas else self._page_widget.canvases
        return next((candidate for candidate in canvases if candidate.shown.camera), None)

    def _following(self, canvas: Canvas) -> Scene:
        """Return the scene with its camera moved to what the canvas's view box shows."""
        assert canvas.shown.camera is not None
        self._followed = put(self._store.scene, canvas.shown.camera, usable(canvas.box))
        return self._followed

    def _panned(self, canvas: Canvas, pixels: QPointF) -> Scene:
        """Drag the canvas's picture by some pixels, and return the scene that shows that."""
        box = canvas.box
        frame = canvas.shown.frame
        # The box moves against the drag, so `x_per_pixel` is negative. But y runs down on the
        # screen and up in the data, so `y_per_pixel` is positive.
        x_per_pixel = (box.left - box.right) / frame.width
        y_per_pixel = (box.top - box.bottom) / frame.height
        canvas.view_box.translateBy((pixels.x() * x_per_pixel, pixels.y() * y_per_pixel))
        return self._following(canvas)

    def _panning(self, canvas: Canvas, last: QPointF) -> Gesture:
        """Make the gesture that pans. `last` follows the pointer, from the press onwards."""

        def move(_: Scene, pointer: Pointer) -> Scene:
            """Pan by as much as the pointer has moved since the last call."""
            nonlocal last
            before = last
            last = QPointF(pointer.x, pointer.y)
            return self._panned(canvas, last - before)

        return Gesture(MOVE_THE_VIEW, self._store.scene, move)


def _is_far_out(canvas: Canvas) -> bool:
    """Tell whether the visible box is over `WIDEST` times as wide and as high as the home."""
    if canvas.shown.home is None:
        return False
    view = canvas.box
    home = usable(canvas.shown.home())
    across = (view.right - view.left) / (home.right - home.left)
    up = (view.top - view.bottom) / (home.top - home.bottom)
    return min(across, up) > WIDEST
