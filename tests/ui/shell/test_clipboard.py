"""The Edit menu's rows for the clipboard, on which a Mac's file dialogs depend."""

import pytest
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit

StandardKey = QKeySequence.StandardKey


def row(user, text):
    (action,) = [each for each in user.window.menus.menus["&Edit"].actions() if each.text() == text]
    return action


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("Cut", StandardKey.Cut),
        ("Copy", StandardKey.Copy),
        ("Paste", StandardKey.Paste),
        ("Select All", StandardKey.SelectAll),
    ],
)
def test_a_row_has_the_name_the_role_and_the_key_that_qt_looks_for_on_a_mac(user, text, key):
    action = row(user, text)
    assert action.menuRole() == QAction.MenuRole.TextHeuristicRole
    assert action.shortcut() == QKeySequence(key)
    assert action.isEnabled()


def test_the_rows_act_on_half_typed_text_and_leave_the_scene_alone(user):
    before, field = user.scene, user.find("k", QLineEdit)
    field.setFocus()
    user.keys("End", "3")
    for text in "Select All", "Cut":
        row(user, text).trigger()
    assert (field.text(), QApplication.clipboard().text()) == ("", "53")
    for text in "Paste", "Paste", "Select All", "Copy":
        row(user, text).trigger()
    assert (field.text(), QApplication.clipboard().text()) == ("5353", "5353")
    assert user.scene is before


def test_the_key_for_select_all_reaches_a_table(user):
    user.arrange(playground__table=True)
    user.find("Points table").setFocus()
    user.keys("Ctrl+A", "Del")
    assert len(user.scene.playground.points) == 0
