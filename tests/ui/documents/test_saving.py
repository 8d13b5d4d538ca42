import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from knngui.files.scenes import read_scene, write_scene
from knngui.scene.base import put
from knngui.scene.scene import Scene
from knngui.ui.controls.recent import MENU
from tests.ui.documents.dialogs import answering


@pytest.fixture
def saved(tmp_path):
    write_scene(tmp_path / "R&D.knn", put(Scene(), "playground.rule.k", 17))
    return tmp_path / "R&D.knn"


def test_save_asks_for_a_name_once_and_the_title_follows(user, tmp_path):
    window, path = user.window, tmp_path / "week 1.knn"
    user.wheel((0, 0), 1)
    assert not window.isWindowModified()
    user.keys("K")
    assert window.isWindowModified()
    with answering(window, tmp_path / "week 1"):
        user.keys("Ctrl+S")
    assert (window.windowTitle(), window.isWindowModified()) == ("week 1.knn – knngui", False)
    user.keys("K")
    with answering(window):
        user.keys("Ctrl+S")
    assert read_scene(path) == user.scene
    user.keys("Ctrl+Z")
    assert window.isWindowModified()


def test_a_scene_reopens_to_the_same_picture(user, tmp_path):
    user.click((0.123, 0.456))
    user.type("p", "inf")
    user.wheel((1, 1), 2)
    scene, picture = user.scene, user.pixels()
    with answering(user.window, tmp_path / "a.knn"):
        user.keys("Ctrl+Shift+S")
    user.keys("Ctrl+N")
    with answering(user.window, tmp_path / "a.knn", "Discard"):
        user.keys("Ctrl+O")
    assert user.scene == scene
    assert (user.pixels() == picture).all()


def test_adding_the_suffix_does_not_replace_a_file_unasked(user, saved):
    with answering(user.window, saved.with_suffix(""), "Cancel"):
        user.keys("Ctrl+S")
    assert read_scene(saved).playground.rule.k == 17


@pytest.mark.parametrize(
    ("answer", "closes", "k"),
    [("Save", True, 18), ("Discard", True, 17), ("Cancel", False, 17), ("Esc", False, 17)],
)
def test_closing_with_unsaved_work_asks(user, saved, answer, closes, k):
    user.window.open(saved)
    user.window.documents.asks_before_closing = True
    user.keys("K")
    with answering(user.window, answer) as texts:
        user.keys("Ctrl+Q")
    user.window.documents.asks_before_closing = False
    assert "R&D.knn" in texts[0]
    assert (not user.window.isVisible(), read_scene(saved).playground.rule.k) == (closes, k)


def test_a_failed_save_is_shown_and_the_work_stays(user, saved):
    user.window.open(saved)
    user.keys("K")
    saved.unlink()
    saved.mkdir()
    with answering(user.window, "Save", "Esc") as texts:
        user.window.menus.actions["new"].trigger()
    assert "Cannot write" in texts[1]
    assert (user.scene.playground.rule.k, user.window.isWindowModified()) == (18, True)


def test_a_damaged_file_leaves_the_scene_alone(user, saved):
    user.keys("K")
    before = user.scene
    saved.write_bytes(saved.read_bytes()[:100])
    with answering(user.window, saved, "Esc") as texts:
        user.keys("Ctrl+O")
    with answering(user.window):
        user.window.open(saved)
    assert "damaged" in texts[0]
    assert "damaged" in user.find("Notice").text()
    assert user.scene is before


def test_opening_from_a_script_asks_nothing_and_can_be_undone(user, saved):
    user.keys("K")
    mine = user.scene
    with answering(user.window):
        user.window.open(str(saved))
    assert (user.scene.playground.rule.k, user.window.isWindowModified()) == (17, False)
    user.keys("Ctrl+Z")
    assert user.scene == mine


def test_open_recent(user, saved):
    user.window.open(saved)
    user.window.menus.actions["new"].trigger()
    menu = user.window.menus.menus[MENU]
    menu.popup(user.window.pos())
    first = menu.actions()[0]
    assert first.text().startswith("R&&D.knn")
    QTest.mouseClick(menu, Qt.LeftButton, pos=menu.actionGeometry(first).center())
    assert user.scene.playground.rule.k == 17
