"""A window in somebody else's script, which has no `if __name__ == "__main__"`."""

import gc
import subprocess
import sys
import textwrap
import threading
from pathlib import Path

import pytest
from PySide6.QtCore import QObject, Qt

from knngui.ui.jobs.runner import Runner

BEGINNING = """
import gc, multiprocessing, os, sys, threading
print("the script runs", flush=True)
settings = gc.isenabled(), gc.get_freeze_count(), sys.getswitchinterval()
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication
from knngui.ui import MainWindow
from knngui.workers import pool
assert (threading.active_count(), multiprocessing.active_children()) == (1, [])
pool.WORKERS = 1
def idle(milliseconds):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()
app = QApplication([])
window = MainWindow()
window.show()
while not pool.pool.free:
    idle(10)
"""


@pytest.fixture
def start(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[3]))
    started = []

    def start(ending):
        script = tmp_path / "host.py"
        script.write_text(BEGINNING + textwrap.dedent(ending))
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        started.append(subprocess.Popen([sys.executable, script], text=True, **pipes))
        return started[-1]

    yield start
    for process in started:
        process.kill()


def test_the_last_window_to_close_leaves_the_program_as_it_was(start):
    host = start("""
        def as_it_was():
            now = gc.isenabled(), gc.get_freeze_count(), sys.getswitchinterval()
            alone = threading.active_count() == 1 and not multiprocessing.active_children()
            return alone and now == settings

        second, never_shown = MainWindow(), MainWindow()
        second.show()
        idle(300)
        window.close()
        never_shown.close()
        assert multiprocessing.active_children() and not gc.isenabled()
        second.close()
        assert as_it_was()
        assert __spec__ is None and multiprocessing.get_start_method(allow_none=True) is None

        window.show()
        window.show_view("loss")
        while not (window.page_widget.at_rest and pool.pool.free):
            idle(10)
        assert not gc.isenabled()
        window.close()
        assert as_it_was()
    """)
    printed, complaints = host.communicate(timeout=120)
    assert (host.returncode, printed) == (0, "the script runs\n"), complaints


def test_a_script_can_end_with_its_window_open_and_at_work(start):
    host = start("""
        from tests.workers.test_pool import endless
        from knngui.model.threads import side_by_side
        for name, job in (
            ("on a worker", (pool.pool.call, (endless,))),
            ("here", (endless, ())),
            ("on two threads", (side_by_side, (endless, endless))),
        ):
            window.page_widget.runner.ask(name, job)
        window.page_widget.runner.wait(0.2)
    """)
    _, complaints = host.communicate(timeout=120)
    assert host.returncode == 0
    assert "Traceback" not in complaints


def test_workers_end_when_the_window_is_killed(start):
    host = start("print('ready', flush=True); app.exec()")
    assert [host.stdout.readline() for _ in range(2)] == ["the script runs\n", "ready\n"]
    host.kill()
    # The workers hold the pipe open for as long as they live.
    assert host.communicate(timeout=60)[0] == ""


def test_garbage_is_collected_on_the_gui_thread_alone(qtbot):
    runner, destroyed_on = Runner(), []
    runner.open()
    garbage = QObject()
    garbage.cycle = garbage
    garbage.destroyed.connect(
        lambda: destroyed_on.append(threading.current_thread()), Qt.DirectConnection
    )
    del garbage
    runner.ask("litter", (lambda: [[] for _ in range(100 * gc.get_threshold()[0])], ()))
    runner.wait(30)
    qtbot.waitUntil(lambda: bool(destroyed_on))
    runner.close()
    assert destroyed_on == [threading.main_thread()]
