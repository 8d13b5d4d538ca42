"""Tells two fingers on a trackpad, which pan, from a mouse's wheel, which zooms."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QGuiApplication, QInputDevice, QWheelEvent

NOTCH = 120
"""The angle of one step of an ordinary wheel, in Qt's units."""
FINEST_WHEEL = 15
"""The angle of one step of a high-resolution wheel."""
PIXELS_A_NOTCH = 60
"""How far the picture pans for the angle of one notch."""
PAUSE = 300
"""A scroll with fingers has ended when no event has come for this many milliseconds."""


class Scrolling:
    """A reader of wheel events, which tells whether they come from a wheel or from fingers.

    Qt reports both as wheel events, and each system marks them in its own way. Wayland, X11 and
    XWayland are the systems that show windows on Linux.

    - macOS and Wayland give a trackpad's events a *phase*, which says whether the scroll begins,
      goes on or ends. They may call a mouse a touchpad, so the device's type is of no use there.
    - X11 gives no phase, but names the device.
    - Windows and XWayland do neither. There, fingers are known by angles that no wheel makes.
      Windows reports a pinch as Ctrl with the wheel.
    """

    def __init__(self) -> None:
        self._fingers_until = -1
        """Until this time stamp, events count as part of a scroll with fingers."""

    def pixels(self, event: QWheelEvent) -> QPointF | None:
        """Return by how many pixels the event drags the picture, or None if it zooms."""
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            return None
        if event.phase() != Qt.ScrollPhase.NoScrollPhase:
            return QPointF(event.pixelDelta())
        angle = event.angleDelta()
        if self._seems_to_be_fingers(event):
            self._fingers_until = event.timestamp() + PAUSE
        elif angle.x() == 0:  # A wheel zooms, unless it is turned sideways.
            return None
        return QPointF(angle) * (PIXELS_A_NOTCH / NOTCH)

    def _seems_to_be_fingers(self, event: QWheelEvent) -> bool:
        """Tell whether an event with no phase comes from a trackpad, on Windows or X11."""
        if QGuiApplication.platformName() not in ("windows", "xcb"):  # "xcb" is X11 or XWayland.
            return False
        angle = event.angleDelta()
        return (
            event.deviceType() == QInputDevice.DeviceType.TouchPad
            or angle.x() % FINEST_WHEEL != 0
            or angle.y() % FINEST_WHEEL != 0
            # In the middle of a scroll, fingers may make a wheel's angle by chance.
            or event.timestamp() <= self._fingers_until
        )
