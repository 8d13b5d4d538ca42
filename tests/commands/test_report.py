"""`report` on whole tables: folds, test files, regression and the best k."""

import os
import re
import subprocess
import sys

import numpy as np
import pytest
from sklearn.datasets import load_digits, load_wine

from knngui.files.scenes import write_scene
from knngui.model.knn.validation import Task, by_folds
from knngui.scene.playground import Playground, standardised
from knngui.scene.points import Points
from knngui.scene.scene import Scene

TRAIN = "u,v,kind\n0,0,a\n1,100,a\n9,40,b\n10,60,b\n"
PAIRS = "t,height\n1,2\n2,4\n4,5\n7,12\n"


def as_text(data):
    return "".join(",".join(map(str, row)) + "\n" for row in np.c_[data.data, data.target])


def test_all_the_columns_give_the_known_errors(command):
    digits = command("report t.csv -k 1 --json", t=as_text(load_digits()))
    assert (len(digits["features"]), digits["leave_one_out_error"]) == (64, 21 / 1797)
    assert digits["columns"] == {"label": "column 65"}
    assert "(41 of 178)" in command("report t.csv -k 1", t=as_text(load_wine()))
    assert "(8 of 178)" in command("report t.csv -k 1 --standardise")


@pytest.mark.parametrize(
    "test",
    ["kind,note,V,u\na,x,45,1\nb,y,50,9\nc,z,0,0\n", "1,45,a\n9,50,b\n0,0,c\n"],
    ids=["by name", "by place"],
)
def test_a_test_file(command, test):
    found = command("report t.csv --test u.csv -k 1 --json", t=TRAIN, u=test)
    assert (found["test_error"], found["test_points"]) == (2 / 3, 3)
    assert found["confusion"]["a"] == {"a": 0, "b": 1, "c": 0}
    assert found["confusion"]["c"] == {"a": 1, "b": 0, "c": 0}


def test_scales_come_from_the_training_rows_alone(command):
    test = "u,v,kind\n1,45,a\n100000,50,b\n"  # With these rows, u would count for nothing.
    found = command("report t.csv --test u.csv -k 1 --standardise --json", t=TRAIN, u=test)
    assert found["test_error"] == 0


@pytest.mark.parametrize(
    ("test", "cause"),
    [
        ("u,w,kind\n1,2,a\n", 'no column "v"'),
        ("t,w,kind\n1,2,a\n", 'no columns "u" and "v"'),
        ("u,v\n1,2\n", "no labels"),
        ("1,2,3,a\n", "4 columns"),
    ],
)
def test_a_test_file_that_does_not_fit(command, test, cause):
    assert cause in command("report t.csv --test u.csv", 1, t=TRAIN, u=test)


def test_a_test_file_in_another_unit_is_refused(command):
    line, table = "report t.csv --test u.csv -k 1 --json", "u,kind\n1 cm,a\n5 cm,b\n"
    assert '"u" in mm, and the training table in cm' in command(
        line, 1, t=table, u="u,kind\n10 mm,a\n50 mm,b\n"
    )
    assert command(line, u="u,kind\n2,a\n4,b\n")["test_error"] == 0


def test_many_training_rows_are_only_tested(command):
    found = command("report t.csv --test u.csv --json", t=TRAIN + "0,0,a\n" * 19_997, u=TRAIN)
    assert (found["training_error"], found["leave_one_out_error"]) == (None, None)


def test_as_many_folds_as_rows_are_leave_one_out(command):
    found = command("report t.csv --folds 178 --json", t=as_text(load_wine()))
    assert found["fold_error"] == found["leave_one_out_error"] > 0.2
    text = command("report t.csv --folds 5")
    assert text == command("report t.csv --folds 5")
    assert re.search(r"best k +1 of 1 to 50, by the error by 5 folds\n.*optimistic", text)


def test_regression_has_mean_squared_errors(command):
    found = command("report t.csv --regression -k 1 --json", t=PAIRS)
    assert (found["task"], found["label"], found["confusion"]) == ("regression", "height", None)
    assert found["leave_one_out_error"] == (4 + 4 + 1 + 49) / 4


def test_a_question_names_its_option(command):
    assert "--labels keep" in command("report t.csv", 1, t="x,y,label\n1,2,AA\n3,4,Aa\n")


@pytest.mark.skipif(sys.platform != "linux", reason="needs a pseudo-terminal")
def test_a_terminal_shows_progress_and_ctrl_c_stops_it(tmp_path):
    import termios

    np.savetxt(tmp_path / "t.csv", np.random.default_rng(0).integers(9, size=(30_000, 30)), "%d")
    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    line = [sys.executable, "-m", "knngui", "report", tmp_path / "t.csv", "-p", "3"]
    with subprocess.Popen(line, stderr=terminal) as process:
        os.close(terminal)
        shown = b""
        while b"Ctrl+C stops" not in shown:
            shown += os.read(screen, 1_000)
        process.send_signal(2)
    os.close(screen)
    assert process.returncode == 130


def test_a_playground_s_folds_hold_unless_others_are_asked_for(command, tmp_path):
    wine = load_wine()
    playground = standardised(Playground(points=Points(wine.data[:, :2], wine.target), folds=2))
    write_scene(tmp_path / "a.knn", Scene(playground=playground))
    task = Task(wine.data[:, :2], wine.target, scaling="standardised")
    found = command("report a.knn --json")
    assert (found["folds"], found["fold_error"]) == (2, by_folds(task, playground.rule, 2).error())
    assert command("report a.knn --folds 3 --json")["folds"] == 3
    tested = command("report a.knn --test u.csv --json", u="13,2,Blue\n")
    assert (tested["fold_error"], tested["test_points"]) == (found["fold_error"], 1)
