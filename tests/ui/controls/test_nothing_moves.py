"""No notice, refusal or note covers a result or moves a control, in any view."""

import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QMessageBox,
    QSlider,
    QWidget,
)

from knngui.scene.panels import PANELS
from knngui.scene.scene import Scene, Step
from knngui.ui.controls import Note
from knngui.ui.controls.base import ControlWidget, walk
from knngui.ui.panels.views import views_of
from tests.ui.user import LEFT, pixels_of

VIEWS = {view.key: view for panel in PANELS for view in views_of(panel)}
LONG = " ".join(f"Line {line} has no label." for line in range(40))


@pytest.fixture
def two_classes(tmp_path):
    path = tmp_path / "marks.csv"
    rows = [f"{row / 2},{row * row % 7},{'pass' if row % 2 else 'fail'}" for row in range(12)]
    path.write_text("\n".join(["x,y,label", *rows]))
    return path


def rect_in_window(widget):
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


def places(user):
    """Where the page and each control stand, once Qt has nothing left to lay out."""
    user.window.page_widget.flush()
    for _ in range(10):  # Each turn passes a new size up by one layout.
        QApplication.processEvents()
    found = {"page": rect_in_window(user.window.page_widget)}
    for kind in (QAbstractButton, QComboBox, QLineEdit, QSlider):
        for widget in filter(QWidget.isVisible, user.window.findChildren(kind)):
            if widget.accessibleName() not in ("Read all", "Dismiss", "Clear the query"):
                found[widget.accessibleName(), id(widget)] = rect_in_window(widget)
    return found


def notes_on_show(user):
    widgets = filter(QWidget.isVisible, user.window.findChildren(ControlWidget))
    return [widget.findChild(QLabel) for widget in widgets if isinstance(widget.control, Note)]


@pytest.mark.usefixtures("short_sweeps")
@pytest.mark.parametrize("key", VIEWS)
def test_no_message_moves_a_control(user, key):
    user.window.show_view(key)
    before = places(user)
    user.window.notify(LONG)
    assert places(user) == before
    assert not rect_in_window(user.find("Notice")).intersects(before["page"])
    for field in filter(QWidget.isVisible, user.window.findChildren(QLineEdit)):
        if field.isEnabled():
            user.type_in(field, "nonsense")
            assert user.find("Notice").text().startswith(f"{field.accessibleName()}: ")
            assert places(user) == before
            user.keys("Esc")
    for note in notes_on_show(user):
        note.setText(LONG * 2)  # This is long enough to make the column scroll.
        note.show()
        assert places(user) == before


@pytest.mark.parametrize("key", VIEWS)
def test_a_note_inside_a_group_has_a_fixed_number_of_lines(key):
    for control in VIEWS[key].controls:
        assert all(part.lines for part in walk(control.parts) if isinstance(part, Note))


@pytest.mark.usefixtures("short_sweeps")
@pytest.mark.parametrize("key", ["bayes.data", "curse.failure", "data.neighbours"])
def test_the_note_on_an_even_k_moves_no_control(user, key, two_classes):
    user.window.show_view(key)
    if key == "data.neighbours":
        user.window.open(two_classes)
        user.window.show_view(key)
    user.type("k", "3")
    before = places(user)
    user.keys("K")
    assert places(user) == before
    (note,) = [note for note in notes_on_show(user) if "With two classes" in note.text()]
    assert note.visibleRegion().boundingRect() == note.rect()


@pytest.mark.parametrize("key", ["data.errors", "loss.split", "loss.lunch", "bayes.distribution"])
def test_a_note_with_fixed_lines_is_whole(user, key):
    user.window.show_view(key)
    lists = user.find_all("Data", QComboBox)
    for source in [box.itemText(at) for box in lists for at in range(box.count())] or [None]:
        if source:
            user.choose("Data", source)
        places(user)
        for note in filter(QWidget.isVisible, notes_on_show(user)):
            needed = note.fontMetrics().boundingRect(note.rect(), Qt.TextWordWrap, note.text())
            assert needed.height() <= note.height(), note.text()


def test_a_refusal_moves_no_control_of_a_step(user):
    user.arrange(lesson=(Step(Scene(), "One", "Words", controls=("k", "playback")),))
    user.keys("F5")
    before = places(user)
    user.type("k", "many")
    assert "number from" in user.words
    assert places(user) == before


def test_a_notice_covers_nothing_and_a_click_on_it_changes_nothing(user):
    user.settle()
    scene, page = user.scene, rect_in_window(user.window.page_widget)
    before = pixels_of(user.window.grab(page).toImage())
    user.window.notify(LONG)
    assert (pixels_of(user.window.grab(page).toImage()) == before).all()
    centre = rect_in_window(user.find("Notice")).center()
    QTest.mouseClick(user.window.windowHandle(), LEFT, pos=centre)
    assert user.scene is scene
    assert user.find("Notice").text() == LONG


def test_a_notice_outlasts_edits_and_refusals_until_it_is_dismissed(user):
    user.window.notify("Wrote a.png")
    assert not user.find_all("Read all")
    user.type("k", "many")
    assert user.find("Notice").text() == "k: Type a whole number from 1 to 1,000."
    user.type("k", "7")
    user.keys("Ctrl+2")
    assert user.find("Notice").text() == "Wrote a.png"
    user.press("Dismiss")
    assert not user.find_all("Notice")


def test_one_click_dismisses_a_refusal_while_its_field_has_the_focus(user):
    user.type("k", "many")
    places(user)
    centre = rect_in_window(user.find("Dismiss")).center()
    QTest.mouseClick(user.window.windowHandle(), LEFT, pos=centre)
    assert not user.find_all("Notice")


def test_a_refusal_outlasts_the_frames_of_an_animation_but_not_its_view(user):
    user.keys("Space")
    user.window.playback.advance(0.5)
    user.type("k", "many")
    user.window.playback.advance(0.5)
    assert user.find_all("Notice")
    user.keys("Esc")
    user.type("k", "many")
    user.press("Bayes error")
    assert not user.find_all("Notice")


@pytest.mark.parametrize("notices", [[LONG], ["First.", "Second."]], ids=["long", "two"])
def test_what_does_not_fit_in_the_line_can_be_read_whole(user, notices):
    for notice in notices:
        user.window.notify(notice)
    user.press("Read all")
    box = user.window.findChild(QMessageBox)
    assert box.text().split("\n\n") == notices[::-1]
    box.close()


def test_a_notice_about_one_file_goes_when_another_is_opened(user, tmp_path, two_classes):
    user.window.open(tmp_path / "missing.csv")
    assert "Not opened" in user.find("Notice").text()
    user.window.open(two_classes)
    assert "Not opened" not in user.words
    assert not user.find_all("Read all")


@pytest.mark.parametrize("start", ["PgDown", "F5"])
def test_the_page_has_its_final_size_as_soon_as_the_window_has(user, start):
    step = Step(Scene(), "One", "Many words to wrap. " * 9, controls=("k", "playback"))
    user.arrange(lesson=(step,))
    user.keys(start)
    for size in (1920, 1080), (1024, 768), (1280, 720):
        user.window.resize(*size)
        at_once = rect_in_window(user.window.page_widget)
        assert places(user)["page"] == at_once
