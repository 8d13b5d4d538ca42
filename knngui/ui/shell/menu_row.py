"""The top row of the window: the menus, and the notice line in the room that they leave.

The *notice line* shows short messages for the user.
"""

from PySide6.QtWidgets import QHBoxLayout, QMenuBar, QSizePolicy, QWidget

from knngui.ui.controls.notice import NoticeLine


class MenuRow(QWidget):
    """The row that holds the menu bar and the notice line side by side.

    The notice line stays when the menus are hidden for presenting. It also stays when the desktop
    shows them at the top of the screen, as on a Mac.
    """

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.menu_bar = QMenuBar(self)
        self.notices = NoticeLine()
        # The menu bar takes only the room that it needs, and the notices stretch over the rest.
        self.menu_bar.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.menu_bar)
        row.addWidget(self.notices, stretch=1)
