"""The top row of the window: the menus, and the notice line in the room that they leave."""

from PySide6.QtWidgets import QHBoxLayout, QMenuBar, QSizePolicy, QWidget

from knngui.ui.controls.notice import NoticeLine


class MenuRow(QWidget):
    """The row that holds the menu bar and the notice line side by side.

    The notice line stays when the menus are hidden for presenting, or belong to the desktop.
    """

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.menu_bar = QMenuBar(self)
        self.notices = NoticeLine()
        self.menu_bar.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.menu_bar)
        row.addWidget(self.notices, 1)
