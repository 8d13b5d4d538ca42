"""Worked exercises, solved from the first screen with the mouse and the keys."""

import numpy as np
import pytest
from PySide6.QtCore import Qt

from knngui.model import distances
from knngui.model.knn.holding_out import shuffled_folds
from knngui.model.knn.validation import Task, by_folds
from knngui.ui.panels.common.share_bar import ShareBar
from knngui.ui.plot.marks import Areas, Boundary
from tests.ui.panels.student import EXERCISE, copied, rows, votes, write
from tests.ui.reading import marks


@pytest.fixture
def student(user):
    user.press("Type your own")
    write(user, *EXERCISE)
    return user


def bar(user):
    (found,) = marks(user, ShareBar, 1)
    return {key.text: total for key, total, _ in found.parts}, found.on_a_tie


def answer(user):
    user.settle()
    return user.find("Query").accessibleDescription().split(".")[0]


def test_classify_a_query_and_see_which_neighbours_tie(student):
    student.type("Query", "3, 2")
    far = [float(row[4]) ** 2 for row in rows(student)]
    assert far == pytest.approx([5, 2, 5, 5, 5, 2, 4, 8, 1, 10], abs=0.005)
    for k, totals, voters in [
        (1, {"B": "1"}, {9: "1"}),
        (2, {"B": "1½", "A": "½"}, {2: "½ tie", 6: "½ tie", 9: "1"}),
        (3, {"B": "2", "A": "1"}, {2: "1", 6: "1", 9: "1"}),
        (
            5,
            {"B": "3", "A": "2"},
            dict.fromkeys([2, 6, 7, 9], "1") | dict.fromkeys([1, 3, 4, 5], "¼ tie"),
        ),
    ]:
        student.type("k", str(k))
        assert (answer(student), votes(student)) == ("B", voters)
        assert bar(student) == (totals, k == 2)
        assert ("The answer rests on that tie" in student.caption) == (k == 2)
    student.press("Weights: 1/d")
    assert "Totals at k = 5: A 1.15432, B 2.20711." in copied(student, "text")
    student.press("Weights: 1/d²")
    assert bar(student)[0] == {"B": "1.75", "A": "0.7"}
    student.press("Weights: Equal votes")
    student.type("k", "1")
    student.press("p: ∞")
    assert votes(student) == dict.fromkeys([2, 6, 9], "⅓ tie")
    assert bar(student) == ({"B": "⅔", "A": "⅓"}, True)


def test_the_working_is_copied_as_text_and_as_latex(user):
    user.press("Type your own")
    write(user, "0, 0, 50% & $more", "3, 4, a_b\\")
    user.type("k", "1")
    user.type("Query", "(3, 0)")
    assert copied(user, "text").splitlines() == [
        "Query (3, 0): k = 1, p = 2 (Euclidean distance), equal votes",
        "Point 1: d = √(3² + 0²) = 3",
        "point  x₁  x₂  distance  class        vote",
        "    1   0   0         3  50% & $more     1",
        "    2   3   4         4  a_b\\",
        "Totals at k = 1: 50% & $more 1.",
        "Answer: 50% & $more",
    ]
    assert copied(user, "LaTeX").splitlines()[3:12] == [
        r"Point 1: $d = \sqrt{3^2 + 0^2} = 3$",
        "",
        r"\medskip",
        r"\begin{tabular}{rrrrlr}",
        r"point & x$_1$ & x$_2$ & distance & class & vote \\",
        r"\hline",
        r"1 & 0 & 0 & 3 & 50\% \& \$more & 1 \\",
        r"2 & 3 & 4 & 4 & a\_b\textbackslash{} &  \\",
        r"\end{tabular}",
    ]


def test_leave_one_out_and_the_best_k(student):
    student.press("Mistakes")
    for k, error, wrong in [
        (1, "3 of 10", "points 5, 8 and 9 get"),
        (3, "2 of 10", "points 5 and 9 get"),
        (8, "2 of 10", "points 5 and 9 get"),
        (9, "10 of 10", "10 points get"),
    ]:
        student.type("k", str(k))
        assert student.page.figures["leave_one_out_error"] == error
        assert wrong in student.caption
    student.press("Error curve")
    assert student.page.plots[-1].title.startswith("Best k = 3")


def test_a_point_that_is_clicked_or_ringed_has_no_vote_of_its_own(student):
    student.type("k", "1")
    student.press("Mistakes")
    student.settle()
    student.hover((3, 3))
    assert student.caption.startswith("Point 9 is left out")
    assert "but it is B: a mistake" in student.caption
    student.click((2, 4))
    student.hover((6, 3))
    assert "the earliest nearest point decides: A, which is right" in student.caption
    assert (votes(student), rows(student)[3][4]) == ({3: "½ tie", 9: "½ tie"}, "left out")
    assert student.find("Query").text() == "point 4"
    student.click((2, 4))
    assert student.find("Query").text() == ""
    student.type("Query", "point 5")
    assert votes(student) == {8: "1"}
    student.type("Query", "4, 4")
    assert votes(student) == {5: "1"}
    student.drag((6, 1), (5.5, 1.5))
    assert student.scene.playground.probe == (4, 4)


def test_folds_give_the_model_s_error_and_a_click_leaves_a_whole_fold_out(student):
    student.press("Units, scaling and a line")
    student.press("Standardise axes")
    student.press("Error curve")
    student.choose("Error by", "2 folds")
    playground = student.scene.playground
    task = Task(playground.points.xy, playground.points.labels, scaling="standardised")
    expected = by_folds(task, playground.rule, 2)
    student.settle()
    assert student.find("Figures").text().startswith(f"2-fold error: {expected.count()} of 10")
    student.type("Query", "point 1")
    fold_of = shuffled_folds(len(task), 2)
    others = (fold_of != fold_of[0]).nonzero()[0]
    scaled = task.with_rows(others).measured(task.points)
    listed = [row[5] for row in rows(student)]
    assert [row for row, far in enumerate(listed) if far != "left out"] == others.tolist()
    far = distances(scaled[:1], scaled[others], 2)[0]
    assert [float(listed[row]) for row in others] == pytest.approx(far, abs=5e-4)


def test_x_in_centimetres_changes_the_answer_and_scaling_undoes_that(student):
    student.type("k", "1")
    student.type("Query", "2.4, 2.6")
    assert (answer(student), votes(student)) == ("B", {9: "1"})
    student.press("Units, scaling and a line")
    student.type("x₁ times", "100")
    assert (answer(student), votes(student)) == ("A", {4: "1"})
    assert "x₁ times 100" in copied(student, "text")
    student.press("Min–max scaling")
    assert float(rows(student)[8][4]) == pytest.approx(np.hypot(0.6 / 5, 0.4 / 3), abs=5e-4)
    student.press("Standardise axes")
    assert not student.find("Min–max scaling").isChecked()
    assert "factors make no difference" in student.caption


def test_typed_points_in_unlike_units_are_in_view_and_standardising_turns_the_answer(user):
    user.press("Type your own")
    write(user, "20, 50000, A", "60, 51000, B")
    user.type("k", "1")
    user.type("Query", "21, 50900")
    assert answer(user) == "B"
    assert abs((user.position((60, 51000)) - user.position((20, 50000))).x()) > 300
    user.press("Units, scaling and a line")
    user.press("Standardise axes")
    assert answer(user) == "A"


@pytest.mark.parametrize("p", ["2", "½"])
def test_the_voronoi_cells_are_those_of_the_nearest_points(user, p):
    user.press("Voronoi cells, grid and more")
    user.press("Voronoi cells")
    user.press(f"p: {p}")
    cells, playground = marks(user, Boundary, 0)[-1], user.scene.playground
    pixels = np.stack(np.meshgrid(cells.grid.xs[::9], cells.grid.ys[::9]), axis=-1)
    nearest = distances(pixels.reshape(-1, 2), playground.points.xy, playground.rule.p).argmin(
        axis=1
    )
    assert (cells.labels[::9, ::9].ravel() == nearest).all()
    assert "Set k = 1" in user.caption


def test_points_and_the_probe_snap_to_the_grid(student):
    student.press("Voronoi cells, grid and more")
    student.press("Snap to grid")
    student.click((3.1, 0.9))
    student.drag((1, 3), (1.4, 2.1))
    student.click((4.9, 2.2))
    student.click((2.9, 2.1), modifier=Qt.ShiftModifier)
    playground = student.scene.playground
    assert playground.points.xy[[2, -1]].tolist() == [[1.5, 2], [3, 1]]
    assert (len(playground.points), playground.probe, playground.layers.grid) == (11, (3, 2), True)


def test_a_one_column_table_lies_on_a_line(user, tmp_path):
    (tmp_path / "line.csv").write_text("x,class\n0.5,A\n3,A\n4.5,B\n9.5,B\n", encoding="utf-8")
    user.window.open(tmp_path / "line.csv")
    user.type("k", "1")
    user.press("p: ∞")
    user.type("Query", "4")
    assert rows(user)[1:3] == [["2", "3", "A", "1.000", ""], ["3", "4.5", "B", "0.500", "1"]]
    (band,) = marks(user, Areas, 0)
    assert (band.labels[0] == (band.grid.xs > 3.75)).all()
    user.click((7, 0.5))
    assert user.scene.playground.points.xy[-1] == pytest.approx((7, 0))


def test_points_on_a_line_can_be_typed(user):
    user.press("Type your own")
    user.press("Units, scaling and a line")
    user.press("Points on a line")
    write(user, "1, +", "2, -", "5, -")
    user.type("k", "1")
    user.type("Query", "1.4")
    assert (answer(user), len(rows(user)[0])) == ("+", 5)


def test_the_query_s_tool_moves_it_and_adds_no_point(student):
    student.type("Query", "3, 2")
    student.press("Tool: Query")
    student.drag((1, 1), (2, 2))
    playground = student.scene.playground
    assert (playground.probe, len(playground.points)) == (pytest.approx((2, 2)), 10)
