"""The window, and everything that draws."""

import PySide6  # noqa: F401  (pyqtgraph takes whichever Qt binding was imported first)

from knngui.ui.shell.window import MainWindow

__all__ = ["MainWindow"]
