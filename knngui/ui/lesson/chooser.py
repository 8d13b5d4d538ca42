"""The dialog in which built-in steps are chosen from their pictures."""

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

PICTURE_WIDTH, PICTURE_HEIGHT, GAP, MOST_COLUMNS = 215, 129, 10, 5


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
        grid.addWidget(self.picture, 0, 0, 1, 2)
        grid.addWidget(self.box, 1, 0, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(title, 1, 1, Qt.AlignmentFlag.AlignTop)
        grid.setColumnStretch(1, 1)
        grid.setRowStretch(1, 1)
        self.box.toggled.connect(self._frame)
        self._frame(False)

    def _frame(self, ticked: bool) -> None:
        width, colour = (3, self._colours.accent) if ticked else (1, self._colours.edge)
        border = f"{width}px solid {colour}"
        self.picture.setStyleSheet(f"background: {self._colours.paper}; border: {border}")

    def show_picture(self, image: QImage) -> None:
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
    """Offers the steps of a lesson by chapter. It keeps their pictures for the next time."""

    def __init__(self, window: QWidget, steps: Sequence[Step], theme: Theme) -> None:
        super().__init__(window)
        self.theme = theme
        self._steps = steps
        self._cards = [_Card(step, theme) for step in steps]
        self._unfinished = set(range(len(steps)))
        """The indices of the steps that have no final picture yet."""
        self._headings: dict[QCheckBox, range] = {}
        self._where = label("")
        self._add = described(QPushButton(), "Add the steps", "Copy the ticked steps")
        self._add.clicked.connect(self.accept)
        self.setWindowTitle("Add built-in steps")
        room = window.size() - QSize(40, 60)
        card_width = theme.px(PICTURE_WIDTH + GAP)
        columns = min(max((room.width() - 60) // card_width, 2), MOST_COLUMNS)
        self._lay_out(columns)
        self.resize(columns * card_width + 60, room.height())
        for card in self._cards:
            card.box.toggled.connect(self._count)

    def _lay_out(self, columns: int) -> None:
        scrolled = QScrollArea(widgetResizable=True)
        scrolled.setFrameShape(QScrollArea.Shape.NoFrame)
        scrolled.setWidget(self._gallery(columns))
        everything = range(len(self._steps))
        main = main_path(self._steps)
        buttons = QHBoxLayout()
        for text, indices in ("All", everything), ("The main path", main), ("None", ()):
            button = described(QPushButton(text, autoDefault=False), text, "Tick just these steps")
            button.clicked.connect(lambda _=False, indices=indices: self._tick_only(indices))
            buttons.addWidget(button)
        cancel = described(QPushButton("Cancel", autoDefault=False), "Cancel", "Add nothing")
        cancel.clicked.connect(self.reject)
        buttons.addStretch()
        buttons.addWidget(cancel)
        buttons.addWidget(self._add)
        column = QVBoxLayout(self)
        column.addWidget(self._where)
        column.addWidget(scrolled, 1)
        column.addLayout(buttons)
        self._add.setDefault(True)

    def _gallery(self, columns: int) -> QWidget:
        gallery = QWidget()
        gallery.setProperty("role", "panel")
        grid = QGridLayout(gallery)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(self.theme.px(GAP))
        grid.setColumnStretch(columns, 1)
        for chapter in chapters(self._steps):
            title = chapter.title or "Opening"
            heading = described(QCheckBox(title), f"Chapter: {title}", "Tick the whole chapter")
            heading.setProperty("role", "question")
            heading.clicked.connect(partial(self._tick_chapter, chapter.steps))
            self._headings[heading] = chapter.steps
            top = grid.rowCount()
            grid.addWidget(heading, top, 0, 1, columns, Qt.AlignmentFlag.AlignLeft)
            for place, index in enumerate(chapter.steps):
                grid.addWidget(self._cards[index], top + 1 + place // columns, place % columns)
        return gallery

    @property
    def _ticked(self) -> list[int]:
        return [index for index, card in enumerate(self._cards) if card.box.isChecked()]

    def _tick_only(self, indices: Collection[int]) -> None:
        for index, card in enumerate(self._cards):
            card.box.setChecked(index in indices)

    def _tick_chapter(self, indices: range, *_: object) -> None:
        """Tick all the steps of a chapter, or untick them if all are ticked."""
        ticked, chapter = set(self._ticked), set(indices)
        self._tick_only(ticked - chapter if chapter <= ticked else ticked | chapter)

    def _count(self) -> None:
        ticked = self._ticked
        self._add.setText(f"Add {counted(len(ticked), 'step')}")
        self._add.setEnabled(bool(ticked))
        for heading, indices in self._headings.items():
            heading.setChecked(set(indices) <= set(ticked))

    def _show_picture(self, index: int, image: QImage, final: bool) -> None:
        self._cards[index].show_picture(image)
        if final:
            self._unfinished.discard(index)

    def choose(self, where: str) -> list[int]:
        """Ask for steps, and give their indices. `where` says in words where they will go."""
        self._where.setText(f"Click the steps that you want. They go {where}.")
        self._tick_only(())
        self._count()
        with offscreen_page(Output(PAGE, Theme(self.theme.dark))) as offscreen:
            thumbnails = Thumbnails(self._steps, sorted(self._unfinished), offscreen)
            thumbnails.drawn.connect(self._show_picture)
            thumbnails.start()
            accepted = self.exec()
            thumbnails.stop()
        return self._ticked if accepted else []
