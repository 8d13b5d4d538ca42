"""The pictures of lessons, of exercises, and of the panels on the Bayes error, curse and loss."""

from PySide6.QtWidgets import QPlainTextEdit

from scripts.pictures.camera import take
from tests.ui.user import User


def lesson(user: User) -> None:
    """The built-in step on variance, while presenting."""
    size = user.window.size()
    user.keys("Shift+F5", "O")
    user.press("12.1 Extra: Restless at k = 1, calm at large k")
    user.window.setFixedSize(size)  # Presenting fills the screen, whatever size that has.


def lesson_editor(user: User) -> None:
    """The lesson editor, with one step that quotes two live figures."""
    user.keys("Ctrl+Shift+L")
    user.type("k", "15")
    user.press("Add this view")
    user.type("Title", "Many neighbours")
    caption = user.find("Step caption", QPlainTextEdit)
    caption.insertPlainText("At k = {Neighbours k} the error is {Leave-one-out error}.")


def practice(user: User) -> None:
    """An exercise that has been answered, with its working."""
    user.window.practice.seed = 0  # A student gets a random seed.
    user.press("Practise")
    user.settle()
    user.press("Answer A")


def bayes_line(user: User) -> None:
    """The Bayes error of two normal densities with unequal priors."""
    user.keys("Ctrl+2")
    user.press("On a line")
    user.type("Prior", "2/3")
    user.type("Mean", "0")
    user.press("Class: Orange")
    user.type("Mean", "2")


def curse_edge(user: User) -> None:
    """The cube that holds 10 of 1,000 points in ten dimensions."""
    user.keys("Ctrl+3")
    user.type("d", "10")


def loss_split(user: User) -> None:
    """The three sets, after the validation set has chosen k and the test is uncovered."""
    user.keys("Ctrl+4")
    user.settle()
    user.press("k with least validation loss")
    user.settle()
    user.press("k is chosen: uncover the test")


if __name__ == "__main__":
    take(lesson, lesson_editor, practice, bayes_line, curse_edge, loss_split)
