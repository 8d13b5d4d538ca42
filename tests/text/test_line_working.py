"""The working of the Bayes error on a line, as text and as LaTeX."""

import shutil
import subprocess

import pytest

from knngui.model import LineMixture, Normal, Piecewise
from knngui.text.line_working import line_written

NAMES = ["Blue", "R&D ≤50%", *"CDEFGHIJ"]
BELLS = LineMixture([Normal(0, 10**0.5), Normal(6, 6**0.5)], [1, 1], [0, 1])


def boxes(*ends):
    return LineMixture([Piecewise(pair, [1, 1]) for pair in ends], [1, 1], [0, 1])


def line_working_text(world, names):
    return "\n".join(line_written(world, names).lines()) + "\n"


def line_working_latex(world, names):
    return "\n".join(line_written(world, names).latex()) + "\n"


def test_the_text_gives_the_threshold_and_each_intervals_share():
    lines = line_working_text(boxes((0, 2), (1, 4)), "AB").splitlines()
    assert "B: prior 0.5; uniform density 1/3 from 1 to 4." in lines
    assert "Threshold: x = 2" in lines
    rows = [line.split() for line in lines if line.startswith("x ")]
    assert rows == [
        ["x", "<", "2", "A", "0.5", "0.166667", "0.166667"],
        ["x", ">", "2", "B", "0", "0.333333", "0"],
    ]
    assert lines[-1] == "Bayes error = 0.166667 + 0 = 0.166667 = 1/6"


def test_a_far_threshold_and_a_variance_are_written_out():
    text = line_working_text(BELLS, NAMES)
    assert "mean 6 and variance 6." in text
    assert "3.055864 < x < 26.944136" in text
    assert text.endswith("= 0.140814\n")


def test_a_free_threshold_and_a_missing_one_are_explained():
    assert "any place from 1 to 2 is as good" in line_working_text(boxes((0, 1), (2, 3)), NAMES)
    assert "there is no threshold" in line_working_text(boxes((0, 1), (0, 1)), NAMES)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_the_latex_compiles_and_stays_on_the_page(tmp_path):
    shapes = [Normal(-i, 1 + i / 7) for i in range(9)] + [Piecewise([0, 1, 3], [0, 1, 0])]
    worlds = BELLS, boxes((0, 1), (2, 3)), LineMixture(shapes, [1] * 10, range(10))
    body = "".join(line_working_latex(world, NAMES) for world in worlds)
    assert body.isascii()
    assert "U+" not in body
    source = rf"\documentclass{{article}}\begin{{document}}{body}\end{{document}}"
    (tmp_path / "line.tex").write_text(source)
    command = ["pdflatex", "-interaction=nonstopmode", "line.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "Overfull" not in done.stdout
