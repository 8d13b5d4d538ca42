"""The dialog in which steps of the built-in lesson are chosen from their pictures.

A step is one screen of a lesson. An *extra* step is optional, and the *main path* is the lesson
without those. A widget's "role" chooses its look in the app's style sheet.
"""

from collections.abc import Collection, Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QMouseEvent, QPixmap
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QGridLayout,
    QHBoxLayout,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from knngui.scene.lesson import chapters, main_path
from knngui.scene.scene import Step
from knngui.ui.controls.base import described, label
from knngui.ui.export.offscreen import PAGE, Output, offscreen_page
from knngui.ui.lesson.thumbnails import Thumbnails
from knngui.ui.theme import Theme
from knngui.ui.theme.numbers import counted

PICTURE_WIDTH = 215
PICTURE_HEIGHT = 129
GAP = 10
MOST_COLUMNS = 5
LEAST_COLUMNS = 2
WIDTH_BESIDE_CARDS = 60
"""The pixels of the dialog's width that are left for its margins and its scroll bar."""
_WINDOW_MARGIN = QSize(40, 60)
"""How many pixels narrower and lower than the window the dialog should be."""


class _Card(QWidget):
    """A step's picture over its title. A click anywhere on the card ticks its box."""

    def __init__(self, step: Step, theme: Theme) -> None:
        super().__init__()
        self._colours = theme.colours
        self.box = described(QCheckBox(), step.title, "Add this step")
        self.picture = label("Drawing…", "note")
        self.picture.setAccessibleName(f"Picture of {step.title}")
        self.picture.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.picture.setFixedSize(theme.px(PICTURE_WIDTH), theme.px(PICTURE_HEIGHT))
        self.setFixedWidth(self.picture.width())
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        title = label(f"{step.title} (extra)" if step.extra else step.title)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(2)
        # The picture spans both columns of row 0. In row 1, the title takes all the spare room.
        grid.addWidget(self.picture, 0, 0, 1, 2)
        grid.addWidget(self.box, 1, 0, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(title, 1, 1, Qt.AlignmentFlag.AlignTop)
        grid.setColumnStretch(1, 1)
        grid.setRowStretch(1, 1)
        self.box.toggled.connect(self._show_border)
        self._show_border(ticked=False)

    def _show_border(self, ticked: bool) -> None:
        """Give the picture a thick, coloured border if the card is ticked, or else a thin one."""
        width, colour = (3, self._colours.accent) if ticked else (1, self._colours.edge)
        border = f"{width}px solid {colour}"
        self.picture.setStyleSheet(f"background: {self._colours.paper}; border: {border}")

    def show_picture(self, image: QImage) -> None:
        """Show an image, scaled to the card's width and sharp on a dense screen."""
        # A dense screen has several real pixels, `ratio`, for each pixel of the layout.
        ratio = self.devicePixelRatioF()
        small = image.scaledToWidth(
            round(self.picture.width() * ratio), Qt.TransformationMode.SmoothTransformation
        )
        small.setDevicePixelRatio(ratio)
        self.picture.setPixmap(QPixmap.fromImage(small))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.box.toggle()


class StepChooser(QDialog):
    """A dialog that offers a lesson's steps by chapter. It keeps their pictures for reuse."""

    def __init__(self, window: QWidget, steps: Sequence[Step], theme: Theme) -> None:
        super().__init__(window)
        self.theme = theme
        self._steps = steps
        self._cards = [_Card(step, theme) for step in steps]
        self._unfinished = set(range(len(steps)))
        """The indices of the steps that have no final picture yet."""
        self._headings: dict[QCheckBox, range] = {}
        """Each chapter's tick box, with the indices of its steps."""
        self._where = label("")
        self._add_button = described(QPushButton(), "Add the steps", "Copy the ticked steps")
        self._add_button.clicked.connect(self.accept)
        self.setWindowTitle("Add built-in steps")
        room = window.size() - _WINDOW_MARGIN
        card_width = theme.px(PICTURE_WIDTH + GAP)
        columns_that_fit = (room.width() - WIDTH_BESIDE_CARDS) // card_width
        columns = min(max(columns_that_fit, LEAST_COLUMNS), MOST_COLUMNS)
        self._lay_out(columns)
        self.resize(columns * card_width + WIDTH_BESIDE_CARDS, room.height())
        for card in self._cards:
            card.box.toggled.connect(self._follow_ticks)

    def _lay_out(self, columns: int) -> None:
        """Put the gallery of cards between the instruction and the row of buttons."""
        scrolled = QScrollArea(widgetResizable=True)
        scrolled.setFrameShape(QScrollArea.Shape.NoFrame)
        scrolled.setWidget(self._gallery(columns))
        everything = range(len(self._steps))
        main = main_path(self._steps)
        buttons = QHBoxLayout()
        choices: dict[str, Collection[int]] = {"All": everything, "The main path": main, "None": ()}
        for text, indices in choices.items():
            # `autoDefault=False` leaves the Enter key to the button that adds the steps.
            button = described(QPushButton(text, autoDefault=False), text, "Tick just these steps")
            # `_` takes the argument that Qt sends. `indices=indices` keeps this button's own value.
            button.clicked.connect(lambda _=False, indices=indices: self._tick_only(indices))
            buttons.addWidget(button)
        cancel = described(QPushButton("Cancel", autoDefault=False), "Cancel", "Add nothing")
        cancel.clicked.connect(self.reject)
        buttons.addStretch()
        buttons.addWidget(cancel)
        buttons.addWidget(self._add_button)
        column = QVBoxLayout(self)
        column.addWidget(self._where)
        column.addWidget(scrolled, stretch=1)
        column.addLayout(buttons)
        self._add_button.setDefault(True)

    def _gallery(self, columns: int) -> QWidget:
        """Return a widget with each chapter's heading, and under it the chapter's cards."""
        gallery = QWidget()
        gallery.setProperty("role", "panel")
        grid = QGridLayout(gallery)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(self.theme.px(GAP))
        grid.setColumnStretch(columns, 1)  # An empty column at the right takes the spare width.
        for chapter in chapters(self._steps):
            title = chapter.title or "Opening"
            heading = described(QCheckBox(title), f"Chapter: {title}", "Tick the whole chapter")
            heading.setProperty("role", "question")
            heading.clicked.connect(partial(self._tick_chapter, chapter.steps))
            self._headings[heading] = chapter.steps
            top = grid.rowCount()
            # The heading starts in column 0 of the next free row, and spans all the columns.
            grid.addWidget(heading, top, 0, 1, columns, Qt.AlignmentFlag.AlignLeft)
            for place, index in enumerate(chapter.steps):
                row, column = divmod(place, columns)
                grid.addWidget(self._cards[index], top + 1 + row, column)
        return gallery

    @property
    def _ticked(self) -> list[int]:
        """The indices of the ticked steps."""
        return [index for index, card in enumerate(self._cards) if card.box.isChecked()]

    def _tick_only(self, indices: Collection[int]) -> None:
        """Tick the steps with these indices, and untick all others."""
        for index, card in enumerate(self._cards):
            card.box.setChecked(index in indices)

    def _tick_chapter(self, indices: range, *_: object) -> None:
        """Tick all the steps of a chapter, or untick them if all are ticked."""
        ticked = set(self._ticked)
        chapter = set(indices)
        if chapter.issubset(ticked):
            self._tick_only(ticked - chapter)
        else:
            self._tick_only(ticked | chapter)

    def _follow_ticks(self) -> None:
        """Update the Add button and the chapters' boxes after a card's tick has changed."""
        ticked = self._ticked
        self._add_button.setText(f"Add {counted(len(ticked), 'step')}")
        self._add_button.setEnabled(bool(ticked))
        for heading, indices in self._headings.items():
            heading.setChecked(set(indices).issubset(ticked))

    def _show_picture(self, index: int, image: QImage, final: bool) -> None:
        """Put a picture on a step's card. A `final` one need not be drawn again."""
        self._cards[index].show_picture(image)
        if final:
            self._unfinished.discard(index)

    def choose(self, where: str) -> list[int]:
        """Ask for steps, and give their indices. `where` says in words where they will go."""
        self._where.setText(f"Click the steps that you want. They go {where}.")
        self._tick_only(())
        self._follow_ticks()
        # The pictures are drawn out of sight, one after another, while the dialog is open.
        with offscreen_page(Output(PAGE, Theme(dark=self.theme.dark))) as offscreen:
            thumbnails = Thumbnails(self._steps, sorted(self._unfinished), offscreen)
            thumbnails.drawn.connect(self._show_picture)
            thumbnails.start()
            accepted = self.exec()
            thumbnails.stop()
        return self._ticked if accepted else []
