"""Input that comes faster than frames are drawn."""

import threading

import pytest
from PySide6.QtCore import QEvent, QObject, QPointF
from PySide6.QtWidgets import QApplication, QWidget

from knngui.scene.points import Points
from knngui.ui.jobs.pacing import Throttle
from knngui.ui.panels.common import probe
from knngui.ui.panels.playground import errors
from tests.ui.user import LEFT, MIDDLE, left_unpainted


def test_words_and_side_plots_catch_up_while_a_job_still_runs(user, qtbot, monkeypatch):
    gate = threading.Event()
    monkeypatch.setattr(errors, "errors_of", lambda *_: gate.wait(30) and None)
    stage, figures = user.window.page_widget, user.find("Figures")
    for k in (11, 12, 13):
        user.window.store.edit(user.scene.but(playground=user.scene.playground.with_rule(k=k)), "k")
        stage.flush()
    qtbot.waitUntil(lambda: "Neighbours k: 13" in figures.text() and not left_unpainted(stage))
    assert not stage.at_rest
    gate.set()


def test_turns_of_the_wheel_add_up_with_or_without_a_frame_between(user):
    before, gestures, at = user.scene, user.window.gestures, QPointF(150, 90)
    cameras = []
    for between in (user.settle, lambda: None):
        user.window.store.edit(before, "Back")
        for factor in (0.8, 0.5, 1.1):
            gestures.zoom(factor, user.canvas(), at)
            between()
        cameras.append(user.scene.playground.camera)
    assert cameras[0] == pytest.approx(cameras[1])
    assert cameras[0] != before.playground.camera


def test_the_field_follows_a_drag_of_its_slider(user, qtbot):
    slider = user.find("k slider")
    user.send(slider, QEvent.MouseButtonPress, QPointF(20, 5), LEFT, LEFT)
    for x in (30, 45, 60):
        user.send(slider, QEvent.MouseMove, QPointF(x, 5), held=LEFT)
    assert user.scene.playground.rule.k > 10
    qtbot.waitUntil(lambda: user.find("k").text() == str(user.scene.playground.rule.k))


@pytest.mark.parametrize("drawn", [False, True])
def test_the_wheel_holds_the_place_under_the_mouse_after_a_fit(user, drawn):
    gestures, canvas, at = user.window.gestures, user.canvas(), QPointF(150, 90)
    user.arrange(playground__points=Points([(0, 0), (9, 1)], [0, 1]))
    gestures.fit()
    held = user.page.plots[0].frame.to_data(150, 90)
    gestures.fit()
    if drawn:
        user.settle()
    gestures.move(canvas, at)
    for _ in range(3):
        gestures.zoom(0.8, canvas, at)
    assert user.page.plots[0].frame.to_data(150, 90) == pytest.approx(held)


def test_a_pan_asks_for_no_new_probe(user, monkeypatch):
    viewport, start, asked = user.canvas().viewport(), QPointF(300, 200), []
    probe_at = probe.probe_at
    monkeypatch.setattr(probe, "probe_at", lambda *all: asked.append(all[1]) or probe_at(*all))
    user.send(viewport, QEvent.MouseButtonPress, start, MIDDLE, MIDDLE)
    for step in range(1, 20):
        user.send(viewport, QEvent.MouseMove, start + QPointF(7, 3) * step, held=MIDDLE)
        user.settle()
    assert len(set(asked)) == 1


def has_caught_up(user):
    """Whether the picture is final, and the controls have followed it and been painted."""
    QApplication.processEvents()
    throttles = user.window.findChildren(Throttle)
    return user.window.page_widget.at_rest and not any(each.isActive() for each in throttles)


def test_a_drag_repaints_no_control_and_nothing_behind_the_page(user, qtbot):
    class Painted(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Paint:
                painted.add(watched)
            return False

    page, viewport = user.window.page_widget, user.canvas().viewport()
    painted, start = set(), user.position(user.scene.playground.points.xy[0])
    user.send(viewport, QEvent.MouseButtonPress, start, LEFT, LEFT)
    user.send(viewport, QEvent.MouseMove, start + QPointF(9, 9), held=LEFT)
    qtbot.waitUntil(lambda: has_caught_up(user))
    watcher = Painted()
    for widget in user.window.findChildren(QWidget):
        widget.installEventFilter(watcher)
    user.send(viewport, QEvent.MouseMove, start + QPointF(30, 30), held=LEFT)
    qtbot.waitUntil(lambda: viewport in painted and has_caught_up(user))
    assert all(page.isAncestorOf(widget) for widget in painted)
