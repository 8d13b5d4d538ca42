"""On Linux, `add-to-menu` makes the desktop open .knn files with the app in its folder."""

import os
import shutil
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the menu entry is for Linux")


@pytest.fixture
def home(tmp_path, monkeypatch, needs):
    """An empty home folder, with a scene in it."""
    needs("update-mime-database", "update-desktop-database", "desktop-file-validate", "gio")
    home = tmp_path / "my home"
    home.mkdir()
    (home / "week 1.knn").write_text('{"format": 3}')
    for variable in list(os.environ):
        if variable.startswith(("XDG_", "DBUS_")):
            monkeypatch.delenv(variable)
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    return home


@pytest.fixture
def app(home, request):
    """An app's folder with an awkward name. Its program only prints the file that it is given."""
    root = request.config.rootpath
    app = home / '100% "$app"'
    images = "knngui/ui/theme/images"
    shutil.copytree(root / images, app / "_internal" / images)
    for name in "knngui.desktop", "knngui.xml":
        shutil.copy(root / "packaging" / name, app / "_internal")
    shutil.copy(root / "packaging" / "add-to-menu", app)
    (app / "knngui-window").write_text('#!/bin/sh\necho "opened $1"\n')
    (app / "knngui-window").chmod(0o755)
    return app


def output_of(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True, timeout=60).stdout


def test_a_scene_opens_in_the_app(home, app):
    output_of(app / "add-to-menu")
    assert not output_of("desktop-file-validate", home / ".local/share/applications/knngui.desktop")
    assert output_of("gio", "open", home / "week 1.knn") == f"opened {home / 'week 1.knn'}\n"


def test_a_moved_app_takes_the_entry_over(home, app):
    output_of(app / "add-to-menu")
    moved = app.rename(home / "newer")
    output_of(moved / "add-to-menu")
    assert output_of("gio", "open", home / "week 1.knn").startswith("opened")


def test_removing_leaves_no_mention_of_the_app(home, app):
    output_of(app / "add-to-menu")
    output_of(app / "add-to-menu", "--remove")
    for path in (home / ".local").rglob("*"):
        assert "knngui" not in path.name
        assert path.is_dir() or b"knngui" not in path.read_bytes()
    assert (home / "week 1.knn").exists()
