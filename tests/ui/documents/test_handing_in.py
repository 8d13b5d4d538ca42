"""The steps of a course project, from a table with no ids to the files that are handed in."""

import gc
import weakref
from pathlib import Path

import pytest
from PySide6.QtWidgets import QFileDialog

from knngui.ui.panels.data.answers import Matrix
from tests.ui.documents.dialogs import answering
from tests.ui.documents.test_predictions import listing, press

ROWS = [f"{row % 2},{'fm'[row % 3 > 0]},{row * 7 % 40}.5,{'ab'[row < 15]}" for row in range(40)]


@pytest.fixture
def student(user, tmp_path):
    """The user has opened a table whose label is wrongly guessed to be its last column."""
    (tmp_path / "ship.csv").write_text("\n".join(["swam,sex,fare,deck", *ROWS]))
    user.arrange(view="data.columns")
    user.window.open(tmp_path / "ship.csv")
    user.settle()
    return user


def test_held_out_rows_are_saved_with_their_lines(student, tmp_path):
    student.choose("Test rows", "Hold out a share")
    student.press("Predictions")
    press(student, "Save predictions…", tmp_path / "out.csv")
    header, *rows = (tmp_path / "out.csv").read_text().split()
    lines = [int(row.split(",")[0]) for row in rows]
    assert (header, len(lines)) == ("line,deck", 8)
    assert lines == (student.scene.data.rows.test + 2).tolist()


def test_outputs_have_plain_names_in_the_folder_last_written_to(student, tmp_path, monkeypatch):
    (folder := tmp_path / "report").mkdir()
    student.arrange(view="data.predictions", data__test_share=0.2)
    press(student, "Save predictions…", folder / "out.csv")
    suggested = []

    def cancel(parent, title, path, kinds):
        suggested.append(Path(path))
        return "", ""

    def export_the_curve(dialog):
        dialog.choose("Show", "Only: Error over k")
        dialog.press("Export")

    monkeypatch.setattr(QFileDialog, "getSaveFileName", cancel)
    student.press("Save predictions…")
    student.arrange(view="data.errors")
    with answering(student.window, export_the_curve):
        student.keys("Ctrl+E")
    assert suggested == [folder / "predictions.csv", folder / "error-over-k.png"]


def test_one_click_confirms_the_guess(student):
    before = student.scene.data.roles
    assert "Label, a guess: deck" in student.words
    student.press("The guess is right")
    assert "a guess" not in student.words
    assert student.scene.data.roles == before.but(guessed=False, candidates=())


@pytest.mark.parametrize("opening", ["open_test", "open_to_answer"])
def test_the_column_that_a_file_lacks_replaces_a_guessed_label(student, tmp_path, opening):
    (tmp_path / "asked.csv").write_text("sex,fare,deck\nf,3.5,a\nm,9.5,b\n")
    getattr(student.window.documents.tables, opening)(tmp_path / "asked.csv")
    roles = student.scene.data.roles
    assert (roles.label, roles.features, roles.guessed) == (0, (1, 2, 3), False)
    assert student.page.figures["answered"] == "2"
    assert 'The label is now "swam"' in student.words


def test_a_confirmed_label_stays_whatever_a_file_lacks(student, tmp_path):
    student.press("The guess is right")
    (tmp_path / "asked.csv").write_text("sex,fare,deck\nf,3.5,a\n")
    student.press("Predictions")
    (complaint,) = press(student, "Open a file to answer…", tmp_path / "asked.csv", "Esc")
    assert 'no column "swam"' in complaint


def test_the_small_share_of_words_is_explained_once_numbers_are_standardised(student):
    assert "Words differ" not in student.caption
    student.press("Scaling: Standardised")
    assert "Words differ by at most 1" in student.caption


def test_the_matrix_names_the_label_and_is_centred(student):
    student.arrange(view="data.errors")
    student.window.resize(1900, 720)
    card = next(plot for plot in student.page.plots if plot.id == "answers")
    (matrix,) = (mark for mark in card.marks if isinstance(mark, Matrix))
    left = matrix.corner[0] - matrix.margin
    right = card.frame.width - matrix.corner[0] - 2 * matrix.cell
    assert matrix.label == "deck"
    assert left > 10
    assert left == pytest.approx(right, abs=2)


def test_the_list_counts_its_neighbours_and_shows_the_truth_only_when_uncovered(student):
    student.arrange(view="data.predictions", data__test_share=0.2, data__rule__k=31)
    header = listing(student)[0]
    assert "true" not in header
    assert f"({len(header) - 2} of 31 neighbours shown)" in student.page.plots[0].title
    student.arrange(data=student.scene.data.uncovering())
    header, *rows = listing(student)
    assert header[1] == "true"
    assert [row[1] for row in rows] == [ROWS[row][-1] for row in student.scene.data.rows.test]
    student.arrange(data__rule__k=5)
    assert "true" not in listing(student)[0]


def test_hidden_views_let_go_of_a_large_table_s_old_task(student, monkeypatch):
    monkeypatch.setattr("knngui.ui.canvas.live_page._MANY_CELLS", 0)
    student.arrange(data__test_share=0.2)
    for view in ("neighbours", "errors", "predictions", "columns"):
        student.arrange(view=f"data.{view}")
    settings = student.scene.data
    old_points = weakref.ref(settings.setup.task.points)
    student.arrange(data=settings.with_roles(settings.roles.but(features=(1, 2))))
    gc.collect()
    assert old_points() is None
