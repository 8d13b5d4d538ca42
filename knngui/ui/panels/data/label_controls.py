"""The controls that say which column is the label, and whether it is a class or a number.

The *label* is the column that k-NN predicts. When a table is opened, the app guesses it, and the
*candidates* are other columns that might be meant. A *place* is a column's index.
"""

from functools import lru_cache

from knngui.scene.scene import Scene
from knngui.table.errors import one_line
from knngui.table.table import Table
from knngui.ui.controls import Button, Choice, Note, Option, Row
from knngui.ui.controls.base import part_binding
from knngui.ui.panels.data.role_edits import may_be_a_number, with_label, with_task

_LONGEST = 16
"""How many letters of a column's name fit on a button."""
_THE_LABEL = part_binding("data", lambda settings: settings.roles_in_use.label, with_label)


@lru_cache(maxsize=1)
def _every_column(table: Table) -> list[Option]:
    """Return an option for each column. This is cached, as a table may have very many."""
    return [Option(place, one_line(title)) for place, title in enumerate(table.titles)]


def _candidates(scene: Scene) -> list[Option]:
    """Return an option for each other column that could be the label, with a short name."""
    options = []
    for place in scene.data.roles_in_use.candidates:
        title = one_line(scene.data.table.titles[place])
        short = title if len(title) <= _LONGEST else f"{title[: _LONGEST - 1]}…"
        options.append(Option(place, short, f"Take {title} as the label"))
    return options


def _tasks(scene: Scene) -> list[Option]:
    """Return what the label can be taken for: a class, and a number if it has numbers."""
    # An option's value tells whether the task is regression, which is predicting a number.
    options = [Option(False, "A class"), Option(True, "A number")]
    return options if may_be_a_number(scene.data) else options[:1]


def _about_the_guess(scene: Scene) -> str:
    """Return the note that says that the app has guessed the label."""
    others = " It could also be:" if scene.data.roles_in_use.candidates else ""
    return f"The label is a guess.{others}"


def _confirmed(scene: Scene) -> Scene:
    """Return the scene in which the guessed label counts as the user's choice."""
    return scene.but(data=with_label(scene.data, scene.data.roles_in_use.label))


LABEL = (
    Choice(
        "label",
        "Label",
        _THE_LABEL,
        lambda scene: _every_column(scene.data.table),
        tip="The column that k-NN is to predict",
    ),
    Choice(
        "task",
        "Predict",
        part_binding("data", lambda settings: settings.roles_in_use.regression, with_task),
        _tasks,
        tip="The neighbours vote on a class, and average a number",
    ),
    Row(
        "guess",
        (
            Note("guess_note", _about_the_guess, lines=1),
            Choice("candidates", "Other label", _THE_LABEL, _candidates, columns=2),
            Button("confirm_label", "The guess is right", _confirmed, tip="Keep this label"),
        ),
        stacked=True,
        visible=lambda scene: scene.data.roles_in_use.guessed,
    ),
)
