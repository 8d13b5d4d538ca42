"""The pictures of the playground, of Real data, and of opening and saving files."""

from pathlib import Path

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QLabel, QMenu, QWidget

import knngui
from scripts.pictures.camera import take
from tests.model.data.strokes import PLAIN
from tests.ui.documents.dialogs import answering
from tests.ui.panels.student import EXERCISE, write
from tests.ui.user import User

PENGUINS = Path(knngui.__file__).parent / "scene" / "table_files" / "penguins.csv"


def window(user: User) -> None:
    """An exercise with ten points, a query and the table of distances."""
    user.press("Type your own")
    write(user, *EXERCISE)
    user.type("k", "3")
    user.type("Query", "3, 2")


def digits(user: User) -> None:
    """A drawn 7 and its nearest neighbours."""
    user.keys("Ctrl+5")
    user.settle()
    for stroke in PLAIN["7 plain"]:
        user.drag(*(260 * np.array(stroke) + 70))


def data_columns(user: User) -> None:
    """The columns of a table that has just been opened in Real data."""
    user.keys("Ctrl+5")
    user.window.open(PENGUINS)
    user.settle()


def data_errors(user: User) -> None:
    """The errors of that table, with test rows held out and the columns standardised."""
    data_columns(user)
    user.press("The guess is right")
    user.choose("Test rows", "Hold out a share")
    user.settle()
    user.press("Scaling: Standardised")
    user.press("Errors")
    user.settle()
    user.settle()
    user.press("k is chosen: uncover the test")


def choose_columns(user: User) -> None:
    """The dialog that asks which columns of a table the playground takes."""

    def keep_and_cancel(dialog: User) -> None:
        _keep_in_picture(user, dialog.window)
        dialog.window.close()

    with answering(user.window, keep_and_cancel):
        user.window.documents.open_asking(PENGUINS)


def file_menu(user: User) -> None:
    """The File menu, open over the first screen."""
    menu = next(menu for menu in user.window.findChildren(QMenu) if menu.title() == "&File")
    menu.popup(user.window.mapToGlobal(QPoint(0, 0)))
    _keep_in_picture(user, menu, QPoint(2, 21))
    menu.close()


def _keep_in_picture(user: User, popup: QWidget, corner: QPoint | None = None) -> None:
    """Lay an image of a menu or a dialog over the window, whose screenshot would leave it out."""
    image = QLabel(user.window)
    image.setStyleSheet("border: 1px solid grey")
    image.setPixmap(popup.grab())
    image.adjustSize()
    image.move(corner or user.window.rect().center() - image.rect().center())
    image.show()


if __name__ == "__main__":
    take(window, digits, data_columns, data_errors, choose_columns, file_menu)
