"""The fields of one lesson step."""

from collections.abc import Collection, Mapping
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import (
    QCheckBox,
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QWidget,
)

from knngui.scene.base import MAX_NAME
from knngui.scene.scene import MAX_CAPTION, Step
from knngui.ui.controls.base import described, label, walk
from knngui.ui.panels.unknown_names import unknown_names_in_step
from knngui.ui.panels.view import CONTROLS, PLAYBACK
from knngui.ui.panels.views import view_for
from knngui.ui.plot.page import CAPTION, Page

_LINES = {
    "title": ("Title", MAX_NAME, "A few words"),
    "formula": ("Formula", MAX_NAME, r"LaTeX mathematics, such as (k/n)^{1/d}"),
    "question": ("Question", MAX_CAPTION, "Shown in place of the caption until the next key press"),
}


class _Ticks(QListWidget):
    """A list of names to tick."""

    ticked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._titles: dict[str, str] = {}
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemChanged.connect(self._changed)

    def display(self, titles: Mapping[str, str], chosen: Collection[str]) -> None:
        self.blockSignals(True)
        titles = {**titles, **{name: name for name in chosen if name not in titles}}
        if list(titles.items()) != list(self._titles.items()):
            self._titles = titles
            self.clear()
            for title in titles.values():
                self.addItem(QListWidgetItem(title))
        for row, name in enumerate(titles):
            state = Qt.CheckState.Checked if name in chosen else Qt.CheckState.Unchecked
            self.item(row).setCheckState(state)
        self.blockSignals(False)

    def _changed(self) -> None:
        states = ((name, self.item(row).checkState()) for row, name in enumerate(self._titles))
        self.ticked.emit(tuple(name for name, state in states if state == Qt.CheckState.Checked))


class StepForm(QWidget):
    """Emits `edited(field, value)` for each change that the user makes."""

    edited = Signal(str, object)

    def __init__(self) -> None:
        super().__init__()
        self._lines: dict[str, QLineEdit] = {}
        for field, (title, most, tip) in _LINES.items():
            line = described(QLineEdit(maxLength=most, placeholderText=tip), title, tip)
            line.textEdited.connect(partial(self.edited.emit, field))
            self._lines[field] = line
        tip = f"Up to three short sentences, and {MAX_CAPTION} characters"
        self._text = described(QPlainTextEdit(tabChangesFocus=True), "Step caption", tip)
        self._text.setPlaceholderText(tip)
        self._text.textChanged.connect(self._text_changed)
        self._figures, self._unknown = label("", "note"), label("", "refusal")
        self._unknown.setAccessibleName("Unknown names")
        self._hidden = described(_Ticks(), "Covered", "What the question covers")
        self._hidden.ticked.connect(partial(self.edited.emit, "hidden"))
        self._omitted = described(_Ticks(), "Left out", "What the step does not show at all")
        self._omitted.ticked.connect(partial(self.edited.emit, "omitted"))
        self._controls = described(_Ticks(), "Kept controls", "The controls that the step shows")
        self._controls.ticked.connect(partial(self.edited.emit, "controls"))
        text = "Start the animation by itself"
        self._play = described(QCheckBox(text), text, "It starts once nothing is covered")
        self._play.toggled.connect(partial(self.edited.emit, "play"))
        self._lay_out()

    def _lay_out(self) -> None:
        form, lists = QFormLayout(self), QGridLayout()
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow("Title", self._lines["title"])
        form.addRow("Caption", self._text)
        form.addRow("", self._figures)
        form.addRow("Formula", self._lines["formula"])
        form.addRow("Question", self._lines["question"])
        columns = (
            ("Cover until revealed", self._hidden),
            ("Leave out", self._omitted),
            ("Controls to show", self._controls),
        )
        for column, (title, ticks) in enumerate(columns):
            lists.addWidget(label(title), 0, column)
            lists.addWidget(ticks, 1, column)
        form.addRow(lists)
        form.addRow(self._unknown)
        form.addRow(self._play)

    def _text_changed(self) -> None:
        text = self._text.toPlainText()
        if len(text) > MAX_CAPTION:
            self._text.setPlainText(text[:MAX_CAPTION])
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
        for field, line in self._lines.items():
            if line.text() != (text := getattr(step, field, "")):
                line.setText(text)
        if self._text.toPlainText() != (text := step.text if step else ""):
            self._text.setPlainText(text)
        self._play.setChecked(step is not None and step.play)
        figures = view_for(step.scene.view).contents.figures if step else {}
        names = " ".join(f"{{{name}}}" for name in figures)
        self._figures.setText(names and f"Live figures that you can write: {names}")
        self._unknown.setText(" ".join(unknown_names_in_step(step)) if step else "")
        self._unknown.setVisible(bool(self._unknown.text()))
        titles = _layer_titles(step, page) if step else {}
        self._omitted.display(titles, step.omitted if step else ())
        titles.pop(CAPTION, None)
        self._hidden.display({**titles, CONTROLS: "All controls"}, step.hidden if step else ())
        self._controls.display(_control_titles(step) if step else {}, step.controls if step else ())
        self.blockSignals(False)


def _layer_titles(step: Step, page: Page | None) -> dict[str, str]:
    """What the step's view can hide: with its page at hand, only what is there or ticked."""
    hideable = view_for(step.scene.view).contents.hideable
    wanted = {*page.layers, *step.hidden, *step.omitted} if page else hideable
    return {name: title for name, title in hideable.items() if name in wanted}


def _control_titles(step: Step) -> dict[str, str]:
    view = view_for(step.scene.view)
    titles = {PLAYBACK: "Playback bar"} if view.timeline(step.scene) else {}
    for control in walk(view.controls):
        if control.title:
            repeated = control.title in titles.values()
            titles[control.name] = control.name if repeated else control.title
    return titles
