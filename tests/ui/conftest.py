import pytest

from knngui.ui import MainWindow
from tests.ui.user import User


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
    window.stage.runner.close()
