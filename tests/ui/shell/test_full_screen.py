"""Presenting fills the screen, and the window comes back as it was."""

import pytest
from PySide6.QtCore import Qt


def test_leaving_the_full_screen_through_the_system_ends_presenting(user, qtbot):
    user.keys("F5", "PgDown")
    step = user.window.player.step
    user.window.windowHandle().setWindowStates(Qt.WindowNoState)
    qtbot.waitUntil(user.window.menuBar().isVisible)
    assert not user.page.theme.bold
    assert user.window.player.step is step
    user.keys("F5")
    qtbot.waitUntil(user.window.isFullScreen)


def test_a_quick_stop_waits_for_the_systems_answer_to_the_start(user, qtbot):
    size = user.window.size()
    user.window.player.toggle_presenting()
    user.window.player.toggle_presenting()
    assert user.window.isFullScreen()
    qtbot.waitUntil(lambda: not user.window.isFullScreen() and user.window.size() == size)


@pytest.mark.parametrize("state", [Qt.WindowMaximized, Qt.WindowFullScreen])
def test_presenting_adds_to_the_state_that_the_window_has(user, qtbot, state):
    user.window.setWindowState(state)
    user.keys("F5")
    assert user.window.windowState() == state | Qt.WindowFullScreen
    user.keys("Esc")
    qtbot.waitUntil(lambda: user.window.windowState() == state)
