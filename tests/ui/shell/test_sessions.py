"""What the command keeps between runs, and how it comes through a kill or a fault."""

import os
import signal
import subprocess
import sys

import pytest
from PySide6.QtWidgets import QApplication, QLabel, QMessageBox

from knngui.files.opening import Opened, open_file
from knngui.files.scenes import read_scene, write_scene
from knngui.scene.scene import Scene, Step
from knngui.ui.shell.session import Session
from tests.ui.documents.dialogs import answering
from tests.ui.user import User

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs XDG_DATA_HOME and signals")

# The real command, with K pressed once its window is up.
LECTURE = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from knngui.cli import main
from knngui.ui.shell import session
from tests.ui.user import User

class Pressing(session.Session):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        QTimer.singleShot(0, self.press)

    def press(self):
        QTest.qWaitForWindowActive(self.window, 30_000)
        User(self.window).keys("K")
        print("k", self.window.store.scene.playground.rule.k, flush=True)

session.Session = Pressing
sys.exit(main())
"""


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "knngui"


@pytest.fixture
def start(qtbot, folder, monkeypatch):
    """Starts a session, and answers its questions. Whatever is still open at the end is stopped."""
    monkeypatch.setattr("knngui.ui.documents.recovery.DELAY", 5)
    sessions = []

    def begin(*answers, opened=None, **options):
        session = Session(opened or Opened(Scene()), folder, **options)
        sessions.append(session)
        with answering(session.window, *answers) as texts:
            pass
        return session, User(session.window), texts

    yield begin
    for session in sessions:
        session.window.documents.asks_before_closing = False
        if session.window.close() and session.stopped_by is None:
            session.end()
        session.window.deleteLater()


def interrupt(session):
    session.stopped_by = signal.SIGINT
    session.window.hide()
    session.end()


def drafts(folder):
    paths = folder.glob("recovery/*/work.knn")
    return sorted(read_scene(path, path.parent).playground.rule.k for path in paths)


@pytest.fixture
def lecture(tmp_path, request):
    write_scene(tmp_path / "week 3.knn", Scene())
    with subprocess.Popen(
        [sys.executable, "-c", LECTURE, tmp_path / "week 3.knn", "-k", "20"],
        env=os.environ | {"XDG_DATA_HOME": str(tmp_path), "QT_QPA_PLATFORM": "offscreen"},
        cwd=request.config.rootpath,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as process:
        try:
            assert process.stdout.readline() == b"k 21\n"
            yield process
        finally:
            process.kill()


@linux
def test_after_a_kill_the_next_start_offers_the_work_back(qtbot, lecture, start, folder, tmp_path):
    qtbot.waitUntil(lambda: any(folder.glob("recovery/*/origin")), timeout=30_000)
    start()  # While the first window lives, its work is not on offer.
    lecture.kill()
    lecture.wait()
    session, user, (question,) = start("Restore")
    assert "week 3.knn" in question
    assert (user.scene.playground.rule.k, session.window.isWindowModified()) == (21, True)
    user.keys("Ctrl+S")
    assert read_scene(tmp_path / "week 3.knn").playground.rule.k == 21
    qtbot.waitUntil(lambda: not any(folder.glob("recovery/*")))


@linux
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_the_command_cleanly_and_keeps_the_work(lecture, folder, number):
    lecture.send_signal(number)
    assert lecture.wait(30) == 128 + number
    assert b"Traceback" not in lecture.stderr.read()
    assert drafts(folder) == [21]


def test_two_windows_keep_their_work_apart(qtbot, start, folder):
    for k in (8, 9):
        start()[1].arrange(playground__rule__k=k)
    qtbot.waitUntil(lambda: drafts(folder) == [8, 9])


def test_work_on_offer_can_wait_or_be_discarded(start, folder):
    session, user, _ = start()
    user.arrange(playground__rule__k=8)
    interrupt(session)
    assert start("Later")[1].scene == Scene()
    assert drafts(folder) == [8]
    start("Discard")
    assert not any(folder.glob("recovery/*"))


def left_behind(start, k):
    session, user, _ = start(*["Later"] * (k - 8))
    user.arrange(playground__rule__k=k)
    interrupt(session)


@pytest.mark.parametrize("lock", ["", "1\npython\nanother-host\nanother-machine\n0\n"])
def test_work_is_offered_whatever_a_dead_window_left_in_its_lock(start, folder, lock):
    left_behind(start, 8)
    (draft,) = folder.glob("recovery/*/")
    draft.with_suffix(".lock").write_text(lock)
    assert start("Restore")[1].scene.playground.rule.k == 8


def test_each_waiting_copy_is_mentioned_and_can_be_reached(start, folder):
    for k in (8, 9, 10):
        left_behind(start, k)
    _, user, texts = start("Later", "Restore")
    assert "2 older copies are waiting" in texts[0]
    assert "1 more copy" in user.find("Notice").text()
    assert (user.scene.playground.rule.k, drafts(folder)) == (9, [8, 9, 10])


def test_changes_to_a_step_are_recovered_as_changes(qtbot, start, folder):
    lesson = Scene(lesson=(Step(Scene(), "One"), Step(Scene(), "Two")))
    session, user, _ = start(opened=Opened(lesson))
    user.keys("PgDown", "K", "PgDown")
    qtbot.waitUntil(lambda: drafts(folder) == [5])
    interrupt(session)
    session, user, _ = start("Restore")
    assert session.window.store.own == lesson
    user.keys("PgDown")
    assert user.scene.playground.rule.k == 6
    assert user.find_all("Keep the changes")


def test_restored_work_does_not_replace_a_file_that_has_moved_on(start, tmp_path):
    write_scene(tmp_path / "a.knn", Scene())
    session, user, _ = start(opened=open_file(tmp_path / "a.knn"))
    user.keys("K")
    interrupt(session)
    write_scene(tmp_path / "a.knn", Scene(view="curse"))
    session, user, _ = start("Restore")
    with answering(session.window, "Cancel") as texts:
        user.keys("Ctrl+S")
    assert "changed on disk" in texts[0]


@pytest.mark.parametrize("geometry", [(3000, 2000, 700, 600), (-50, 0, 2500, 1400)])
def test_a_restored_window_lies_on_the_screen(start, geometry):
    session, _, _ = start()
    session.window.setGeometry(*geometry)
    interrupt(session)
    window = start()[0].window
    assert window.screen().availableGeometry().contains(window.geometry())


def test_the_first_window_fits_a_small_screen_as_at_display_scale_2(start):
    window = start()[0].window
    room = window.screen().availableSize()
    assert window.size().boundedTo(room) == window.size()


def test_a_damaged_draft_is_explained(start, folder):
    (folder / "recovery/old").mkdir(parents=True)
    (folder / "recovery/old/work.knn").write_text("{")
    _, user, texts = start("Restore", "Esc")
    assert "cannot be restored" in texts[1]
    assert user.scene == Scene()


def test_a_background_save_that_fails_is_told(qtbot, start, folder):
    folder.mkdir()
    (folder / "recovery").touch()
    _, user, _ = start()
    user.keys("K")
    labels = user.window.findChildren(QLabel)
    qtbot.waitUntil(lambda: "not being kept" in "".join(label.text() for label in labels))


def test_size_look_and_recent_files_are_remembered(start, tmp_path):
    write_scene(tmp_path / "a, b.knn", Scene())
    session, user, _ = start(opened=open_file(tmp_path / "a, b.knn"))
    user.keys("Ctrl+D", "Ctrl+-")
    session.window.resize(session.window.width(), 650)
    interrupt(session)
    window = start()[0].window
    assert (window.appearance.dark, window.appearance.text_size) == (True, 0.9)
    assert window.height() == 650
    assert window.documents.recent.paths() == [tmp_path / "a, b.knn"]


def test_the_dark_option_holds_for_one_run_only(start):
    session, user, _ = start(dark=True)
    user.keys("Ctrl+-")
    interrupt(session)
    look = start()[0].window.appearance
    assert (look.dark, look.text_size) == (False, 0.9)


def test_damaged_settings_are_ignored(start, folder):
    folder.mkdir()
    (folder / "settings.ini").write_text("text_size=nan\ngeometry=1\nrecent=@Size(1 2)\ntheme=,")
    window = start()[0].window
    assert (window.appearance.text_size, window.documents.recent.paths()) == (1, [])


def test_an_unexpected_exception_is_shown_once_and_the_work_goes_on(start, monkeypatch):
    session, user, _ = start()
    monkeypatch.setattr(sys, "excepthook", session.unexpected_errors.report)
    session.window.addAction("Fault", "F9", lambda: 1 / 0)
    user.keys("K", "F9")
    (box,) = session.window.findChildren(QMessageBox)
    next(button for button in box.buttons() if button.text() == "Copy details").click()
    assert "ZeroDivisionError" in QApplication.clipboard().text()
    assert box.isVisible()
    box.close()
    with answering(session.window):
        pass
    user.keys("F9", "K")
    assert not box.isVisible()
    assert user.scene.playground.rule.k == Scene().playground.rule.k + 2
