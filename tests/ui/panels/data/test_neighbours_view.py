import numpy as np
import pytest
from PySide6.QtCore import QEvent

from knngui.files.opening import Opened
from knngui.scene.scene import Scene
from knngui.table.roles import Roles
from knngui.ui.panels.data.tiles import Tile
from knngui.ui.plot.marks import CardTable
from tests.model.data.strokes import PRACTICE
from tests.ui.user import LEFT, RIGHT

PAD, NEAREST, MAP = "Drawing pad", "Nearest rows", "Map of the rows"


def marks(user, name, kind):
    user.settle()
    return [mark for mark in user.canvas(name).shown.marks if isinstance(mark, kind)]


def strokes(style):
    return [[tuple(place) for place in 260 * np.array(each) + 70] for each in PRACTICE[style]]


def said(user):
    user.settle()
    return user.find(PAD).accessibleDescription()


def test_the_panel_opens_on_a_digit_whose_neighbours_are_other_rows(user):
    user.arrange(data__source="digits")
    user.keys("Ctrl+5")
    assert said(user).startswith("0")
    assert user.find(PAD).hasFocus()
    tiles = marks(user, NEAREST, Tile)
    assert [tile.lines[1] for tile in tiles[1:]] == ["11", "12.8", "13.1"]
    assert "29% of the variance" in user.canvas(MAP).shown.title


def test_the_answer_follows_a_stroke_and_each_stroke_is_one_undo_step(user):
    user.keys("Ctrl+5")
    (first, *rest), second = strokes("7 crossed")
    user.mouse(QEvent.MouseButtonPress, first, LEFT, LEFT)
    seen = set()
    for place in rest:
        user.mouse(QEvent.MouseMove, place, held=LEFT)
        seen.add(marks(user, NEAREST, Tile)[1].shades.tobytes())
    user.mouse(QEvent.MouseButtonRelease, rest[-1], LEFT)
    assert len(seen) == len(rest)
    user.drag(*second)
    assert said(user).startswith("7")
    assert max(user.colour_at(second[1])) < 60
    user.keys("Ctrl+Z")
    assert len(user.scene.data.strokes) == 1
    assert min(user.colour_at(second[1])) > 200
    user.click((9, 9), RIGHT)
    user.drag(*strokes("3 round")[0])
    assert said(user).startswith("3")
    user.keys("Ctrl+N")
    assert said(user).startswith("0")


def test_a_digit_can_be_drawn_by_keys(user):
    user.keys("Ctrl+5", "Up", "Return", *["Down"] * 12, "Return")
    assert said(user).startswith("1")
    user.keys("Delete")
    assert not user.scene.data.strokes


def test_a_shifted_digit_is_farther_from_itself_than_from_others(user):
    user.window.documents.begin_with(Opened(Scene()))  # A plain scene has the 8×8 digits.
    user.keys("Ctrl+5")
    user.type("Row", "14")
    assert said(user).startswith("3")
    user.type("Shift x", "2")
    assert not said(user).startswith("3")
    assert "67 from itself, but only 54.1 from another" in user.caption
    assert not user.window.store.dirty


def test_a_click_on_the_map_picks_that_row(user):
    user.keys("Ctrl+5")
    user.arrange(data__source="wine")
    xy = user.canvas(MAP).shown.handles
    user.click(xy[row := xy[:, 0].argmax()], on=MAP)
    assert user.scene.data.row == row
    assert "1680" in user.find("Query").text()


def test_a_column_in_large_units_decides_until_standardised_or_unticked(user):
    user.keys("Ctrl+5")
    user.choose("Data", "Wine")
    assert "Proline makes up 94%" in user.caption
    user.press("Scaling: Standardised")
    assert "No column makes up more" in user.caption
    user.press("Scaling: As given")
    user.arrange(data__roles=Roles(tuple(range(12)), 13))
    assert user.page.figures["d"] == "12"
    (table,) = marks(user, "Columns of the query", CardTable)
    assert [row[0] for row in table.rows] == list(user.scene.data.table.titles[:12])
    assert sum(row[-1].share for row in table.rows) == pytest.approx(1)
    assert "Magnesium makes up" in user.caption


def test_a_typed_query_is_answered_in_the_features(user):
    user.keys("Ctrl+5")
    user.arrange(data__source="iris", data__roles=Roles((2, 3), 4), data__rule__k=1)
    user.type("Query", "6.9, 2.3")
    assert user.page.figures["answer"] == "Virginica"
    assert user.find("Query").accessibleDescription().startswith("Virginica")
    assert "truth" not in user.page.figures
    row, _, distance, _ = marks(user, NEAREST, CardTable)[0].rows[0]
    assert (row, distance) == ("119", "0")
    user.type("Query", "1, 2, 3")
    assert "needs 2" in user.words
    user.type("Row", "151")
    assert "from 1 to 150" in user.words
