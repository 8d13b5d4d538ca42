"""Asks, before a save or a close, whether to keep the user's changes to lesson steps.

A step is one screen of a lesson, and the user can change its picture, for example by moving a
point. Such a change is *unkept* until it is made part of the user's own lesson, or is dropped. The
*built-in* lesson comes with the app, and cannot be changed itself.
"""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from knngui.ui.controls.messages import ask, complain
from knngui.ui.lesson.changes import Change
from knngui.ui.lesson.player import Player
from knngui.ui.theme.numbers import counted

MOST_NAMED = 4
"""A question names at most this many steps, and then says "and more"."""


def settle_step_changes(window: QWidget, player: Player) -> bool:
    """Ask about any unkept changes to steps, and keep or drop them as the user says.

    Returns False if the save or the close must not go on.
    """
    own = [change for change in player.unkept if not change.built_in]
    built_in = [change for change in player.unkept if change.built_in]
    to_keep: list[Change] = []
    to_drop: list[Change] = []
    # Both questions come before any change, so that Cancel in the second leaves all as it was.
    questions = [(own, _ask_about_own), (built_in, _ask_about_built_in)]
    for changes, ask_about in questions:
        if changes:
            keep = ask_about(window, changes)
            if keep is None:
                return False
            if keep:
                to_keep.extend(changes)
            else:
                to_drop.extend(changes)
    if to_keep:
        try:
            player.keep(to_keep)
        except ValueError as refusal:
            complain(window, f"The changes cannot be kept: {refusal}.")
            return False
    if to_drop:
        player.drop(to_drop)
    return True


def _ask_about_own(window: QWidget, changes: Sequence[Change]) -> bool | None:
    """Ask whether to keep changes to the user's own steps. None means Cancel."""
    question = f"Keep your changes to {counted(len(changes), 'lesson step')}?"
    more = (
        f"You have changed {_titles(changes)}. What you keep becomes part of your own lesson, "
        "which is saved with the scene. Otherwise each step goes back to how it was written."
    )
    return ask(window, question, more, yes="Keep", no="Don’t keep", later="Cancel")


def _ask_about_built_in(window: QWidget, changes: Sequence[Change]) -> bool | None:
    """Ask whether to add changed built-in steps to the user's lesson. None means Cancel.

    Neither answer is the default: one lengthens the user's lesson, and the other loses work.
    """
    question = f"Add {counted(len(changes), 'built-in step')} to your own lesson?"
    more = (
        f"You have changed {_titles(changes)} in the built-in lesson. A changed step can only be "
        "saved as a new step at the end of your own lesson. Otherwise it goes back to how it "
        "was written."
    )
    return ask(window, question, more, "Add to my lesson", "Don’t keep", "Cancel", suggest=False)


def _titles(changes: Sequence[Change]) -> str:
    """Return the titles of the first few changed steps, as a list in words."""
    titles = ", ".join(f"“{change.step.title}”" for change in changes[:MOST_NAMED])
    return f"{titles} and more" if len(changes) > MOST_NAMED else titles
