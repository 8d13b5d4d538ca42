import os
import subprocess
import sys
from pathlib import Path

PROGRAM = """
from PySide6.QtWidgets import QApplication
from knngui.ui import MainWindow
from tests.ui.user import User, pixels_of

app, window = QApplication([]), MainWindow()
window.show()
for height in range(718, 722):
    window.resize(1280, height)
    User(window).settle()
    canvas = window.page_widget.canvases[0]
    foot = round(1.25 * canvas.mapTo(window, canvas.rect().bottomLeft()).y())
    shown = pixels_of(window.grab().toImage())
    print(shown[foot - 1 : foot + 3, 20:90].min())
"""


def test_no_seam_shows_under_a_plot_at_125_percent():
    run = subprocess.run(
        [sys.executable, "-c", PROGRAM],
        env={**os.environ, "QT_SCALE_FACTOR": "1.25", "QT_QPA_PLATFORM": "offscreen"},
        cwd=Path(__file__).parents[3],
        capture_output=True,
        text=True,
        check=True,
    )
    assert run.stdout.split() == ["255"] * 4
