import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from knngui.scene.built_in import LESSON
from knngui.scene.glossary import TERMS, step_showing, terms_matching
from tests.ui.user import User


def words_of(step):
    return f"{step.text}\n{step.scene.slides.text}".lower()


def bold_in(step):
    return set(re.findall(r"\*\*(.+?)\*\*", words_of(step)))


def open_glossary(user):
    (menu,) = [each for each in user.window.findChildren(QMenu) if each.title() == "&Help"]
    (action,) = [each for each in menu.actions() if each.text() == "Glossary"]
    menu.popup(user.window.pos())
    QTest.mouseClick(menu, Qt.LeftButton, pos=menu.actionGeometry(action).center())
    field = user.find("Find a term")
    User(field.window()).come_back()
    assert field.hasFocus()
    return field, user.find("Terms")


def names_in(table):
    return [table.item(row, 0).text() for row in range(table.rowCount())]


@pytest.mark.parametrize("lesson", [LESSON, LESSON[::-1]], ids=["in order", "reversed"])
def test_every_term_leads_to_a_step_that_names_it(lesson):
    lesson = [step.but(title="Another title") for step in lesson]
    all_bold = set().union(*map(bold_in, lesson))
    for term in TERMS:
        step = lesson[step_showing(term, lesson)]
        assert term.words in (bold_in(step) if term.words in all_bold else words_of(step))


def test_every_name_that_the_lesson_gives_in_bold_is_a_term():
    before_the_summary = LESSON[:-1]
    assert set().union(*map(bold_in, before_the_summary)) <= {term.words for term in TERMS}


def test_typing_a_terms_name_puts_it_first():
    for term in TERMS:
        assert terms_matching(term.name.upper().replace("-", " "))[0] == term


def test_typing_filters_and_the_keys_open_a_step(user):
    field, table = open_glossary(user)
    assert len(names_in(table)) == len(TERMS)
    QTest.keyClicks(field, "minkowski")
    assert names_in(table) == [
        f"{name} distance" for name in ("Minkowski", "Chebyshev", "Euclidean", "Manhattan")
    ]
    user.keys("Up", "Down", "Down", "Down", "Down", "Up", "Return")
    assert "euclidean" in bold_in(user.window.player.step)
    assert not user.find_all("Terms")


def test_a_click_opens_the_step_past_its_question(user):
    field, table = open_glossary(user)
    QTest.keyClicks(field, "overfit")
    QApplication.processEvents()
    place = table.visualItemRect(table.item(0, 1)).center()
    QTest.mouseClick(table.viewport(), Qt.LeftButton, pos=place)
    assert user.window.player.step.question
    assert "overfitting" in user.words


def test_words_that_match_nothing_open_nothing(user):
    field, table = open_glossary(user)
    QTest.keyClicks(field, "zebra (")
    user.keys("Down", "Return")
    assert names_in(table) == []
    assert "No term has these words." in user.words
    QTest.keyClicks(field, "\b" * 7)
    user.keys("Tab", "Down", "Return")
    assert TERMS[1].words in words_of(user.window.player.step)


def test_opening_a_step_keeps_the_users_scene_and_its_undo(user):
    before = user.scene.playground.points
    user.click((0.3, 2.0))
    mine = user.scene.playground.points
    assert mine != before
    field, _ = open_glossary(user)
    QTest.keyClicks(field, "voronoi\r")
    user.come_back()
    assert "Voronoi" in user.words
    user.keys("Esc")
    assert user.scene.playground.points == mine
    user.keys("Ctrl+Z")
    assert user.scene.playground.points == before


def test_opening_a_step_keeps_changes_to_a_step_of_the_users_lesson(user):
    player = user.window.player
    user.keys("Ctrl+L")
    user.come_back()
    player.start(built_in=False)
    user.click((0.3, 2.0))
    mine = user.scene.playground.points
    field, _ = open_glossary(user)
    QTest.keyClicks(field, "voronoi\r")
    assert player.built_in
    assert len(player.unkept) == 1
    player.start(built_in=False)
    assert user.scene.playground.points == mine
