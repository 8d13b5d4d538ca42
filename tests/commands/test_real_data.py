"""The Real data panel from the command line."""

from pathlib import Path

import pytest

from knngui.files.scenes import read_scene, write_scene
from knngui.scene.data import DataSettings
from knngui.scene.scene import Scene

TRAIN = "a,b,c,class\n0,0,9,x\n1,0,8,x\n5,5,1,y\n6,5,2,y\n"
TEST = "class,c,b,a\nx,9,1,1\nx,1,5,5\n"


@pytest.mark.parametrize(
    ("source", "options", "wrong"),
    [
        ("digits", "-k 1", 21),
        ("wine", "-k 1", 41),
        ("wine", "-k 1 --standardise", 8),
        ("iris", "-k 5", 5),
    ],
)
def test_a_report_on_a_scene_is_on_the_table_that_it_shows(command, source, options, wrong):
    write_scene(Path("a.knn"), Scene(view="data.errors", data=DataSettings(source)))
    found = command(f"report a.knn {options} --json")
    assert found["leave_one_out_error"] * found["points"] == pytest.approx(wrong)


def test_options_reach_the_panel_and_its_scene_answers_without_the_files(command):
    options = "-k 1 -p 1 --weights squared --standardise --features c,a --test test.csv"
    command(f"export train.csv --panel data {options} -o a.knn", train=TRAIN, test=TEST)
    for name in ("train.csv", "test.csv"):
        Path(name).unlink()
    assert read_scene(Path("a.knn")).view == "data.errors"
    found = command("report a.knn --json")
    wanted = {"k": 1, "p": 1, "weights": "squared", "standardised": True, "test_error": 0.5}
    assert found | wanted | {"features": ["c", "a"]} == found
    assert [each["answer"] for each in command("predict a.knn --json")] == ["x", "y"]
    assert command("predict a.knn --features a --query 5.2 --json")[0]["neighbours"][0]["line"] == 4
    by_folds = command("report a.knn --folds 2 --json")
    assert (by_folds["folds"], by_folds["test_error"]) == (2, 0.5)


def test_features_tick_the_columns_of_a_built_in_table(command):
    command("export --view data.errors --features PIXEL_1_3,64 --folds 4 -o a.knn")
    found = command("report a.knn --json")
    assert (found["features"], found["folds"]) == (["pixel_1_3", "pixel_8_8"], 4)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--panel data --features nose", 'no column "nose"'),
        ("--test test.csv", "--panel data"),
        ("--panel data --folds 101", "at most 100"),
    ],
)
def test_an_option_that_cannot_apply_is_refused(command, options, cause):
    assert cause in command(f"export {options} -o a.knn", status=2, test=TEST)


def test_an_export_does_not_replace_the_test_file(command):
    line = "export train.csv --panel data --test test.csv -o test.csv"
    assert "table being read" in command(line, status=2, train=TRAIN, test=TEST)
    assert Path("test.csv").read_text(encoding="utf-8") == TEST


def test_a_test_row_with_no_label_is_set_aside_only_where_it_is_not_answered(command):
    files, note = {"train": TRAIN, "test": TEST + "?,1,5,6\n"}, "test.csv: Set aside 1 row"
    assert note in command("report train.csv --test test.csv", **files)
    assert note in command("export train.csv --panel data --test test.csv -o a.knn")
    assert "Set aside" not in command("predict train.csv --test test.csv")


def test_the_regression_view_takes_two_columns_as_its_pairs(command):
    command("export pairs.csv --view loss.regression -o a.knn", pairs="x,y\n1,2\n2,3\n4,3\n")
    pairs = read_scene(Path("a.knn")).loss.regression.points.xy
    assert pairs.tolist() == [[1, 2], [2, 3], [4, 3]]
