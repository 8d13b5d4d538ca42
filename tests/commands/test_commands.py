import json
import os
import signal
import subprocess
import sys

import pytest
from PIL import Image

from knngui.cli import main
from knngui.commands.arguments import UsageError
from knngui.commands.qt import needing_libraries
from knngui.files.scenes import read_scene, write_scene
from knngui.scene.base import put
from knngui.scene.points import Points
from knngui.scene.scene import Scene

TABLE = "id,age,pay,kind\n1,20,50000,é\n2,21,50900,é\n3,60,51000,b\n4,61,59000,b\n5,?,1,b\n"
COMMAND = [sys.executable, "-m", "knngui"]
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's displays and signals")


@pytest.fixture(autouse=True)
def table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.csv").write_text(TABLE, encoding="utf-8")


def report(capsys, *arguments):
    capsys.readouterr()
    assert main(["report", "--json", *arguments]) == 0
    return json.loads(capsys.readouterr().out)


def run_headless(*arguments, command=COMMAND, **variables):
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in screens}
    return subprocess.run(
        [*command, *arguments], env=environment | variables, capture_output=True, text=True
    )


def test_the_figures_of_a_table(capsys):
    found = report(capsys, "t.csv", "-k", "1", "-p", "inf", "--gaps", "skip")
    expected = {
        "points": 4,
        "skipped": 1,
        "classes": {"é": 2, "b": 2},
        "k": 1,
        "p": "inf",
        "loss": "0-1",
        "standardised": False,
        "units": "",
        "training_error": 0,
        "leave_one_out_error": 0.5,
        "columns": {"x": "age", "y": "pay", "label": "kind"},
        "skipped_lines": [6],
        "notes": [
            "Skipped 1 row with a missing or unreadable value: line 6.",
            'The label, "kind", is a guess. Choose with --label.',
            'Left out "id" (id). --features takes any.',
        ],
        "label_candidates": [],
        "left_out": {"id": "id"},
        "filled": {},
        "task": "classification",
        "features": ["age", "pay"],
        "label": "kind",
        "weights": "uniform",
        "best_k": 1,
        "best_k_error": 0.5,
        "confusion": {"é": {"é": 1, "b": 1}, "b": {"é": 1, "b": 1}},
        "deciding_column": "pay",
        "gives_label_away": [],
    }
    assert {name: found[name] for name in expected} == expected
    others = {"standardised_error", "baseline_error", "diagnosis", "cosine"}
    scores = {"accuracy", "accuracy_standard_error", "per_class", "rmse", "mae", "r2"}
    assert set(found) - set(expected) == others | scores


def test_standardising_changes_who_is_near(capsys):
    found = report(capsys, "t.csv", "-k", "1", "--standardise", "--gaps", "skip")
    assert found["leave_one_out_error"] == 0.25


def test_the_plain_report_says_what_it_took(capsys):
    assert main(["report", "t.csv", "--x", "3", "--y", "AGE"]) == 0
    text = capsys.readouterr().out
    assert "Took pay as x, age as y and kind as the label." in text
    assert "line 6" in text
    assert "every point votes" in text


@pytest.mark.parametrize(("xy", "training"), [([], None), ([(1, 2)], 0)])
def test_too_few_points_have_no_leave_one_out_error(capsys, tmp_path, xy, training):
    write_scene(tmp_path / "a.knn", put(Scene(), "playground.points", Points(xy)))
    found = report(capsys, "a.knn")
    assert (found["training_error"], found["leave_one_out_error"]) == (training, None)
    assert main(["report", "a.knn"]) == 0


def test_a_table_to_a_scene_and_back(capsys, tmp_path):
    assert main(["export", "t.csv", "-k", "3", "-p", "0.5", "--standardise", "-o", "a.KNN"]) == 0
    found = report(capsys, "a.KNN")
    assert (found["k"], found["p"], found["standardised"]) == (3, 0.5, True)
    assert main(["export", "a.KNN", "-o", "back.csv"]) == 0
    assert report(capsys, "back.csv")["classes"] == found["classes"]
    assert main(["export", "--panel", "loss", "-o", "b.knn"]) == 0
    assert read_scene(tmp_path / "b.knn").view == "loss"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("report", "FILE"),
        ("report absent.csv", "Cannot open absent.csv"),
        ("absent.knn", "Cannot open absent.knn"),
        ("report t.csv -k 0", "whole number from 1"),
        ("report t.csv -k 1e300", "at most 1,000"),
        ("report t.csv -k 5000", "at most 1,000"),
        ("report t.csv -p -1", "number from 0"),
        ("report t.csv -p nan", "number from 0"),
        ("report t.csv --x height", 'no column "height"'),
        ("report t.csv --x age --y age", "chosen twice"),
        ("report t.csv --x kind --label id", 'no numbers in "kind"'),
        ("report a.knn --x 1", "for reading a table"),
        ("report t.csv --features age --x pay", "either --features"),
        ("report t.csv --folds 1", "whole number from 2"),
        ("report t.csv --folds 6", "5 points, too few"),
        ("report t.csv --split 0.5 --test t.csv", "not allowed with"),
        ("report t.csv --encoding runic", 'no encoding "runic"'),
        ("report t.csv --encoding ascii", "not ascii text"),
        ("report t.csv --sheet Data", "no workbook"),
        ("report t.csv --label kind --regression", "No row has"),
        ("predict t.csv", "nothing to answer"),
        ("predict t.csv --query 1", "needs 2: age and pay"),
        ("predict t.csv --query 1,much", 'pay must be a number, not "much"'),
        ("export t.csv --regression -o a.png", "report and predict"),
        ("export --panel loss --weights squared -o a.knn", "no weights"),
        ("report t.csv --colour", "--colour"),
        ("export -o out.bmp", ".png, .svg"),
        ("export -o absent/out.knn", "Cannot write"),
        (f"export t.csv -o {'long' * 99}.knn", "Cannot write"),
        ("export -o out.png --size big", "1920x1080"),
        ("--size 999999x600", "at most 8,000 pixels"),
        ("export -o out.knn --plot canvas", "cannot be a scene"),
        ("export --panel loss -o out.png --plot curve", "loss_chart"),
        ("export -o out.png --curves", "end in .csv"),
        ("export -o out.png --view bayes.nothing", "no view 'bayes.nothing'"),
        ("export --x 1 -o out.png", "no FILE"),
        ("export t.csv -o t.csv", "table being read"),
    ],
)
def test_a_failure_is_one_line(capsys, arguments, cause):
    assert main(arguments.split()) != 0
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert "Unexpected" not in line


@pytest.mark.parametrize("name", ["\u0645\u06cc\u200c\u0634\u0648\u062f", "👩\u200d🎨"])
def test_a_class_name_keeps_its_joiners(capsys, tmp_path, name):
    (tmp_path / "t.csv").write_text(f"x,y,label\n1,1,{name}\n2,3,b\n", encoding="utf-8")
    assert main(["predict", str(tmp_path / "t.csv"), "-k", "1", "--query", "1,1"]) == 0
    assert name in capsys.readouterr().out.partition("Answer:")[2]


def test_a_doubtful_decimal_mark_can_be_given(capsys, tmp_path):
    (tmp_path / "t.csv").write_text("x;y;label\n1.234;1;a\n2.345;2;b\n")
    assert main(["report", "t.csv"]) == 1
    assert "--decimal comma" in capsys.readouterr().err
    assert main(["export", "t.csv", "--decimal", "comma", "-o", "a.knn"]) == 0
    assert read_scene(tmp_path / "a.knn").playground.points.xy[0, 0] == 1234


def test_the_version(capsys, monkeypatch):
    monkeypatch.setattr("importlib.metadata.version", {"knngui": "3.2"}.get)
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capsys.readouterr().out == "knngui 3.2\n"


def test_a_report_needs_no_qt_and_survives_an_ascii_terminal():
    script = "import sys; sys.modules['PySide6'] = None; import knngui.__main__"
    command = [sys.executable, "-c", script]
    done = run_headless("report", "t.csv", command=command, PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stderr) == (0, "")
    assert "\\xe9" in done.stdout


def test_a_picture_needs_no_display(tmp_path):
    done = run_headless("export", "t.csv", "--size", "640x400", "-o", "a.png")
    assert (done.returncode, done.stderr) == (0, "")
    with Image.open(tmp_path / "a.png") as image:
        assert image.size == (640, 400)


@linux
@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({}, "There is no display"),
        ({"QT_QPA_PLATFORM": "xcb"}, "There is no display"),
        ({"QT_QPA_PLATFORM": "none"}, "Unset QT_QPA_PLATFORM"),
    ],
)
def test_the_window_says_what_it_lacks_and_does_not_abort(variables, cause):
    done = run_headless(**variables)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 2
    assert cause in line


@pytest.mark.parametrize(
    ("library", "package"),
    [
        ("libEGL.so.1", "libegl1"),
        ("libglib-2.0.so.0", "libglib2.0-0"),
        ("libdbus-1.so.3", "libdbus-1-3"),
        ("libxcb-cursor.so.0", "libxcb-cursor0"),
    ],
)
def test_a_missing_library_is_named_with_its_package(library, package):
    with pytest.raises(UsageError, match=f"apt install {package}`"), needing_libraries():
        raise ImportError(f"{library}: cannot open shared object file: No such file or directory")


@linux
def test_ctrl_c_ends_a_report_without_a_traceback():
    os.mkfifo("slow.csv")
    with subprocess.Popen([*COMMAND, "report", "slow.csv"], stderr=subprocess.PIPE) as process:
        with open("slow.csv", "w"):  # This returns once the command has begun to read.
            process.send_signal(signal.SIGINT)
        assert process.stderr.read() == b"knngui: Interrupted.\n"
    assert process.returncode == 130


def test_a_report_takes_any_k_and_p_whichever_view_was_saved(capsys, tmp_path):
    write_scene(tmp_path / "a.knn", Scene(view="loss.split"))
    found = report(capsys, "a.knn", "-k", "150", "-p", "1")
    assert (found["k"], found["p"]) == (150, 1)


def test_the_rule_reaches_the_view_on_show(tmp_path):
    rule = ["-k", "15", "-p", "inf", "--weights", "squared"]
    assert main(["export", "--panel", "bayes", *rule, "-o", "a.knn"]) == 0
    bayes = read_scene(tmp_path / "a.knn").bayes
    assert (bayes.rule.k, bayes.rule.p, bayes.rule.weights) == (15, float("inf"), "squared")


@pytest.mark.parametrize(
    ("panel", "cause"), [("curse", "curse, p must be at least 0.1"), ("loss", "no p to set")]
)
def test_a_p_that_the_view_cannot_take_is_refused(capsys, panel, cause):
    assert main(["export", "--panel", panel, "-p", "0", "-o", "a.knn"]) != 0
    assert cause in capsys.readouterr().err
