"""Scrolls and pinches, as each of Qt's platforms reports them."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import (
    QGuiApplication,
    QInputDevice,
    QNativeGestureEvent,
    QPointingDevice,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication

from knngui.scene.base import Box
from knngui.scene.points import Points
from tests.ui.user import MIDDLE

AT = QPointF(200, 120)
MOUSE, TOUCHPAD = QInputDevice.DeviceType.Mouse, QInputDevice.DeviceType.TouchPad


def device(kind):
    generic, can = QPointingDevice.PointerType.Generic, QInputDevice.Capability.Position
    return QPointingDevice("device", 1, kind, generic, can, 1, 3)


def scroll(user, angle, pixels=(0, 0), phase=Qt.NoScrollPhase, kind=MOUSE, key=None, time=1000):
    deltas, source = (QPoint(*pixels), QPoint(*angle)), device(kind)
    rest = key or Qt.NoModifier, phase, False, Qt.MouseEventNotSynthesized, source
    event = QWheelEvent(AT, AT, *deltas, Qt.NoButton, *rest)
    event.setTimestamp(time)
    QApplication.sendEvent(user.canvas().viewport(), event)


def effect(user, act):
    """By how many pixels the place under the mouse moved, and how much larger all became."""
    before = user.page.plots[0].frame
    act()
    after = user.page.plots[0].frame
    moved = after.to_pixels(before.to_data(*AT.toTuple()))[0] - AT.toTuple()
    return pytest.approx([*moved, before.pixel[0] / after.pixel[0]], abs=1e-3)


@pytest.mark.parametrize(
    ("platform", "event", "expected"),
    [
        ("cocoa", {"angle": (14, -8), "pixels": (7, -4), "phase": Qt.ScrollUpdate}, [7, -4, 1]),
        ("cocoa", {"angle": (0, 18), "pixels": (0, 9), "phase": Qt.ScrollMomentum}, [0, 9, 1]),
        ("cocoa", {"angle": (0, 120), "pixels": (0, 2)}, [0, 0, 1.2]),
        ("wayland", {"angle": (0, -58), "pixels": (0, -4), "phase": Qt.ScrollUpdate}, [0, -4, 1]),
        ("wayland", {"angle": (0, 120), "kind": TOUCHPAD}, [0, 0, 1.2]),
        ("xcb", {"angle": (0, 30), "pixels": (0, 30), "kind": TOUCHPAD}, [0, 15, 1]),
        ("xcb", {"angle": (0, 120), "pixels": (0, 120)}, [0, 0, 1.2]),
        ("windows", {"angle": (0, -22)}, [0, -11, 1]),
        ("windows", {"angle": (120, 0)}, [60, 0, 1]),
        ("windows", {"angle": (0, 30)}, [0, 0, 1.2**0.25]),
        ("windows", {"angle": (0, -12), "key": Qt.ControlModifier}, [0, 0, 1.2**-0.1]),
    ],
)
def test_fingers_pan_and_a_wheel_zooms(user, monkeypatch, platform, event, expected):
    monkeypatch.setattr(QGuiApplication, "platformName", lambda: platform)
    assert effect(user, lambda: scroll(user, **event)) == expected


def test_fingers_that_happen_on_a_wheel_s_angle_still_pan(user, monkeypatch):
    monkeypatch.setattr(QGuiApplication, "platformName", lambda: "windows")
    scroll(user, (0, 22), time=1000)
    assert effect(user, lambda: scroll(user, (0, 120), time=1010)) == [0, 60, 1]
    assert effect(user, lambda: scroll(user, (0, 120), time=2000)) == [0, 0, 1.2]


def test_a_pinch_zooms_about_the_fingers_and_follows_them(user):
    def gesture(kind, value=0.0, delta=(0, 0)):
        viewport, source = user.canvas().viewport(), device(TOUCHPAD)
        in_window, on_screen = viewport.mapTo(user.window, AT), viewport.mapToGlobal(AT)
        places = in_window, in_window, on_screen
        event = QNativeGestureEvent(kind, source, 2, *places, value, QPointF(*delta))
        QApplication.sendEvent(user.window.windowHandle(), event)

    def pinch():
        gesture(Qt.BeginNativeGesture)
        gesture(Qt.ZoomNativeGesture, 0.25)
        gesture(Qt.RotateNativeGesture, 30)
        gesture(Qt.ZoomNativeGesture, 0.2)
        gesture(Qt.PanNativeGesture, delta=(5, -3))
        gesture(Qt.EndNativeGesture)

    assert effect(user, pinch) == [5, -3, 1.5]


@pytest.mark.parametrize("how", [{"modifier": Qt.ControlModifier}, {"button": MIDDLE}])
def test_a_drag_with_ctrl_or_the_middle_button_pans_and_adds_no_point(user, how):
    frame, points = user.page.plots[0].frame, user.scene.playground.points
    places = [frame.to_data(*at) for at in ((200, 120), (210, 150), (240, 100))]
    assert effect(user, lambda: user.drag(*places, **how)) == [40, -20, 1]
    assert user.scene.playground.points is points


@pytest.mark.parametrize(("centre", "half"), [(1.7e9, 1), (0, 1e-60), (-3e90, 1e90)])
def test_the_wheel_holds_its_place_at_any_scale(user, centre, half):
    # From far away all distances tie, and to break ties among many points is slow.
    user.arrange(playground__points=Points([(0, 0), (1, 0)], [0, 1]), playground__rule__k=1)
    user.arrange(playground__camera=Box(*(centre + half * np.array([-1, 1, -1, 1])).tolist()))
    assert effect(user, lambda: scroll(user, (0, 120))) == [0, 0, 1.2]


def test_zooming_out_stops_long_before_all_distances_tie(user):
    before = user.page.plots[0].frame.pixel[0]
    for _ in range(30):
        scroll(user, (0, -2400))
    assert 1e4 < user.page.plots[0].frame.pixel[0] / before < 1e7


@pytest.mark.parametrize("turn", [2400, -2400])
def test_zooming_stops_at_its_limits_and_comes_back(user, turn):
    for _ in range(80):
        scroll(user, (0, turn))
    assert effect(user, lambda: scroll(user, (0, turn))) == [0, 0, 1]
    before = user.page.plots[0].frame.pixel[0]
    scroll(user, (0, -turn // 20))
    assert user.page.plots[0].frame.pixel[0] / before == pytest.approx(1.2 ** (turn / 2400), 0.01)
    assert user.pixels().std() > 0
