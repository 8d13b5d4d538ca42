"""A slider over a table of values."""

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

    It jumps to where it is clicked. While it is dragged, it snaps to any of its `stops` that is one
    position away.
    """

    chosen = Signal(object, object)
    """The value, and a token that is the same throughout one drag, or None for a key."""

    def __init__(self, stops: Collection[float] = ()) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._spoken = SpokenSlider(self)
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

    # Without `Slot`, connecting this would alter the slider's class in Qt's eyes, and Qt would
    # no longer find its `SpokenSlider`.
    @Slot(int)
    def _changed(self, index: int) -> None:
        self._spoken.value = self._values[index]
        self.chosen.emit(self._values[index], self._drag)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._drag = object()
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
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
        self._drag = None

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._drag = self  # However many notches it turns, they are one gesture.
        super().wheelEvent(event)
        self._drag = None
