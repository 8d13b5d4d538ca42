"""The Lesson menu."""

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from knngui.ui.controls.actions import Action

if TYPE_CHECKING:
    from knngui.ui.lesson.editor import Editor
    from knngui.ui.shell.window import MainWindow


def lesson_actions(window: "MainWindow") -> Iterator[Action]:
    player, menu = window.player, "&Lesson"

    @cache
    def editor() -> "Editor":
        from knngui.ui.lesson.editor import Editor  # The first picture should not wait for it.

        return Editor(window)

    def running() -> bool:
        return player.step is not None

    def has_own() -> bool:
        return bool(window.store.own.lesson)

    yield Action(menu, "Next step", player.forward, ["PgDown"])
    yield Action(menu, "Previous step", player.back, ["PgUp"], running)
    yield Action(menu, "Reset the step", player.reset, ["R"], running)
    yield Action(menu, "Present", player.toggle_presenting, ["F5"], divider=True)
    yield Action(
        menu,
        "Stop presenting, or leave the lesson",
        player.escape,
        ["Esc"],
        lambda: running() or player.presenting,
    )
    yield Action(menu, "Start the built-in lesson", lambda: player.start(True), divider=True)
    yield Action(menu, "Start your lesson", lambda: player.start(False), enabled=has_own)
    yield Action(
        menu, "Add this view to your lesson", lambda: editor().add(), ["Ctrl+L"], divider=True
    )
    yield Action(menu, "Edit your lesson…", lambda: editor().bring_up(), ["Ctrl+Shift+L"])
