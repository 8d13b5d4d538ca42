"""Installs, upgrades and uninstalls under Wine, in a Windows of the tests' own.

These tests take about a minute, and need NSIS and a Wine that runs 32-bit programs. So they run
only if KNNGUI_TEST_INSTALLER is set. Wine's own cmd.exe stands in for the app's programs.
"""

import os
import shutil
import subprocess

import pytest

pytestmark = pytest.mark.skipif(
    "KNNGUI_TEST_INSTALLER" not in os.environ, reason="KNNGUI_TEST_INSTALLER is not set"
)

APP_KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\knngui"
EXTENSION_KEY = r"HKCU\Software\Classes\.knn"
PROGRAMS = {"knngui.exe", "knngui-window.exe", "uninstall.exe"}


class Windows:
    """A Wine prefix, and what a user can do and see in it."""

    def __init__(self, prefix):
        self.environment = {
            **os.environ,
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "winedbg.exe,winemenubuilder.exe,mscoree,mshtml=d",
            "DISPLAY": "",
            "WAYLAND_DISPLAY": "",
        }
        self.run("wineboot", "--init")
        self.drive = prefix / "drive_c"
        [user] = self.drive.glob("users/*/AppData/Local")
        self.app = user / "Programs" / "knngui"
        self.shortcut = user.parent / "Roaming/Microsoft/Windows/Start Menu/Programs/knngui.lnk"

    def start(self, *command, **streams):
        return subprocess.Popen(["wine", *command], env=self.environment, **streams)

    def run(self, *command):
        """Run a program, and return its exit status."""
        return self.start(*command).wait(timeout=300)

    def uninstall(self):
        self.run(self.app / "uninstall.exe", "/S")
        # The uninstaller hands its work to a copy of itself, so wait until all programs have ended.
        subprocess.run(["wineserver", "--wait"], env=self.environment, check=True, timeout=300)

    def registry(self, key):
        """Return the values under a key as text, or "" if there is no such key."""
        query = self.start("reg", "query", key, "/s", stdout=subprocess.PIPE)
        text = query.communicate()[0].decode(errors="replace")
        return text if query.returncode == 0 else ""

    def files(self):
        paths = [path for path in self.app.rglob("*") if path.is_file()]
        return {path.relative_to(self.app).as_posix() for path in paths}


@pytest.fixture(scope="module")
def shared_windows(tmp_path_factory):
    prefix = tmp_path_factory.mktemp("wine")
    windows = Windows(prefix)
    yield windows
    subprocess.run(["wineserver", "--kill"], env=windows.environment)
    shutil.rmtree(prefix)


@pytest.fixture
def windows(shared_windows):
    shutil.rmtree(shared_windows.app, ignore_errors=True)
    return shared_windows


@pytest.fixture
def install(windows, script, tmp_path):
    """A function that installs a version with the named files, and returns the exit status."""

    def install(version, *names):
        app = tmp_path / version
        for name in names:
            (app / name).parent.mkdir(parents=True, exist_ok=True)
            (app / name).write_text(version)
        for name in "knngui.exe", "knngui-window.exe":
            shutil.copy(windows.drive / "windows/system32/cmd.exe", app / name)
        script("installer").make_installer(app, version, tmp_path / f"{version}.exe")
        return windows.run(tmp_path / f"{version}.exe", "/S")

    return install


def test_uninstalling_undoes_all_that_installing_did(windows, install):
    assert install("1.0", "_internal/a/Größe $1.txt", "_internal/no-suffix") == 0
    assert windows.files() == PROGRAMS | {"_internal/a/Größe $1.txt", "_internal/no-suffix"}
    assert windows.shortcut.exists()
    assert "knngui.scene" in windows.registry(EXTENSION_KEY)
    assert 'knngui-window.exe" "%1"' in windows.registry(r"HKCU\Software\Classes\knngui.scene")

    windows.uninstall()
    assert not windows.app.exists()
    assert not windows.shortcut.exists()
    for key in APP_KEY, EXTENSION_KEY, r"HKCU\Software\Classes\knngui.scene":
        assert windows.registry(key) == ""


def test_the_users_files_outlast_an_upgrade_and_the_uninstaller(windows, install):
    install("1.0", "_internal/old/stale.dll", "_internal/both.dll")
    work = {"homework.knn", "_internal/table.csv"}
    for name in work:
        (windows.app / name).write_text("mine")

    assert install("2.0", "_internal/both.dll") == 0
    assert windows.files() == PROGRAMS | work | {"_internal/both.dll"}
    assert not (windows.app / "_internal/old").exists()
    assert (windows.app / "_internal/both.dll").read_text() == "2.0"
    assert "2.0" in windows.registry(APP_KEY)

    windows.uninstall()
    assert windows.files() == work


def test_a_running_copy_is_left_whole(windows, install):
    install("1.0", "old.dll")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with windows.start(windows.app / "knngui-window.exe", **pipes) as running:
        assert running.stdout.read(1)  # The program has started, and now waits for input.
        assert install("2.0", "new.dll") == 2
        assert windows.files() == PROGRAMS | {"old.dll"}
        assert running.poll() is None
        running.communicate(b"exit\n")


def test_an_extension_that_another_program_took_stays_with_it(windows, install):
    install("1.0", "a.dll")
    windows.run("reg", "add", EXTENSION_KEY, "/ve", "/d", "other.program", "/f")
    windows.uninstall()
    assert "other.program" in windows.registry(EXTENSION_KEY)
