import numpy as np
import pytest

from knngui.model.knn.holding_out import HoldOut, shuffled_folds
from knngui.model.knn.rule import Rule
from knngui.scene.data import OWN, DataSettings
from knngui.table.table import table_of
from knngui.ui.panels.data.answers import Matrix
from knngui.ui.panels.data.listing import listed_with_workings
from knngui.ui.panels.data.measuring import measure
from knngui.ui.panels.data.tiles import Tile
from knngui.ui.panels.views import views_of
from tests.ui.user import pixels_of

ANSWERS, ROWS = "Answers against the truth", "Rows with their neighbours"


def test_the_digits_errors_and_the_rows_of_a_cell(user):
    user.arrange(view="data.errors", data__source="digits", data__rule__k=1)
    figures = user.page.figures
    assert (figures["error"], figures["wrong"], figures["best_k"]) == ("1.2%", "21 of 1,797", "3")
    assert "optimistic" in user.caption
    user.click((5, 0.02))
    assert user.page.figures["wrong"] == "22 of 1,797"
    matrix = next(mark for mark in user.canvas(ANSWERS).shown.marks if isinstance(mark, Matrix))
    user.click(np.add(matrix.corner, matrix.cell * np.array([1.5, 8.5])), on=ANSWERS)
    user.settle()
    card = user.canvas(ROWS).shown
    assert f"{matrix.counts[8, 1]} labelled 8, answered 1" in card.title
    row, *neighbours = [mark for mark in card.marks if isinstance(mark, Tile)][:6]
    assert row.lines == ["8 → 1"]
    assert sum(tile.lines[0].text == "1" for tile in neighbours) >= 3
    user.click((20, 20), on=ROWS)
    user.settle()
    assert user.canvas(ROWS).shown.title.startswith("3–")


@pytest.mark.parametrize(("folds", "tested"), [(None, False), (4, False), (None, True)])
def test_the_listed_neighbours_are_those_that_gave_the_answer(folds, tested):
    wine = DataSettings("wine").setup.task
    task = wine.with_rows(np.arange(0, 178, 2)).but(scaling="standardised")
    test = wine.with_rows(np.arange(1, 178, 2)) if tested else None
    measured = measure(task, Rule(1, 1.0), HoldOut(folds, test=test), 50)
    found, rows = measured.validation, np.arange(0, 89, 3)
    for row, working in zip(rows, listed_with_workings(measured, 4, rows).workings, strict=True):
        assert working.answer == found.answers(4)[row]
        assert (task.targets[working.index] == working.targets).all()
        fold_of = shuffled_folds(len(task), folds or len(task))
        assert tested or fold_of[row] not in fold_of[working.index]


def test_the_search_can_be_cancelled_and_begun_again(user):
    user.arrange(view="data.errors", data__source="wine", data__cancelled=True)
    assert "data errors" not in user.page.answers
    user.click((100, 100))
    assert user.page.figures["wrong"] == "46 of 178"


def test_play_adds_the_real_columns_and_then_noise(user):
    user.arrange(
        view="data.dimensions", data__source="wine", data__scaling="standardised", data__rule__k=1
    )
    assert user.page.figures["error"] == "4.5%"
    user.keys("Space", "Space")
    first = user.page.figures
    assert (first["real"], first["noise"]) == ("1 of 13", "0")
    user.keys("Space")
    user.window.playback.advance(60)
    last = user.page.figures
    assert (last["d"], last["real_error"]) == ("1,013", "4.5%")
    assert min(float(each["error"][:-1]) for each in (first, last)) > 25
    user.click((13, 0.3))
    assert user.scene.data.added == 0
    user.press("Scaling: As given")
    assert "one column dwarfs the rest" in user.caption


@pytest.mark.parametrize(
    ("features", "target"),
    [
        ([[1.0]], [0]),
        ([[1.0], [1.0]], [0, 0]),
        ([[1e100, 0, 0], [-1e100, 1e-300, 0], [3, 4, 0]], [5.0, 5.0, 5.0]),
        (np.eye(64)[:3], [1e100, -1e100, 0.5]),
        (np.arange(300.0).reshape(100, 3), range(100)),
    ],
    ids=["one row", "equal rows", "huge values", "images with numbers", "100 classes"],
)
def test_every_view_draws_an_odd_table(user, features, target):
    features, target = np.array(features), np.array(target)
    titles = [f"<b>{at}" for at in range(features.shape[1])]
    classes = tuple(f"class {at}" for at in {*target}) if target.dtype.kind == "i" else ()
    table = table_of("odd", features, target, titles, "y", classes)
    for fields in {"rule": Rule(1000, 1e-3, "squared")}, {"rule": Rule(3, 0.0), "measure": "folds"}:
        settings = DataSettings(OWN, table, row=500, cell=(99, 99), **fields)
        for view in views_of("data"):
            user.arrange(view=view.key, data=settings)
            assert pixels_of(user.canvas().grab().toImage()).std() > 0
            assert "nan" not in user.caption + "".join(user.page.figures.values())
            user.window.grab()


def test_a_k_that_ties_with_the_best_is_not_told_of_a_better_one(user):
    user.arrange(view="data.errors", data__source="iris", data__rule__k=21)
    figures = user.page.figures
    assert (figures["best_k"], figures["best_error"]) == ("11", figures["error"])
    assert "No k of 1–50 does better" in user.caption
    user.type("k", "1")
    assert "The best k of 1–50 is 11" in user.caption
