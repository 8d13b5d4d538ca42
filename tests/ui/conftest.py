import pytest
from PySide6.QtCore import QSettings

from knngui.ui import MainWindow
from tests.ui.user import User


@pytest.fixture(autouse=True)
def own_settings(tmp_path_factory):
    """Qt's file dialog would otherwise note the tests' folders in the user's settings."""
    for form in (QSettings.Format.NativeFormat, QSettings.Format.IniFormat):
        QSettings.setPath(form, QSettings.Scope.UserScope, str(tmp_path_factory.mktemp("qt")))


@pytest.fixture
def user(qtbot):
    """Someone at a freshly opened window."""
    window = MainWindow()
    qtbot.addWidget(window)
    with qtbot.waitActive(window):
        window.show()
    person = User(window)
    person.settle()
    yield person
    window.page_widget.runner.close()
