"""What the column dialog asks, and the whole tables that it yields."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from knngui.ui.documents import cells
from tests.files.tables.reader import written
from tests.files.tables.test_workbook import TABLE, workbook
from tests.ui.documents.dialogs import answering

SHOPS = "id,town,size,rent,kind\n" + "".join(
    f"{i},{'pq'[i % 2]},{i * i}.5,{i * 7}.25,{'uvw'[i % 3]}\n" for i in range(12)
)


def opening(user, path, *steps):
    """Open a file, take the steps in its dialog, and press Open."""

    def answer(dialog):
        for step in steps:
            step(dialog)
        dialog.press("Open")

    with answering(user.window, path, answer):
        user.keys("Ctrl+O")
    return user.scene.playground


def verdict(dialog):
    return dialog.find("What these columns give").text()


def names(playground):
    return [style.name for style in playground.classes]


def test_another_encoding_is_previewed(user, tmp_path):
    def choose(dialog):
        assert "was taken for" in verdict(dialog)
        preview = dialog.find("Table preview").model()
        dialog.choose("Encoding", "Unicode (UTF-8)")
        assert not dialog.find("Open").isEnabled()
        for encoding, cell in ("Cyrillic (cp1251)", "niсo"), ("Western European (cp1252)", "niño"):
            dialog.choose("Encoding", encoding)
            assert preview.index(0, 2).data() == cell

    path = written(tmp_path, "x,y,label\n1,2,niño\n3,4,niña\n".encode("cp1252"))
    assert names(opening(user, path, choose)) == ["niño", "niña"]


def test_another_sheet(user, tmp_path):
    sheets = {"Blank": [], "Train": TABLE, "Test": [["kind", "u", "v", "w"], *[["a", 1, 2, 3]] * 2]}

    def choose(dialog):
        assert dialog.find("Sheet").currentText() == "Train"
        dialog.choose("Sheet", "Blank")
        assert "no rows" in verdict(dialog)
        dialog.choose("Sheet", "Test")

    assert names(opening(user, written(tmp_path, workbook(sheets), "t.xlsx"), choose)) == ["a"]


def test_the_question_on_letter_case(user, tmp_path):
    def choose(dialog):
        assert '"AA" and "Aa" differ only in letter case' in verdict(dialog)
        dialog.choose("Class names", "Keep as written")

    path = written(tmp_path, "x,y,label\n1,2,AA\n3,4,Aa\n")
    assert names(opening(user, path, choose)) == ["AA", "Aa"]


def test_a_code_for_missing_can_be_typed(user, tmp_path):
    def name_it(dialog):
        assert "-999 stands far" in verdict(dialog)
        field = dialog.find("Missing value")
        field.setFocus()
        QTest.keyClicks(field, "-999")
        QTest.keyClick(field, Qt.Key_Return)
        assert "3 points in 2 classes. Skipped 1 row" in verdict(dialog)

    path = written(tmp_path, "x,y,label\n1,2,a\n-999,4,b\n5,6,b\n7,8,a\n")
    assert len(opening(user, path, name_it).points) == 3


def test_other_candidates_for_the_label_are_named(user, tmp_path):
    rows = [f"{'pq'[i % 2]},{i % 3}.{i},{i % 3}.5,{i % 2}.{i},{'uvw'[i % 3]}\n" for i in range(12)]

    def choose(dialog):
        assert 'could also be "town"' in verdict(dialog)
        dialog.choose("Label", "town")
        assert dialog.find("y").currentText() == "side"  # The axes are suggested anew.

    path = written(tmp_path, "town,u,v,side,ware\n" + "".join(rows))
    assert names(opening(user, path, choose)) == ["p", "q"]


def test_one_feature_opens_on_a_line(user, tmp_path):
    with answering(user.window, written(tmp_path, "t,label\n1.5,a\n2.5,b\n")):
        user.keys("Ctrl+O")
    assert user.scene.playground.points.xy.tolist() == [[1.5, 0], [2.5, 0]]


def test_real_data_asks_only_how_to_read_and_keeps_the_roles_when_asked_again(user, tmp_path):
    def choose(dialog):
        dialog.choose("Label", "rent")
        assert dialog.find("Predict").currentText() == "A number"
        dialog.press("Open")

    user.arrange(view="data.neighbours")
    with answering(user.window, choose):
        user.window.documents.open_asking(
            written(tmp_path, SHOPS.replace("p", "é").encode("cp1252"))
        )
    task = user.scene.data.setup.task
    assert (task.names.columns, task.targets[1]) == (("town", "size", "kind"), 7.25)
    user.arrange(data__roles=user.scene.data.roles.but(features=(2,)))
    with answering(user.window, "Open"):
        user.window.menus.actions["columns"].trigger()
    assert user.scene.data.roles.features == (2,)


def test_only_the_rows_in_view_are_split_for_the_preview(user, tmp_path, monkeypatch):
    split, shown = cells._cells, set()
    monkeypatch.setattr(cells, "_cells", lambda table, row: shown.add(row) or split(table, row))
    opening(user, written(tmp_path, "id,x,y,label\n" + "1,1.5,2.5,a\n" * 2_000))
    assert 0 < len(shown) < 200


def test_a_long_read_shows_progress_and_can_be_cancelled(user, tmp_path):
    path = written(tmp_path, "x,y,label\n" + "1.5,2.5,a\n" * 400_000)
    before = user.scene
    with answering(user.window, "Cancel"):
        user.window.documents.open_asking(path)
    assert user.scene is before
    user.arrange(view="data.neighbours")
    with answering(user.window, lambda dialog: dialog.find("Share read")):
        user.window.documents.open_asking(path)
    assert len(user.scene.data.table) == 400_000
