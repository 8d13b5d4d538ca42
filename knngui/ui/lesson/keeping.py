"""The question that comes before a save or a close: keep what was done to lesson steps?"""

from PySide6.QtWidgets import QWidget

from knngui.ui.controls.messages import ask, complain
from knngui.ui.lesson.player import Player
from knngui.ui.theme.numbers import counted

MOST_NAMED = 4


def settle_step_changes(window: QWidget, player: Player) -> bool:
    """Ask about any changes to steps, and do as the user says. False means: do not go on."""
    if not (unkept := player.unkept):
        return True
    titles = ", ".join(f"“{change.step.title}”" for change in unkept[:MOST_NAMED])
    question = f"Keep your changes to {counted(len(unkept), 'lesson step')}?"
    more = (
        f"You have changed {titles}{' and more' * (len(unkept) > MOST_NAMED)}. What you keep "
        "becomes part of your own lesson, which is saved with the scene. Otherwise each step "
        "goes back to how it was written."
    )
    keep = ask(window, question, more, "Keep", "Don’t keep", "Cancel")
    if keep is None:
        return False
    if not keep:
        player.drop(unkept)
        return True
    try:
        player.keep(unkept)
    except ValueError as refusal:
        complain(window, f"The changes cannot be kept: {refusal}.")
        return False
    return True
