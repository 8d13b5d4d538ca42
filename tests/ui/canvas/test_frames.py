"""Input that comes faster than frames are drawn."""

import threading

import pytest
from PySide6.QtCore import QEvent, QPointF

from knngui.scene.points import Points
from knngui.ui.panels.playground import errors
from tests.ui.user import LEFT, left_unpainted


def test_words_and_side_plots_catch_up_while_a_job_still_runs(user, qtbot, monkeypatch):
    gate = threading.Event()
    monkeypatch.setattr(errors, "errors_of", lambda *_: gate.wait(30) and None)
    stage, figures = user.window.page_widget, user.find("Figures")
    for k in (11, 12, 13):
        user.window.store.edit(user.scene.but(playground=user.scene.playground.but(k=k)), "k")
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
    assert user.scene.playground.k > 10
    qtbot.waitUntil(lambda: user.find("k").text() == str(user.scene.playground.k))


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
