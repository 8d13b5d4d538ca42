"""How soon things first show: the window, a large table, and each lesson step. Needs a display."""

import compileall
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from PySide6.QtWidgets import QApplication

import knngui
from benchmarks.driving import idle, open_window
from benchmarks.timing import heading, row
from knngui.files.csv_out import write_points
from knngui.model import shapes
from knngui.scene.playground import Playground, with_data
from knngui.scene.points import Points

EMPTY = """
import os, PySide6, pyqtgraph as pg
class Plot(pg.PlotWidget):
    def paintEvent(self, event):
        super().paintEvent(event)
        os._exit(0)
app = pg.mkQApp()
plot = Plot()
plot.resize(1280, 720)
plot.show()
app.exec()
"""

# The command itself, ended by the first paint that shows regions; with WHOLE, the final ones.
COMMAND = """
import os, resource, sys
os.environ["XDG_DATA_HOME"] = sys.argv.pop()
from knngui.cli import main
from knngui.ui.plot.marks import Areas
from knngui.ui.canvas.canvas import Canvas
paint = Canvas.paintEvent
def painted(canvas, event):
    paint(canvas, event)
    plot = canvas.shown
    if any(isinstance(m, Areas) and (not WHOLE or m.grid == plot.frame.grid) for m in plot.marks):
        print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024, flush=True)
        os._exit(0)
Canvas.paintEvent = painted
main(sys.argv[1:])
"""


def launch(program: str, *arguments: str) -> tuple[float, str]:
    """The seconds from starting a Python program to its end, and the last thing it printed."""
    start = time.perf_counter()
    command = [sys.executable, "-c", program, *arguments]
    printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    return time.perf_counter() - start, printed.strip().rpartition("\n")[2]


def first_pictures(folder: str) -> None:
    compileall.compile_dir(Path(knngui.__file__).parent, quiet=1)  # As installing it does.
    first, whole = (f"WHOLE = {flag}{COMMAND}" for flag in (False, True))
    pairs = [(launch(EMPTY)[0], launch(first, folder)[0]) for _ in range(7)]
    empty, ours = map(median, zip(*pairs, strict=True))
    heading("first picture", "empty pyqtgraph window", "ratio")
    row(f"{ours:.2f} s", f"{empty:.2f} s", f"{ours / empty:.2f}")

    table = Path(folder) / "large.csv"
    write_points(table, with_data(Playground(), Points(*shapes.spirals(100_000, 0.3, 5, 3))))
    heading("`knngui` on a table of 100,000 rows", "from the command's start", "peak memory")
    for name, program in (("first regions", first), ("exact regions", whole)):
        seconds, megabytes = min(launch(program, str(table), folder) for _ in range(3))
        row(name, f"{seconds:.2f} s", f"{megabytes} MB")


def lesson_steps() -> None:
    """From Page Down until the step is painted, and until each of its jobs has shown something."""
    user = open_window()
    stage, player = user.window.page_widget, user.window.player
    painted, filled = [], []
    while player.step is None or player.asking or player.next_index is not None:
        start = time.perf_counter()
        user.keys("PgDown")
        QApplication.processEvents()
        painted.append((time.perf_counter() - start, player.index + 1))
        user.window.playback.pause()
        while not all(answer.fresh for answer in stage.page.answers.values()):
            idle(0.002)
        QApplication.processEvents()
        filled.append((time.perf_counter() - start, player.index + 1))
        idle(0.5)
    heading("lesson step, seen for the first time", "median", "slowest", "over 200 ms")
    for name, times in (("painted", painted), ("with first results of every job", filled)):
        late = ", ".join(f"step {n}: {1000 * t:.0f}" for t, n in times if t > 0.2) or "none"
        row(
            name,
            f"{1000 * median(t for t, _ in times):.0f} ms",
            f"{1000 * max(times)[0]:.0f} ms",
            late,
        )
    user.window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        first_pictures(scratch)
    lesson_steps()
