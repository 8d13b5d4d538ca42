import csv

import numpy as np
import pytest

from knngui.files.csv_out import write_points, write_rows
from knngui.files.opening import open_file
from knngui.files.tables.options import Options
from knngui.scene.playground import Playground, with_data
from knngui.scene.points import Points


def cells(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize(
    ("names", "axes"),
    [
        (("Pass", "Fail"), ("x₁", "x₂")),
        (("-1", "1"), ("width (cm)", "mass, dry")),
        (("=1+1", "@SUM(A1)"), ("=A1", "+y")),
        (("NA", "?"), ("b", "a")),
        (("-", "'-"), ("2019", "2020")),
        (('say "hi"; 1;2', "<b>é</b>"), ("id", "class")),
        (("Total", "# two"), ("# of rooms", "#")),
        (("a", "b"), ("Size:", "1")),
    ],
)
def test_points_read_back_the_same(tmp_path, names, axes):
    xy = np.random.default_rng(0).normal(size=(12, 2)) * [1e-7, 1e9]
    before = with_data(Playground(), Points(xy, np.arange(12) % 2), names, axes)
    write_points(tmp_path / "out.csv", before)
    after = open_file(tmp_path / "out.csv").scene.playground
    assert (after.points, after.classes, after.axes) == (before.points, before.classes, axes)
    header, *rows = cells(tmp_path / "out.csv")
    words = {*header, *(row[2] for row in rows)} - {"-1"}
    assert not any(word.startswith(("=", "+", "-", "@")) for word in words)


@pytest.mark.parametrize("xy", [[(0, 1)], [(1, 1.234), (2, 2.345), (3, 3.456), (4, 950)]])
def test_a_few_round_points_read_back(tmp_path, xy):
    before = Playground().but(points=Points(xy))
    write_points(tmp_path / "out.csv", before)
    assert open_file(tmp_path / "out.csv").scene.playground.points == before.points


def test_points_on_a_line_read_back_on_a_line(tmp_path):
    before = with_data(Playground(), Points([(1.5, 0), (3, 0)], [0, 1]), ("a", "b"), ("t", ""))
    write_points(tmp_path / "out.csv", before)
    assert cells(tmp_path / "out.csv") == [["t", "label"], ["1.5", "a"], ["3.0", "b"]]
    assert open_file(tmp_path / "out.csv").scene.playground == before


def test_classes_named_for_colours_keep_them(tmp_path):
    before = Playground().but(points=Points([(0, 0), (1, 1)], [2, 0]))
    write_points(tmp_path / "out.csv", before)
    after = open_file(tmp_path / "out.csv").scene.playground
    assert after.classes == (before.classes[0], before.classes[2])


def test_two_classes_named_for_one_colour_do_not_look_alike(tmp_path):
    (tmp_path / "t.csv").write_text("x,y,label\n1,2,red\n3,4,Red\n")
    playground = open_file(tmp_path / "t.csv", options=Options(labels="keep")).scene.playground
    assert [(style.colour, style.marker) for style in playground.classes] == [(0, 0), (1, 1)]


def test_rows_keep_every_digit_and_run_no_formula(tmp_path):
    write_rows(tmp_path / "c.csv", ["k", "=risk"], [(np.float64(10), -1 / 3), (np.nan, "=a")])
    assert cells(tmp_path / "c.csv") == [["k", "'=risk"], ["10", repr(-1 / 3)], ["", "'=a"]]
