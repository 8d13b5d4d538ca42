"""From a file with no labels to a file of answers, in the window."""

import pytest

from knngui.cli import main
from knngui.scene.unused import Unused, unused_data, without_unused_data
from knngui.ui.plot.marks import CardTable
from tests.ui.documents.dialogs import answering

PETS = "id,size,note,kind\na,1,p,cat\nb,2,q,cat\nc,3,r,cat\nd,7,s,dog\ne,8,t,dog\nf,9,u,dog\n"
ASKED = "id,size,note\n007,9,v\n=x,0,w\ny,8.5,x\n"


@pytest.fixture
def pets(user, tmp_path):
    """The user has opened a table of pets, and a file to answer lies beside it."""
    (tmp_path / "pets.csv").write_text(PETS, encoding="utf-8")
    (tmp_path / "asked.csv").write_text(ASKED, encoding="utf-8")
    user.arrange(view="data.columns")
    user.window.open(tmp_path / "pets.csv")
    user.press("Predictions")
    return user


def press(user, button, *answers):
    user.settle()
    with answering(user.window, *answers) as texts:
        user.press(button)
    return texts


def listing(user):
    (table,) = (mark for mark in user.page.plots[0].marks if isinstance(mark, CardTable))
    rows = [[getattr(cell, "text", cell) for cell in row] for row in table.rows]
    return [list(table.header), *rows]


def test_the_window_saves_what_the_command_writes(pets, tmp_path):
    assert "nothing to answer" in pets.caption
    assert not pets.find_all("Save predictions…")
    press(pets, "Open a file to answer…", tmp_path / "asked.csv")
    assert listing(pets)[:2] == [
        ["id", "answer", "nearest row", "2nd", "3rd"],
        ["007", "dog", "f", "e", "d"],
    ]
    press(pets, "Save predictions…", tmp_path / "out.csv")
    saved = (tmp_path / "out.csv").read_text(encoding="utf-8")
    assert saved == "id,kind\n007,dog\n'=x,cat\ny,dog\n"
    table, asked, again = (str(tmp_path / f"{stem}.csv") for stem in ("pets", "asked", "again"))
    assert main(["predict", table, "--test", asked, "-k", "3", "-o", again]) == 0
    assert (tmp_path / "again.csv").read_text(encoding="utf-8") == saved
    pets.press("Close that file")
    assert "nothing to answer" in pets.caption


def test_a_test_file_with_no_labels_leads_here(pets, tmp_path):
    pets.arrange(view="data.errors")
    with answering(pets.window):
        pets.window.documents.tables.open_test(tmp_path / "asked.csv")
    assert (pets.scene.view, pets.scene.data.test) == ("data.predictions", None)
    assert pets.page.figures["answered"] == "3"
    assert 'No row has a label in "kind"' in pets.words


def test_the_answers_never_replace_the_file_that_was_answered(pets, tmp_path):
    press(pets, "Open a file to answer…", tmp_path / "asked.csv")
    # The name has no suffix, so the window itself asks whether to replace the file.
    texts = press(pets, "Save predictions…", tmp_path / "asked", "Replace", "Esc")
    assert "would replace asked.csv" in texts[-1]
    assert (tmp_path / "asked.csv").read_text(encoding="utf-8") == ASKED


def test_held_out_rows_are_answered_without_their_labels(pets, tmp_path):
    pets.arrange(data__test_share=0.34)
    assert "learnt from the 4 training rows, without the 2 held-out rows" in pets.caption
    header, *rows = listing(pets)
    assert (len(rows), "true" in header) == (2, False)
    press(pets, "Open a file to answer…", tmp_path / "asked.csv")
    pets.press("Learn from all rows")
    assert pets.page.figures["learnt_from"] == "6"
    assert "held-out" not in pets.caption


def test_a_cancelled_search_starts_again_at_a_click(pets, tmp_path):
    press(pets, "Open a file to answer…", tmp_path / "asked.csv")
    pets.arrange(data__cancelled=True)
    assert pets.page.figures["answered"] == "0"
    pets.click((50, 50))
    assert pets.page.figures["answered"] == "3"


def test_unused_columns_of_the_file_are_left_out_of_a_scene(pets, tmp_path):
    press(pets, "Open a file to answer…", tmp_path / "asked.csv")
    assert unused_data(pets.scene) == [Unused("pets.csv", "note"), Unused("asked.csv", "note")]
    before, cleaned = listing(pets), without_unused_data(pets.scene)
    assert cleaned.data.to_answer.titles == ("id", "size", "kind")
    pets.arrange(data=cleaned.data)
    assert listing(pets) == before


def test_a_saved_scene_is_answered_by_the_command(pets, tmp_path):
    press(pets, "Open a file to answer…", tmp_path / "asked.csv")
    with answering(pets.window, "Leave out"):
        pets.save_as(tmp_path / "work.knn")
    assert main(["predict", str(tmp_path / "work.knn"), "-o", str(tmp_path / "out.csv")]) == 0
    assert (tmp_path / "out.csv").read_text().split() == ["id,kind", "007,dog", "'=x,cat", "y,dog"]


def test_labels_in_the_file_to_answer_are_unused_since_no_view_shows_them(pets, tmp_path):
    pets.arrange(data__roles=pets.scene.data.roles.but(guessed=False))
    (tmp_path / "key.csv").write_text("id,size,kind\nx,9,secret\n", encoding="utf-8")
    press(pets, "Open a file to answer…", tmp_path / "key.csv")
    assert Unused("key.csv", "kind") in unused_data(pets.scene)
    cleaned = without_unused_data(pets.scene)
    assert [column.text(0) for column in cleaned.data.to_answer.columns] == ["x", "9", ""]
    assert not unused_data(cleaned)
