from tempfile import mkdtemp

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QSettings

from knngui.ui import MainWindow
from knngui.ui.jobs.interpreter import collected_on_gui_thread
from knngui.workers.pool import pool
from tests.ui.user import User


@pytest.fixture(scope="session")
def settings_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("qt")


@pytest.fixture(autouse=True)
def own_settings(settings_folder):
    """Qt's file dialog would otherwise note the tests' folders in the user's settings."""
    for form in (QSettings.Format.NativeFormat, QSettings.Format.IniFormat):
        QSettings.setPath(form, QSettings.Scope.UserScope, mkdtemp(dir=settings_folder))


@pytest.fixture(autouse=True)
def closed_windows_are_deleted():
    """Qt leaves that to an event loop, which few tests run. The windows would pile up."""
    yield
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture(scope="session")
def workers(qapp):
    """All windows share these, as if one stayed open: each would otherwise start its own."""
    with collected_on_gui_thread(), pool.in_use():
        yield


@pytest.fixture
def user(qtbot, workers, few_samples):
    """Someone at a freshly opened window."""
    yield from _at_a_new_window(qtbot)


@pytest.fixture
def second_user(qtbot, user):
    """Someone else, at another window, which is the active one."""
    yield from _at_a_new_window(qtbot)


def _at_a_new_window(qtbot):
    window = MainWindow()
    qtbot.addWidget(window)
    window.show()
    person = User(window)
    person.come_back()
    person.settle()
    yield person
    window.page_widget.suspend()
