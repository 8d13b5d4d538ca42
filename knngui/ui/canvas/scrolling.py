"""Tells two fingers on a trackpad, which pan, from a mouse's wheel, which zooms."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QGuiApplication, QInputDevice, QWheelEvent

NOTCH, FINEST_WHEEL = 120, 15
"""The angle, in Qt's units, of an ordinary wheel's step and of a high-resolution one's."""
PIXELS_A_NOTCH = 60
PAUSE = 300
"""Milliseconds without an event that end a scroll."""


class Scrolling:
    """Qt reports both as wheel events, and each platform marks them in its own way.

    macOS and Wayland give a trackpad's events a phase, but may call a mouse a touchpad. X11 gives
    no phase, but names the device. Windows and XWayland do neither: there, fingers are known by
    angles that no wheel makes, and a pinch on Windows is Ctrl with the wheel.
    """

    def __init__(self) -> None:
        self._fingers_until = -1

    def pixels(self, event: QWheelEvent) -> QPointF | None:
        """How far the event drags the picture, or None if it zooms."""
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            return None
        if event.phase() != Qt.ScrollPhase.NoScrollPhase:
            return QPointF(event.pixelDelta())
        angle = event.angleDelta()
        if QGuiApplication.platformName() in ("windows", "xcb") and (
            event.deviceType() == QInputDevice.DeviceType.TouchPad
            or angle.x() % FINEST_WHEEL
            or angle.y() % FINEST_WHEEL
            or event.timestamp() <= self._fingers_until
        ):
            self._fingers_until = event.timestamp() + PAUSE
        elif not angle.x():
            return None
        return QPointF(angle) * (PIXELS_A_NOTCH / NOTCH)
