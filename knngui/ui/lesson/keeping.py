"""The question that comes before a save or a close: keep what was done to lesson steps?"""

from typing import TYPE_CHECKING

from knngui.ui.controls.messages import ask, complain
from knngui.ui.theme.numbers import counted

if TYPE_CHECKING:
    from knngui.ui.shell.window import MainWindow


def settle_step_changes(window: "MainWindow") -> bool:
    """Ask about any changes to steps, and do as the user says. False means: do not go on."""
    player = window.player
    unkept = player.changes.unkept(window.store.own)
    if not unkept:
        return True
    question = f"Keep your changes to {counted(len(unkept), 'lesson step')}?"
    more = "They would become part of your own lesson, which is saved with the scene."
    keep = ask(window, question, more, "Keep", "Don’t keep", "Cancel")
    if keep is None:
        return False
    if not keep:
        player.changes.decline()
        return True
    try:
        player.keep_changes()
    except ValueError as refusal:
        complain(window, f"The changes cannot be kept: {refusal}.")
        return False
    return True
