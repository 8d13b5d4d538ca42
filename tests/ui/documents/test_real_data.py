"""How a table reaches the Real data panel, and leaves it as a script."""

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

from knngui.files.scenes import read_scene
from tests.ui.documents.dialogs import answering

OFFER = "Use all in Real data"


def written(path, classes=2, seed=0, label="class"):
    """Four columns, of which each says a little about the class."""
    generator = np.random.default_rng(seed)
    kinds = np.arange(120) % classes
    rows = generator.normal(size=(120, 4)) + kinds[:, None]
    lines = (
        ",".join(f"{v:.4f}" for v in row) + f",k{k}" for row, k in zip(rows, kinds, strict=True)
    )
    path.write_text("\n".join([f"a,b,c,d,{label}", *lines]), encoding="utf-8")
    return path


def test_a_wide_table_in_the_playground_offers_all_its_columns_in_one_click(user, tmp_path):
    assert not user.find_all(OFFER)
    user.window.open(written(tmp_path / "wide.csv"))
    assert "2 of this table's 4 columns" in user.words
    user.press(OFFER)
    assert (user.scene.view, user.page.figures["table"]) == ("data.columns", "wide.csv")
    assert user.scene.data.roles.features == (0, 1, 2, 3)
    assert not user.find_all(OFFER)
    assert not user.window.isWindowModified()
    user.keys("Ctrl+Z")
    assert (user.scene.view, user.scene.data.own) == ("playground", None)
    assert user.find(OFFER)


def test_the_dialog_offers_them_too(user, tmp_path):
    with answering(user.window, OFFER):
        user.window.documents.open_asking(written(tmp_path / "wide.csv"))
    assert user.scene.data.roles.features == (0, 1, 2, 3)


@pytest.mark.parametrize("way", ["open", "open_asking"])
def test_a_table_that_the_playground_cannot_take_leads_here(user, tmp_path, way):
    points = user.scene.playground.points
    getattr(user.window.documents, way)(written(tmp_path / "many.csv", classes=12))
    assert len(user.scene.data.setup.task.names.classes) == 12
    assert (user.scene.view, user.scene.playground.points) == ("data.columns", points)


def test_a_table_and_its_test_file_stay_in_the_scene_and_give_a_script(user, tmp_path, capsys):
    train, test = written(tmp_path / "train.csv"), written(tmp_path / "test.csv", seed=1)
    user.arrange(view="data.errors", data__source="iris", data__rule__k=5)
    with answering(user.window, train):
        user.press("Open a table…")
    assert (user.scene.view, user.page.figures["n"]) == ("data.columns", "120")
    user.press("Errors")
    with answering(user.window, test):
        user.press("Open a test file…")
    assert user.page.figures["test_error"] == "covered"
    user.press("k is chosen: uncover the test")
    assert user.save_as(tmp_path / "a.knn")
    train.unlink(), test.unlink()
    assert read_scene(tmp_path / "a.knn") == user.scene
    user.press("Copy as Python")
    exec(QApplication.clipboard().text(), {})
    error = float(capsys.readouterr().out.rpartition("test error: ")[2].split()[0])
    assert f"{error:.1%}" == user.page.figures["test_error"]
    user.choose("Data", "Iris")
    assert "test_error" not in user.page.figures
    user.choose("Data", "train.csv")
    assert user.page.figures["n"] == "120"
