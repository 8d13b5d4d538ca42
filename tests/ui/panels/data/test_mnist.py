import subprocess
import sys

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

from knngui.cli import main
from knngui.files.scenes import write_scene
from knngui.model import KNNClassifier
from knngui.scene.data import DataSettings
from knngui.scene.scene import Scene
from knngui.ui.panels.data.fitting import images_shown
from tests.model.data.strokes import HELD_BACK, PLAIN, PRACTICE, UNSEEN, written
from tests.ui.documents.dialogs import answering


def draw(user, style):
    for stroke in PLAIN[style]:
        user.drag(*(260 * np.array(stroke) + 70))


@pytest.mark.parametrize("styles", [PRACTICE, UNSEEN, PLAIN, HELD_BACK])
def test_every_style_is_recognised(styles):
    settings, generator = DataSettings("mnist"), np.random.default_rng(31)
    images, task = images_shown(settings), settings.setup.task
    knn = KNNClassifier(task.points, task.targets, k=settings.rule.k)
    shares = {}
    for name, style in styles.items():
        answers = knn.predict([images.inked(written(style, generator)) for _ in range(50)])
        shares[name] = np.mean(answers == int(name[0]))
    assert np.mean([*shares.values()]) >= 0.95, shares
    assert min(shares.values()) >= 0.8, shares


def test_a_new_window_reads_a_plain_7_and_an_open_4(user):
    user.keys("Ctrl+5")
    for style in "7 plain", "4 open":
        draw(user, style)
        assert (user.page.figures["answer"], user.page.figures["d"]) == (style[0], "196")
        user.press("Clear the drawing")


def test_the_copied_script_answers_a_drawing_as_the_window_does(user, tmp_path, capsys):
    def wait(_):
        """The progress bar closes by itself."""

    user.keys("Ctrl+5")
    draw(user, "7 plain")
    with answering(user.window, tmp_path / "mnist.npz", wait):
        user.press("Copy as Python")
    exec(QApplication.clipboard().text(), names := {})
    assert names["X_train"].shape == (5000, 196)
    assert "7" in capsys.readouterr().out.splitlines()[-1]


@pytest.mark.parametrize(
    ("arguments", "source"),
    [
        ("", "mnist"),
        ("--panel data -k 5", "mnist"),
        ("--panel data --features 60,61", "digits"),
        ("saved.knn", "digits"),
    ],
)
def test_the_table_of_a_commands_window(qapp, monkeypatch, tmp_path, arguments, source):
    shown = []
    monkeypatch.chdir(tmp_path)
    write_scene(tmp_path / "saved.knn", Scene())
    monkeypatch.setattr(
        "knngui.ui.shell.session.run_window", lambda opened, *_: shown.append(opened)
    )
    for name in "gc.disable", "gc.freeze", "share_heaps", "start_application":
        monkeypatch.setattr(f"knngui.commands.window.{name}", lambda: None)
    main(arguments.split())
    assert shown[0].scene.data.source == source


def test_a_window_starts_without_reading_a_table():
    program = """
from PySide6.QtWidgets import QApplication
from knngui.scene.tables import built_in
from knngui.ui import MainWindow
application = QApplication([])
window = MainWindow()
window.show()
application.processEvents()
print(built_in.cache_info().currsize)
window.close()
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert result.stdout.strip() == "0", result.stderr
