"""The real command, as a desktop starts it: with no terminal, and with files from Finder."""

import os
import subprocess
import sys
from configparser import ConfigParser

import pytest

from knngui.files.scenes import write_scene
from knngui.scene.scene import Scene

# Calls `look` now and then once there is an application. It has no standard streams, as in pythonw.
DESKTOP = """
import os, sys
from PySide6.QtCore import QStandardPaths, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QMessageBox
from knngui import cli
from knngui.ui.shell import application

def say(text):
    os.write(1, text.encode())

class Watched(application.Application):
    def __init__(self):
        super().__init__()
        self.timer = QTimer(self, interval=20, timeout=lambda: look(self))
        self.timer.start()

{look}

application.Application = Watched
QStandardPaths.writableLocation = lambda _: os.getcwd()
sys.stdin = sys.stdout = sys.stderr = None
sys.exit(cli.launch())
"""
READ_THE_BOX = """
def look(app):
    if box := app.activeModalWidget():
        say(box.text())
        box.close()
"""
FROM_FINDER = """
boxes = []
def look(app):
    (window,) = [w for w in app.topLevelWidgets() if hasattr(w, "documents")]
    if not boxes:
        boxes.append(QMessageBox(text="A question", parent=window))
        boxes[0].open()
        app.sendEvent(app, QFileOpenEvent(os.path.abspath("é.knn")))
        QTimer.singleShot(400, lambda: (say(window.documents.name), boxes[0].close()))
    elif window.store.scene.view == "curse":
        say(f" {window.documents.name} {app.desktopFileName()}")
        app.timer.stop()
        window.close()
"""


@pytest.fixture
def launch(tmp_path, request):
    def run(look, *arguments):
        return subprocess.run(
            [sys.executable, "-c", DESKTOP.format(look=look), *arguments],
            env=os.environ | {"PYTHONPATH": str(request.config.rootpath)},
            cwd=tmp_path,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )

    return run


def test_with_no_console_a_refusal_shows_in_a_box(launch):
    done = launch(READ_THE_BOX, "missing.csv")
    assert done.returncode == 1
    assert "missing.csv" in done.stdout


def test_a_file_from_finder_opens_once_the_question_on_screen_is_answered(
    launch, tmp_path, request
):
    write_scene(tmp_path / "é.knn", Scene(view="curse"))
    done = launch(FROM_FINDER)
    assert done.returncode == 0
    before, after, app_id = done.stdout.split()
    assert (before, after) == ("Untitled", "é.knn")
    desktop = ConfigParser(interpolation=None)
    assert desktop.read(request.config.rootpath / "packaging" / f"{app_id}.desktop")
    assert desktop["Desktop Entry"]["StartupWMClass"] == app_id
