"""What a student does with a table of points, and reads from it."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTableView

EXERCISE = [
    *(f"{x}, {y}, A" for x, y in [(1, 1), (2, 1), (1, 3), (2, 4), (4, 4)]),
    *(f"{x}, {y}, B" for x, y in [(4, 1), (5, 2), (5, 4), (3, 3), (6, 1)]),
]


def write(user, *texts, then="Return"):
    """Type each text wherever the focus is, key by key."""
    for text in texts:
        for letter in text:
            QTest.keyClicks(QApplication.focusWidget(), letter)
        user.keys(then)
        QApplication.processEvents()


def table(user):
    user.settle()
    (view,) = [view for view in user.window.findChildren(QTableView) if view.isVisible()]
    return view


def rows(user, most=20):
    """The table's first rows, as text."""
    model = table(user).model()
    count = min(most, model.rowCount() - 1)
    return [[model.index(r, c).data() for c in range(model.columnCount())] for r in range(count)]


def votes(user):
    """Each voter's vote, by its number."""
    return {int(row[0]): row[-1] for row in rows(user) if row[-1]}


def click_cell(user, row, column, modifier=Qt.NoModifier):
    view = table(user)
    index = view.model().index(row, column)
    view.scrollTo(index)
    view.setFocus()
    QTest.mouseClick(view.viewport(), Qt.LeftButton, modifier, view.visualRect(index).center())


def copied(user, form):
    user.settle()
    user.press(f"Copy the working as {form}")
    return QApplication.clipboard().text()
