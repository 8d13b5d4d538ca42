"""Ways in which a save could miss work, or write over it."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from knngui.files.scenes import read_scene, write_scene
from knngui.scene.base import put
from knngui.scene.new_window import for_a_new_window
from knngui.scene.scene import Scene, Step
from tests.ui.documents.dialogs import answering


def scene_file(path, k):
    write_scene(path, put(Scene(), "playground.rule.k", k))
    return path


def k_in(path):
    return read_scene(path).playground.rule.k


@pytest.fixture
def mine(user, tmp_path):
    user.window.open(scene_file(tmp_path / "mine.knn", 10))
    return tmp_path / "mine.knn"


@pytest.mark.parametrize("name", ["other.knn", "other.csv"])
def test_undoing_an_open_brings_back_the_old_file_too(user, mine, name):
    other = mine.with_name(name)
    other.write_text("x,y,label\n0,0,a\n1,1,b\n2,0,a\n3,1,b\n")
    content = (scene_file(other, 20) if other.suffix == ".knn" else other).read_bytes()
    user.keys("K")
    user.window.open(other)
    assert name in user.window.windowTitle()
    user.keys("Ctrl+Z")
    assert ("mine.knn" in user.window.windowTitle(), user.window.isWindowModified()) == (True, True)
    with answering(user.window):
        user.keys("Ctrl+S")
    assert (k_in(mine), other.read_bytes()) == (11, content)
    user.keys("Ctrl+Shift+Z")
    assert name in user.window.windowTitle()


def test_undoing_an_open_of_untitled_work_asks_for_a_name(user, tmp_path):
    user.keys("K")
    user.window.open(scene_file(tmp_path / "other.knn", 20))
    user.keys("Ctrl+Z")
    with answering(user.window, tmp_path / "new.knn"):
        user.keys("Ctrl+S")
    assert (k_in(tmp_path / "other.knn"), k_in(tmp_path / "new.knn")) == (20, 6)


def test_work_that_undo_brings_back_is_unsaved_if_its_file_has_moved_on(user, mine):
    user.keys("K")
    user.window.open(mine)
    user.keys("K", "K", "Ctrl+S", *["Ctrl+Z"] * 4)
    assert (user.scene.playground.rule.k, k_in(mine), user.window.isWindowModified()) == (
        10,
        12,
        True,
    )


@pytest.mark.parametrize(
    ("answers", "k"), [(["Replace"], 11), (["Cancel"], 30), (["Esc"], 30), (["Save as…", "b"], 30)]
)
def test_a_file_that_changed_on_disk_is_not_replaced_unasked(user, second_user, mine, answers, k):
    second_user.window.open(mine)
    second_user.type("k", "30")
    assert second_user.window.documents.save()
    user.come_back()
    user.keys("K")
    answers = [mine.with_name("b.knn") if answer == "b" else answer for answer in answers]
    with answering(user.window, *answers) as texts:
        user.keys("Ctrl+S")
    assert "mine.knn has changed on disk" in texts[0]
    assert k_in(mine) == k
    assert user.window.isWindowModified() == (answers[0] in ("Cancel", "Esc"))


def test_a_file_that_was_only_touched_or_is_gone_is_saved_without_a_question(user, mine):
    for disturb in (mine.touch, mine.unlink):
        disturb()
        with answering(user.window):
            user.keys("K", "Ctrl+S")
        assert k_in(mine) == user.scene.playground.rule.k


def type_without_enter(user, name, text):
    field = user.find(name, QLineEdit)
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, text)


def test_what_is_typed_without_enter_is_saved(user, mine):
    type_without_enter(user, "k", "23")
    user.keys("Ctrl+S")
    assert (k_in(mine), user.window.isWindowModified()) == (23, False)


def test_what_is_typed_without_enter_is_asked_about_on_closing(user, mine):
    user.window.documents.asks_before_closing = True
    type_without_enter(user, "k", "23")
    with answering(user.window, "Save"):
        user.window.close()
    assert k_in(mine) == 23


def test_a_typed_name_goes_to_the_class_that_it_was_typed_for(user):
    user.press("Classes")
    type_without_enter(user, "Name", "Cats")
    user.press("Class: 2")
    assert [style.name for style in user.scene.playground.classes][:2] == ["Cats", "Orange"]


def test_what_is_typed_in_one_step_does_not_reach_the_next(user):
    user.arrange(lesson=(Step(Scene(), "One", controls=("k",)), Step(Scene(), "Two")))
    user.keys("PgDown")
    type_without_enter(user, "k", "23")
    user.keys("PgDown")
    assert user.scene.playground.rule.k == 5
    user.keys("PgUp")
    assert user.scene.playground.rule.k == 23


@pytest.mark.parametrize("in_a_step", [False, True])
def test_a_misspelt_view_is_refused(user, tmp_path, in_a_step):
    scene = Scene(view="bayes.distribtion")
    write_scene(tmp_path / "a.knn", Scene(lesson=(Step(scene),)) if in_a_step else scene)
    user.window.open(tmp_path / "a.knn")
    assert "Not opened" in user.find("Notice").text()
    assert "Did you mean “bayes.distribution”" in user.find("Notice").text()
    assert user.scene == for_a_new_window(Scene())


def test_a_misspelt_layer_or_figure_is_named_on_opening_and_in_the_editor(user, tmp_path):
    step = Step(Scene(), "One", "It errs on {trainig_error}.", hidden=("regoins",))
    write_scene(tmp_path / "a.knn", Scene(lesson=(step,)))
    user.window.open(tmp_path / "a.knn")
    told = user.find("Notice").text()
    user.keys("PgDown", "Ctrl+Shift+L")
    shown = user.find("Unknown names").text()
    assert all("“regions”" in text for text in (told, shown))
    assert "{training_error}" in told
    assert "{Training error}" in shown
