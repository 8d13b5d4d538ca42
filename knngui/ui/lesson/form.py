"""The fields of one lesson step."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QLineEdit,
    QPlainTextEdit,
    QSizePolicy,
    QTabWidget,
    QWidget,
)

from knngui.scene.base import MAX_NAME
from knngui.scene.scene import MAX_CAPTION, Step
from knngui.ui.controls.base import described, label, walk
from knngui.ui.controls.tick_list import TickList
from knngui.ui.panels.unknown_names import FIGURE, unknown_names_in_step
from knngui.ui.panels.view import CONTROLS, PLAYBACK
from knngui.ui.panels.views import view_for
from knngui.ui.plot.page import CAPTION, Page

_LINES = {
    "chapter": ("Chapter", MAX_NAME, "Its title, if one begins here"),
    "title": ("Title", MAX_NAME, "A few words"),
    "formula": ("Formula", MAX_NAME, r"LaTeX, such as (k/n)^{1/d}"),
    "question": ("Question", MAX_CAPTION, "Asked before the caption is shown"),
}


class _Ticks(TickList):
    """Things to tick, by their ids. One that the view does not know shows as its id."""

    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._ids: list[str] = []
        self.edited.connect(self._tell)

    def offer(self, titles: Mapping[str, str], chosen: Collection[str]) -> None:
        self._ids = list(dict.fromkeys([*titles, *chosen]))
        self.display([titles.get(id, id) for id in self._ids], map(self._ids.index, chosen))

    def _tell(self) -> None:
        self.chosen.emit(tuple(self._ids[row] for row in sorted(self.ticked)))


class StepForm(QWidget):
    """Emits `edited(field, value)` for each change that the user makes."""

    edited = Signal(str, object)

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._titles: Mapping[str, str] = {}
        """Of the figures that the step can quote, by id. The fields show these, never the ids."""
        self._lines: dict[str, QLineEdit] = {}
        for field, (title, most, tip) in _LINES.items():
            line = described(QLineEdit(maxLength=most, placeholderText=tip), title, tip)
            line.textEdited.connect(partial(self._line_edited, field))
            self._lines[field] = line
        tip = f"Up to three short sentences, and {MAX_CAPTION} characters"
        self._text = described(QPlainTextEdit(tabChangesFocus=True), "Step caption", tip)
        self._text.setPlaceholderText(tip)
        self._text.textChanged.connect(self._text_changed)
        self._text.setMinimumHeight(60)
        tip = "Put a figure into the caption; it follows the picture"
        self._figures = described(
            QComboBox(placeholderText="Insert a live figure…"), "Live figures", tip
        )
        self._figures.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self._figures.textActivated.connect(self._insert_figure)
        self._unknown = label("", "refusal")
        self._unknown.setAccessibleName("Unknown names")
        self._hidden = described(_Ticks(), "Covered", "What the question covers")
        self._hidden.chosen.connect(partial(self.edited.emit, "hidden"))
        self._omitted = described(_Ticks(), "Left out", "What the step does not show at all")
        self._omitted.chosen.connect(partial(self.edited.emit, "omitted"))
        self._controls = described(_Ticks(), "Kept controls", "The controls that the step shows")
        self._controls.chosen.connect(partial(self.edited.emit, "controls"))
        text = "Start the animation by itself"
        self._play = described(QCheckBox(text), text, "It starts once nothing is covered")
        self._play.toggled.connect(partial(self.edited.emit, "play"))
        text, tip = "From its start, up to this view", "Otherwise it runs from this view to its end"
        self._from_start = described(QCheckBox(text), text, tip)
        self._from_start.toggled.connect(partial(self.edited.emit, "from_start"))
        self._lay_out()

    def _lay_out(self) -> None:
        form, lists = QFormLayout(self), described(QTabWidget(), "What the step shows", "")
        form.setContentsMargins(0, 0, 0, 0)
        form.setVerticalSpacing(4)
        for field in ("chapter", "title", "question"):
            form.addRow(_LINES[field][0], self._lines[field])
        form.addRow("Caption", self._text)
        form.addRow("", self._figures)
        form.addRow("Formula", self._lines["formula"])
        lists.addTab(self._hidden, "Cover at first")
        lists.addTab(self._omitted, "Leave out")
        lists.addTab(self._controls, "Controls")
        for widget in (self._unknown, lists, self._play, self._from_start):
            form.addRow(widget)
        for growing in (self._text, lists):
            growing.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    def _with_titles(self, text: str) -> str:
        return FIGURE.sub(lambda match: f"{{{self._titles.get(match[1], match[1])}}}", text)

    def _with_ids(self, text: str) -> str:
        ids = {title: id for id, title in self._titles.items()}
        return re.sub(r"\{([^{}]+)\}", lambda match: f"{{{ids.get(match[1], match[1])}}}", text)

    def _insert_figure(self, title: str) -> None:
        self._text.insertPlainText(f"{{{title}}}")
        self._text.setFocus()
        self._figures.setCurrentIndex(-1)

    def _line_edited(self, field: str, text: str) -> None:
        self.edited.emit(field, self._with_ids(text)[:MAX_CAPTION] if field == "question" else text)

    def _text_changed(self) -> None:
        text = self._with_ids(self._text.toPlainText())
        if len(text) > MAX_CAPTION:
            self._text.setPlainText(self._with_titles(text[:MAX_CAPTION]))
            self._text.moveCursor(QTextCursor.MoveOperation.End)
        else:
            self.edited.emit("text", text)

    def focus_title(self) -> None:
        self._lines["title"].setFocus()
        self._lines["title"].selectAll()

    def display(self, step: Step | None, page: Page | None) -> None:
        """`page` is the one on screen, if it is of the step's view."""
        self.setEnabled(step is not None)
        self.blockSignals(True)
        figures = _distinct(view_for(step.scene.view).contents.figures) if step else {}
        if figures != self._titles:
            self._titles = figures
            self._figures.clear()
            self._figures.addItems(list(figures.values()))
        for field, line in self._lines.items():
            quotes, text = field == "question", getattr(step, field, "")
            if (self._with_ids(line.text()) if quotes else line.text()) != text:
                line.setText(self._with_titles(text) if quotes else text)
                line.setCursorPosition(0)
        if self._with_ids(self._text.toPlainText()) != (text := step.text if step else ""):
            self._text.setPlainText(self._with_titles(text))
        self._play.setChecked(step is not None and step.play)
        self._from_start.setChecked(step is not None and step.from_start)
        self._from_start.setEnabled(self._play.isChecked())
        unknown = " ".join(unknown_names_in_step(step)) if step else ""
        self._unknown.setText(self._with_titles(unknown))
        self._unknown.setVisible(bool(self._unknown.text()))
        titles = _layer_titles(step, page) if step else {}
        self._omitted.offer(titles, step.omitted if step else ())
        titles.pop(CAPTION, None)
        self._hidden.offer({**titles, CONTROLS: "All controls"}, step.hidden if step else ())
        self._controls.offer(_control_titles(step) if step else {}, step.controls if step else ())
        self.blockSignals(False)


def _layer_titles(step: Step, page: Page | None) -> dict[str, str]:
    """What the step's view can hide: with its page at hand, only what is there or ticked."""
    hideable = view_for(step.scene.view).contents.hideable
    wanted = {*page.layers, *step.hidden, *step.omitted} if page else hideable
    return {name: title for name, title in hideable.items() if name in wanted}


def _control_titles(step: Step) -> dict[str, str]:
    view = view_for(step.scene.view)
    titles = {PLAYBACK: "Playback bar"} if view.timeline(step.scene) else {}
    named = {control.name: control.title for control in walk(view.controls) if control.title}
    return _distinct(titles | named)


def _distinct(titles: Mapping[str, str]) -> dict[str, str]:
    """With a number after each title that has come before."""
    seen: Counter[str] = Counter()
    distinct = {}
    for id, title in titles.items():
        seen[title] += 1
        distinct[id] = title if seen[title] == 1 else f"{title} ({seen[title]})"
    return distinct
