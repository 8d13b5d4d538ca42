"""k and p by slider, field and key; playback; focus; and what every control must have."""

import math
import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QScrollArea,
    QSlider,
    QTreeWidget,
    QWidget,
)

from knngui.scene.base import get
from knngui.scene.panels import PANELS
from knngui.text.speech import signs_in_words
from knngui.ui.controls import Number
from knngui.ui.controls.base import binding, walk
from knngui.ui.panels.views import views_of
from knngui.ui.theme import DARK
from tests.ui.listener import Listener, exposed, name_heard, value
from tests.ui.user import rgb

VIEWS = {view.key: view for panel in PANELS for view in views_of(panel)}


def test_keys_step_k_and_p_and_stop_at_the_ends(user):
    user.keys("K", "K", "Shift+K", "Shift+P", "Shift+P", "Shift+P")
    assert (user.scene.playground.rule.k, user.scene.playground.rule.p) == (6, 1)
    assert name_heard(user.find("Unit ball")).startswith("Manhattan distance: the sum over i of")
    user.keys(*["Shift+K"] * 9, *["P"] * 12)
    assert (user.scene.playground.rule.k, user.scene.playground.rule.p) == (1, math.inf)
    assert user.find("p", QLineEdit).text() == "∞"


@pytest.mark.parametrize(
    ("text", "p"), [("inf", math.inf), ("1/2", 0.5), ("0", 0), ("1,5", 1.5), ("1e3", 1000)]
)
def test_p_can_be_typed_and_the_picture_gets_the_focus_back(user, text, p):
    user.type("p", text)
    assert user.scene.playground.rule.p == p
    assert user.canvas().hasFocus()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("k", "0"),
        ("k", "2.5"),
        ("k", "many"),
        ("k", "inf"),
        ("k", ""),
        ("p", "-1"),
        ("p", "nan"),
        ("p", "1/0"),
    ],
)
def test_nonsense_is_refused_at_the_field(user, name, text):
    before = user.scene
    user.type(name, text)
    assert user.scene is before
    assert "number from" in user.words
    user.keys("Esc")
    assert "number from" not in user.words
    assert user.find(name, QLineEdit).text() == {"k": "5", "p": "2"}[name]


def test_passing_through_a_field_does_not_round_its_value(user):
    user.arrange(playground__rule__p=1.23456789)
    user.find("p", QLineEdit).setFocus()
    user.keys("Return")
    assert user.scene.playground.rule.p == 1.23456789


def test_a_slider_drag_catches_on_the_stops_and_is_one_step(user):
    user.slide("p slider", 0.9, 0.7, 0.503)
    assert user.scene.playground.rule.p == 1
    user.keys("Ctrl+Z")
    assert user.scene.playground.rule.p == 2
    user.slide("p slider", 1)
    assert user.scene.playground.rule.p == math.inf
    user.press("p: ½")
    assert user.scene.playground.rule.p == 0.5


def test_a_focused_field_or_button_keeps_its_own_keys(user):
    field = user.find("k", QLineEdit)
    field.setFocus()
    user.keys("End", "3")
    assert (field.text(), user.scene.playground.label) == ("53", 0)
    user.find("Mistakes").setFocus()
    user.keys("Space")
    assert user.scene.playground.layers.mistakes
    assert not user.window.playback.playing
    user.find("k slider").setFocus()
    user.keys("Left")
    assert user.scene.playground.rule.k == 50


@pytest.mark.parametrize(("name", "start", "end"), [("p", 2, math.inf), ("k", 5, 60)])
def test_play_sweeps_to_the_end_as_one_undo_step(user, name, start, end):
    user.press(f"Sweep: Sweep {name}")
    user.keys("Space")
    seen = []
    while user.window.playback.playing:
        user.window.playback.advance(0.5)
        seen.append(getattr(user.scene.playground.rule, name))
    assert seen == sorted(seen)
    assert len(set(seen)) > 5
    assert seen[-1] == end
    user.keys("Ctrl+Z")
    assert getattr(user.scene.playground.rule, name) == start


def test_a_loop_starts_again_and_leaving_the_panel_pauses_it(user):
    user.press("Loop")
    user.keys("Space")
    user.window.playback.advance(60)
    assert user.scene.playground.rule.p == 0
    assert user.window.playback.playing
    user.keys("Ctrl+2")
    assert not user.window.playback.playing


def test_each_panel_opens_by_key_with_the_focus_on_its_picture(user):
    assert user.canvas().accessibleName() == "Playground canvas"
    assert user.canvas().hasFocus()
    for number, panel in reversed(list(enumerate(PANELS, 1))):
        user.keys(f"Ctrl+{number}")
        assert user.window.view is views_of(panel)[0]
        assert user.canvas().hasFocus()
    assert not user.window.store.dirty


@pytest.mark.usefixtures("short_sweeps")
@pytest.mark.parametrize("key", VIEWS)
def test_every_control_is_named_explained_reachable_and_in_sight(user, qtbot, key):
    user.window.show_view(key)
    user.settle()
    names = [control.name for control in walk(VIEWS[key].controls)]
    assert len(set(names)) == len(names)
    for kind in (QAbstractButton, QComboBox, QLineEdit, QSlider):
        for widget in user.window.centralWidget().findChildren(kind):
            assert widget.accessibleName()
            assert widget.toolTip()
            assert widget.focusPolicy() & Qt.TabFocus
    scroll_bar = user.find("Controls", QScrollArea).verticalScrollBar()
    column = user.find("Controls", QScrollArea).widget()
    qtbot.waitUntil(lambda: column.height() >= column.layout().minimumSize().height())
    qtbot.waitUntil(lambda: scroll_bar.maximum() == 0)


@pytest.mark.usefixtures("short_sweeps")
@pytest.mark.parametrize("key", VIEWS)
def test_a_screen_reader_gets_the_words_and_the_values_of_every_view(user, monkeypatch, key):
    user.window.show_view("loss" if key == "playground" else "playground")
    listener = Listener(user, monkeypatch)
    user.window.show_view(key)
    heard = listener.hear()
    assert heard.startswith(VIEWS[key].title)
    assert signs_in_words(user.page.sentence.splitlines()[0]) in heard
    for label in filter(QWidget.isVisible, user.window.findChildren(QLabel)):
        assert signs_in_words(name_heard(label)) == signs_in_words(label.text())
    for control in walk(VIEWS[key].controls):
        if isinstance(control, Number):
            number = binding(control.target).read
            for slider in user.find_all(f"{control.label} slider"):
                if slider.parent().control is control:
                    field = slider.parent().field
                    assert value(slider) == (signs_in_words(field.text()), number(user.scene))
    for slider in user.find_all("Animation position"):
        assert value(slider)[1] == get(user.scene, user.window.playback.timeline.path)
    assert not re.findall(r"<p>|\\\w+", exposed(user.window)), "markup would be read aloud"


def test_the_dark_theme_and_larger_text_reach_the_picture(user):
    height = user.find("Caption").height()
    user.keys("Ctrl+D", "Ctrl+=", "Ctrl+N")
    assert user.colour_at((-2, -2)) == rgb(DARK.paper)
    assert user.find("Caption").height() > height


def test_the_page_of_keys_lists_the_actions_and_no_key_is_used_twice(user):
    keys = [key for action in user.window.menus.table for key in action.keys]
    assert len(set(keys)) == len(keys)
    user.keys("F1")
    trees = user.window.findChildren(QTreeWidget)
    rows = {
        (item.text(0), item.text(1))
        for tree in trees
        for item in tree.findItems("", Qt.MatchContains | Qt.MatchRecursive)
    }
    assert {("Shift+K", "k down"), ("1 … 0", "Choose the class"), ("F5", "Present")} <= rows
    trees[0].window().close()
    QApplication.processEvents()


@pytest.mark.parametrize("size", [(800, 500), (1280, 720), (1920, 1080)])
@pytest.mark.parametrize("panel", PANELS)
def test_no_button_is_clipped_at_the_largest_text(user, size, panel):
    user.window.resize(*size)
    user.window.show_view(panel)
    user.keys(*["Ctrl+="] * 6)
    user.settle()
    assert "as large as this window allows" in user.words
    buttons = user.window.centralWidget().findChildren(QAbstractButton)
    clipped = [
        b.text()
        for b in buttons
        if b.isVisible() and b.width() < b.fontMetrics().horizontalAdvance(b.text()) + 4
    ]
    assert clipped == []


@pytest.mark.usefixtures("short_sweeps")
@pytest.mark.parametrize("view", VIEWS)
def test_the_wheel_changes_no_control_that_it_only_passes_over(user, view):
    user.window.show_view(view)
    before = user.scene, user.window.playback.speed
    for kind in (QComboBox, QSlider):
        for widget in filter(QWidget.isVisible, user.window.findChildren(kind)):
            for notches in (-1, -1, 1):
                user.wheel_over(widget, notches)
    assert (user.scene, user.window.playback.speed) == before


def test_the_wheel_turns_a_slider_that_has_the_focus(user):
    user.find("k slider").setFocus()
    user.wheel_over(user.find("k slider"), 1)
    assert user.scene.playground.rule.k > 5


@pytest.mark.parametrize(("text", "reason"), [("1e300", "too large"), ("-1e300", "too small")])
def test_a_number_out_of_range_is_refused_for_that_reason(user, text, reason):
    user.press("Units, scaling and a line")
    for field in "k", "x₁ times":
        user.type(field, text)
        assert reason in user.words


def test_a_section_that_gave_way_to_large_type_comes_back(user, qtbot):
    assert user.find_all("Type your own")
    user.keys(*["Ctrl+="] * 3)
    qtbot.waitUntil(lambda: not user.find_all("Type your own"))
    user.keys(*["Ctrl+-"] * 3)
    qtbot.waitUntil(lambda: bool(user.find_all("Type your own")))
