"""A slider that chooses one value from a list.

Qt's slider knows only whole positions, so each position is used as an index into the list.
"""

from collections.abc import Callable, Collection, Sequence

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QSlider, QStyle

from knngui.ui.controls.spoken_slider import SpokenSlider
from knngui.ui.state.timeline import nearest_index

_KNOB_WIDTH_PER_HEIGHT = 0.75
"""The width of the slider's knob, as a share of the slider's height."""


class TableSlider(QSlider):
    """A slider whose positions are the values of a list, which need not be evenly spaced.

    The knob jumps to where the slider is clicked. `stops` are values that should be easy to hit:
    a dragged knob jumps to any stop that is one position away.
    """

    chosen = Signal(object, object)
    """Sent with the new value, and with an object that stays the same throughout one drag, so that
    the drag can become one undo step. For a key press, that object is None."""

    def __init__(self, stops: Collection[float] = ()) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._spoken = SpokenSlider(self)
        """The object that tells screen readers the slider's value."""
        self._values: Sequence[float] = (0,)
        self._stops = stops
        self._drag: object = None
        self.valueChanged.connect(self._changed)

    def display(
        self, values: Sequence[float], value: float, written: Callable[[float], str]
    ) -> None:
        """Offer these values, and move to the one nearest to `value` without sending `chosen`.

        `written` turns a value into the text that a screen reader says.
        """
        self._values = values
        self._spoken.values = values
        self._spoken.value = value
        self._spoken.written = written
        self.blockSignals(True)
        self.setRange(0, len(values) - 1)
        self.setValue(nearest_index(values, value))
        self.blockSignals(False)

    # `Slot` declares this method to Qt in advance. Without it, `connect` would change Qt's record
    # of the slider's class, and Qt would no longer find the slider's `SpokenSlider`.
    @Slot(int)
    def _changed(self, index: int) -> None:
        """Send `chosen` with the value at the knob's new position."""
        self._spoken.value = self._values[index]
        self.chosen.emit(self._values[index], self._drag)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Begin a drag with the left button, and move the knob to the mouse."""
        if event.button() == Qt.MouseButton.LeftButton:
            self._drag = object()
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """During a drag, put the middle of the knob under the mouse."""
        if self._drag is None:
            return
        knob_width = round(_KNOB_WIDTH_PER_HEIGHT * self.height())
        along = round(event.position().x() - knob_width / 2)
        index = QStyle.sliderValueFromPosition(0, self.maximum(), along, self.width() - knob_width)
        self.setValue(self._snapped(index))

    def _snapped(self, index: int) -> int:
        """Return the position of a stop at or next to `index`, or else `index` itself."""
        for nearby in range(max(0, index - 1), min(index + 2, len(self._values))):
            if self._values[nearby] in self._stops:
                return nearby
        return index

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """End the drag."""
        self._drag = None

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Move the knob with the wheel. All turns in a row count as one drag."""
        self._drag = self  # Any object would do that is the same for every turn.
        super().wheelEvent(event)
        self._drag = None
