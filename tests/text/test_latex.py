"""The working as LaTeX: it compiles in a plain article, and stays on the page."""

import shutil
import subprocess

import numpy as np
import pytest

from knngui.model.knn.holding_out import LeftOut, work_out
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Names, Task
from knngui.text.latex import escaped, tables
from knngui.text.working import for_the_clipboard

CLASSES = ("α", "≤50K", "猫", "🙂", "[Zoë] ð", 'a"b\\{#~', "W" * 40, "a name of many words " * 4)


def copied(n, d, rule, size=1.0, scaling="none"):
    points = np.random.default_rng(0).normal(size=(n, d)) * size
    columns = tuple(f"Größe_{column} (µm²)" for column in range(d))
    task = Task(points, np.arange(n) % 8, scaling=scaling, names=Names(columns, "类别", CLASSES))
    (working,) = work_out(task, rule, LeftOut([0]), every_row=True)
    return for_the_clipboard(working, as_latex=True)


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("α", r"$\alpha$"),
        ("≤50K", r"$\leq$50K"),
        ("Zoë", r"Zo\"{e}"),
        ("猫", "{[}U+732B]"),
        ("1e-07", "$10^{-7}$"),
        ("-2.5e+12", r"$-2.5 \times 10^{12}$"),
        ("-3", "$-$3"),
        ("type-1e", "type-1e"),
    ],
)
def test_names_and_numbers(text, latex):
    assert escaped(text) == latex


def test_a_long_wide_table_is_split_and_keeps_every_cell():
    rows = [[f"r{row}c{column}." for column in range(12)] for row in range(61)]
    parts = tables(rows, ">" * 12)
    assert all(part.count(r"\\") <= 21 for part in parts)
    assert len(parts) == 2 * 3
    assert all("r0c0." in part for part in parts)
    assert all(cell in "".join(parts) for row in rows for cell in row)


def test_no_number_keeps_its_e():
    latex = copied(5, 2, Rule(3), size=1e-7)
    assert r"\times 10^{-7}" in latex
    assert "e-0" not in latex
    assert latex.isascii()


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_it_compiles_and_nothing_runs_off_the_page(tmp_path):
    bodies = [copied(60, 2, Rule(5)), copied(12, 13, Rule(4, weights="squared"))]
    bodies += [copied(9, 4, Rule(3, p), 1e-7) for p in (0, 1e-7, 1, 2, 3, np.inf)]
    bodies.append(copied(9, 4, Rule(3), 1e9, "standardised"))
    every_sign = "".join(map(chr, [*range(32, 0x400), *range(0x2000, 0x2270)]))
    bodies.append("\\raggedright " + escaped(every_sign))
    start = "\\documentclass{article}\\begin{document}\n"
    (tmp_path / "working.tex").write_text(start + "\n".join(bodies) + "\n\\end{document}\n")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "working.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout
    assert "Overfull" not in done.stdout
