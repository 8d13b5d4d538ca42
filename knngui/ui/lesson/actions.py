"""The items of the Lesson menu.

A lesson is a list of *steps*, which the `Player` shows one at a time. The `Store` holds the user's
own work, `store.own`, with any lesson that they have written. An `Action` is one item of a menu:
its id, its menu, its text, the function that it runs, and its keys.
"""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog

from knngui.ui.controls.actions import Action
from knngui.ui.export.actions import Exports
from knngui.ui.lesson.outline import ALL_STEPS
from knngui.ui.lesson.player import Player
from knngui.ui.lesson.slides import SlideAdder
from knngui.ui.state.store import Store

if TYPE_CHECKING:
    from knngui.ui.lesson.editor import Editor


def lesson_actions(
    store: Store,
    player: Player,
    outline: Callable[[], None],
    editor: Callable[[], "Editor"],
    exports: Exports,
) -> Iterator[Action]:
    """Yield the actions of the Lesson menu.

    `outline` opens the list of steps. `editor` returns the lesson editor, and makes it when it is
    first wanted. The exports are imported only when they are used, to keep start-up quick.
    """
    menu = "&Lesson"  # To Qt, the "&" marks L as the menu's shortcut letter.

    def running() -> bool:
        """Tell whether a lesson step or an exercise is on screen."""
        return player.step is not None

    def export() -> None:
        """Export the lesson that is running, or else the one that would start."""
        from knngui.ui.lesson.pdf_dialog import export_lesson

        lesson, _ = player.at_hand
        export_lesson(exports, lesson)

    def make_sheet() -> None:
        """Ask for a sheet of exercises, and write it as a PDF."""
        from knngui.ui.lesson.sheets.dialog import export_sheet

        export_sheet(exports)

    def add_slides() -> None:
        """Ask for a PDF, add its pages to the user's lesson, and open the editor."""
        window = editor().window()
        chosen, _ = QFileDialog.getOpenFileName(window, "Add slides", "", "PDF documents (*.pdf)")
        if chosen and SlideAdder(window, store, player).add_file(Path(chosen)):
            editor().bring_up()

    yield Action("next_step", menu, "Next step", player.forward, ["PgDown"])
    yield Action("previous_step", menu, "Previous step", player.back, ["PgUp"], enabled=running)
    yield Action("reset_step", menu, "Reset the step", player.reset, ["R"], enabled=running)
    yield Action("outline", menu, "Outline", outline, ["O"])
    yield Action(
        "all_steps",
        menu,
        ALL_STEPS,
        player.toggle_all_steps,
        checked=lambda: player.all_steps,
    )
    yield Action("present", menu, "Present", player.toggle_presenting, ["F5"], divider=True)
    yield Action("present_here", menu, "Present from this step", player.present, ["Shift+F5"])
    yield Action(
        "leave",
        menu,
        "Stop presenting, or leave the lesson",
        player.escape,
        ["Esc"],
        enabled=lambda: running() or player.presenting,
    )
    yield Action(
        "built_in_lesson",
        menu,
        "Start the built-in lesson",
        lambda: player.start(built_in=True),
        divider=True,
    )
    yield Action(
        "own_lesson",
        menu,
        "Start your lesson",
        lambda: player.start(built_in=False),
        enabled=lambda: bool(store.own.lesson),
    )
    yield Action(
        "add_step",
        menu,
        "Add this view to your lesson",
        lambda: editor().add(),
        ["Ctrl+L"],
        divider=True,
    )
    yield Action("add_slides", menu, "Add slides from a PDF…", add_slides)
    yield Action(
        "edit_lesson", menu, "Edit your lesson…", lambda: editor().bring_up(), ["Ctrl+Shift+L"]
    )
    yield Action("export_lesson", menu, "Export the lesson as PDF…", export, divider=True)
    yield Action("exercise_sheet", menu, "Make a sheet of exercises…", make_sheet)
