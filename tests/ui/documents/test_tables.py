import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from knngui.files.scenes import read_scene, write_scene
from knngui.scene.scene import Scene
from knngui.ui.theme import LIGHT
from tests.ui.documents.dialogs import answering
from tests.ui.user import left_unpainted, pixels_of, rgb

SIMPLE = "size\tmass\tkind\n1\t2\t<b>a</b>\n?\t1\tb\n3\t5\tb\n"
WIDE = "id,a,b,c,kind\n1,0.5,9.5,1.5,u\n2,1.5,8.5,NA,v\n3,2.5,7.5,3.5,v\n4,3.5,6.5,0.5,u\n"


@pytest.fixture
def wide(tmp_path):
    (tmp_path / "wide.csv").write_text(WIDE)
    return tmp_path / "wide.csv"


def drop(user, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    spot = user.canvas().mapTo(user.window, QPointF(200, 200))
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(spot, Qt.CopyAction | Qt.MoveAction, data, Qt.LeftButton, Qt.NoModifier)
        QApplication.sendEvent(user.window.windowHandle(), event)
        assert (event.isAccepted(), event.dropAction()) == (True, Qt.CopyAction)


def paste(user, text):
    QApplication.clipboard().setText(text)
    user.keys("Ctrl+V")


def test_pasted_cells_just_open_and_can_be_undone(user):
    before = user.scene
    with answering(user.window):
        paste(user, SIMPLE)
    playground = user.scene.playground
    assert playground.points.xy.tolist() == [[1, 2], [3, 5]]
    assert (playground.axes, playground.classes[0].name) == (("size", "mass"), "<b>a</b>")
    assert "Skipped 1 row with a missing or unreadable value: line 3." in user.words
    assert user.window.isWindowModified()
    user.keys("Ctrl+Z")
    assert user.scene == before


@pytest.mark.parametrize(("text", "cause"), [("", "no table"), ("1\n3", "only 1 column")])
def test_pasting_something_else_is_explained(user, text, cause):
    before = user.scene
    with answering(user.window, "Esc") as texts:
        paste(user, text)
    assert cause in texts[0]
    assert user.scene is before


def test_a_dropped_table_is_previewed_and_its_columns_can_be_changed(user, wide):
    def choose(dialog):
        assert [dialog.find(name).currentText() for name in ("x", "y", "Label")] == [
            "a",
            "c",
            "kind",
        ]
        dialog.choose("y", "b")
        assert "4 points" in dialog.find("What these columns give").text()
        dialog.choose("y", "c")
        assert (
            "3 points in 2 classes. Skipped 1 row" in dialog.find("What these columns give").text()
        )
        cells = dialog.find("Table preview").model()
        assert cells.index(1, 3).data(Qt.FontRole).strikeOut()
        assert left_unpainted(dialog.find("Scatter preview")) == 0
        dialog.choose("x", "c")
        assert left_unpainted(dialog.find("Scatter preview")) == 0
        assert dialog.find("y").currentText() == "a"
        scatter = dialog.find("Scatter preview")
        x, y = scatter.shown.frame.to_pixels((3.5, 2.5))[0].astype(int)
        assert tuple(pixels_of(scatter.viewport().grab().toImage())[y, x]) == rgb(LIGHT.classes[1])
        dialog.press("Open")

    with answering(user.window, choose):
        drop(user, wide)
    assert user.scene.playground.points.xy.tolist() == [[1.5, 0.5], [3.5, 2.5], [0.5, 3.5]]
    assert user.window.windowTitle() == "wide.csv – knngui"


def test_a_choice_that_cannot_be_used_says_why(user, wide):
    def choose(dialog):
        dialog.choose("x", "kind")
        assert "no numbers" in dialog.find("What these columns give").text()
        assert not dialog.find("Open").isEnabled()
        dialog.press("Cancel")

    before = user.scene
    with answering(user.window, wide, choose):
        user.keys("Ctrl+O")
    assert user.scene is before


def test_the_dialog_asks_for_a_doubtful_decimal_mark(user):
    def choose(dialog):
        dialog.choose("Decimal mark", "Comma, as in 1,5")
        dialog.press("Open")

    with answering(user.window, choose):
        paste(user, "1,234\t1\ta\n2,345\t2\tb\n")
    assert user.scene.playground.points.xy[0, 0] == 1.234


def test_a_script_gets_the_suggested_columns_and_the_user_can_choose_again(user, wide):
    with answering(user.window):
        user.window.open(wide)
    assert user.scene.playground.axes == ("a", "c")
    with answering(user.window, lambda dialog: (dialog.choose("y", "b"), dialog.press("Open"))):
        user.window.menus.actions["columns"].trigger()
    assert user.scene.playground.axes == ("a", "b")


def test_saving_after_a_table_overwrites_neither_it_nor_the_earlier_scene(user, wide, tmp_path):
    write_scene(tmp_path / "old.knn", Scene())
    with answering(user.window):
        drop(user, tmp_path / "old.knn")
    user.keys("K")
    user.window.open(wide)
    assert user.window.isWindowModified()
    with answering(user.window, "Esc"):
        user.keys("Ctrl+S")
    assert (read_scene(tmp_path / "old.knn"), wide.read_text()) == (Scene(), WIDE)


def test_two_files_at_once_are_not_half_opened(user, wide):
    with answering(user.window, "Esc") as texts:
        drop(user, wide, wide)
    assert "one at a time" in texts[0]
