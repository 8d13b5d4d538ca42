"""How the commands' time and memory grow with ten times the rows, or the columns. Linux only."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.timing import heading, row

SHAPES = (6_000, 24), (60_000, 24), (6_000, 240)
COMMANDS = {
    "predict, one query": "predict classes.csv --query {query}",
    "predict, 1,000 test rows": "predict classes.csv --test test.csv",
    "report on 1,000 test rows": "report classes.csv --test test.csv",
    "report": "report classes.csv",
    "report, 5 folds, standardised": "report classes.csv --folds 5 --standardise",
    "report, regression, 1/d": "report values.csv --weights distance",
    "export the playground": "export classes.csv --panel playground -o a.png",
    "export Neighbours": "export classes.csv --view data.neighbours -o a.png",
    "export Errors": "export classes.csv --view data.errors -o a.png",
    "export a scene": "export classes.csv --panel data -o a.knn",
}


def write_tables(folder: Path, n: int, d: int) -> None:
    """Four overlapping classes, in columns of unequal spread."""
    random = np.random.default_rng(0)
    labels = random.integers(4, size=n + 1_000)
    points = random.normal(size=(len(labels), d)) + random.normal(0, d**-0.5, (4, d))[labels]
    points *= random.uniform(0.5, 2, d)
    header = ",".join([*(f"x{column}" for column in range(d)), "target"])
    for name, rows, targets in (
        ("classes.csv", slice(n), labels),
        ("test.csv", slice(n, None), labels),
        ("values.csv", slice(n), points[:, :3].sum(axis=1)),
    ):
        table = np.column_stack([points, targets])[rows]
        np.savetxt(folder / name, table, "%.5g", ",", header=header, comments="")


def run(folder: Path, command: str) -> str:
    """The seconds and the peak megabytes of a command, from its start."""
    start = time.perf_counter()
    arguments = [sys.executable, "-m", "knngui", *command.split()]
    process = subprocess.Popen(
        arguments, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, f"knngui {command} failed"
    return f"{time.perf_counter() - start:.1f} s, {usage.ru_maxrss / 1e3:.0f} MB"


if __name__ == "__main__":
    heading("command", *(f"{n:,} × {d}" for n, d in SHAPES))
    with tempfile.TemporaryDirectory() as scratch:
        folders = [Path(tempfile.mkdtemp(dir=scratch)) for _ in SHAPES]
        for folder, shape in zip(folders, SHAPES, strict=True):
            write_tables(folder, *shape)
        for name, command in COMMANDS.items():
            commands = (command.format(query=",".join("1" * d)) for _, d in SHAPES)
            row(name, *map(run, folders, commands))
