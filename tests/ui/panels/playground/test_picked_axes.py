"""Axes that were picked to part the classes give an error that is too good, and say so."""

import json

import numpy as np
import pytest

from knngui.cli import main


@pytest.fixture
def noise(tmp_path):
    """40 rows whose 200 columns say nothing about the class."""
    rows = np.random.default_rng(0).normal(size=(40, 200)).round(3)
    header = [f"c{at}" for at in range(200)] + ["class"]
    lines = [[*map(str, row), "ab"[at % 2]] for at, row in enumerate(rows)]
    path = tmp_path / "noise.csv"
    path.write_text("\n".join(map(",".join, [header, *lines])), encoding="utf-8")
    return path


def test_the_window_calls_the_error_optimistic_until_the_points_are_replaced(user, noise):
    user.window.open(noise)
    user.press("Error curve")
    assert user.page.readouts[0].label == "Leave-one-out error, optimistic"
    assert "picked from 200 columns" in user.caption
    labels = [getattr(mark, "label", "") for mark in user.page.plots[-1].marks]
    assert "leave-one-out, optimistic" in labels
    user.choose("Example", "Moons")
    assert user.page.readouts[0].label == "Leave-one-out error"


@pytest.mark.parametrize(
    "fields",
    [
        {"view": "loss.split", "loss__split__source": "playground"},
        {"view": "curse.failure", "curse__source": "playground"},
    ],
)
def test_so_do_the_views_that_take_the_playgrounds_points(user, noise, fields):
    user.window.open(noise)
    user.arrange(**fields)
    assert "optimistic" in user.page.readouts[0].label


def test_so_do_the_commands_but_not_for_axes_that_were_given(noise, tmp_path, capsys):
    def notes(*arguments):
        capsys.readouterr()
        assert main(["report", *map(str, arguments), "--json"]) == 0
        return " ".join(json.loads(capsys.readouterr().out)["notes"])

    assert main(["export", str(noise), "-o", str(tmp_path / "a.knn")]) == 0
    assert "optimistic" in notes(tmp_path / "a.knn")
    assert "optimistic" in notes(noise, "--x", "c3")
    assert "optimistic" not in notes(noise, "--x", "c3", "--y", "c4")
