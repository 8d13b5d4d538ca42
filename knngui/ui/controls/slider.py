"""A slider over a table of values."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QSlider, QStyle

from knngui.ui.state.timeline import nearest_index


class TableSlider(QSlider):
    """Jumps to where it is clicked, and while dragged catches on its `stops`."""

    chosen = Signal(object, object)
    """The value, and a token that is the same throughout one drag, or None for a key."""

    def __init__(self, stops: Collection[float] = ()) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._values: Sequence[float] = (0,)
        self._stops = stops
        self._drag: object = None
        self.valueChanged.connect(self._changed)

    def display(self, values: Sequence[float], value: float) -> None:
        self._values = values
        self.blockSignals(True)
        self.setRange(0, len(values) - 1)
        self.setValue(nearest_index(values, value))
        self.blockSignals(False)

    def _changed(self, index: int) -> None:
        self.chosen.emit(self._values[index], self._drag)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._drag = object()
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag is None:
            return
        knob = round(0.75 * self.height())
        along = round(event.position().x() - knob / 2)
        index = QStyle.sliderValueFromPosition(0, self.maximum(), along, self.width() - knob)
        around = range(max(0, index - 1), min(index + 2, len(self._values)))
        self.setValue(next((i for i in around if self._values[i] in self._stops), index))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._drag = None

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._drag = self  # However many notches it turns, they are one gesture.
        super().wheelEvent(event)
        self._drag = None
