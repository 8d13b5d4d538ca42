"""Opens the installed app's window, and checks that its icon, examples and lesson came with it."""

import sys
import time
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import knngui
from knngui.scene.examples import EXAMPLES
from knngui.scene.playground import Playground, with_example
from knngui.ui import MainWindow
from knngui.ui.lesson.player import built_in_lesson

assert Path(knngui.__file__).is_relative_to(sys.prefix), "this is not the installed package"
application = QApplication([])
window = MainWindow()
window.show()
assert QTest.qWaitForWindowExposed(window), "the window did not open"
deadline = time.perf_counter() + 60
while not window.page_widget.at_rest:
    assert time.perf_counter() < deadline, "the first picture never came"
    application.processEvents()
    time.sleep(0.01)  # Unlike QTest.qWait, this lets the workers run.
icon = window.windowIcon().pixmap(32).toImage()
assert not icon.isNull(), "there is no icon"
assert icon.pixelColor(16, 16).alpha(), "the icon is blank"
for name in EXAMPLES:
    assert len(with_example(Playground(), name).points), f"the example {name} has no points"
assert built_in_lesson(), "the lesson has no steps"
window.close()
print(
    f"The window opened, with {len(EXAMPLES)} examples and {len(built_in_lesson())} lesson steps."
)
