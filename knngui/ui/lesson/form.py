"""The fields of one lesson step."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QSizePolicy,
    QTabWidget,
    QWidget,
)

from knngui.scene.base import MAX_NAME
from knngui.scene.scene import MAX_CAPTION, Scene, Step
from knngui.ui.controls.base import described, label, walk
from knngui.ui.controls.tick_list import TickList
from knngui.ui.export.offscreen import PAGE
from knngui.ui.lesson.limited_text import LimitedLine, LimitedText
from knngui.ui.panels.unknown_names import FIGURE, unknown_names_in_step
from knngui.ui.panels.view import CONTROLS, PLAYBACK
from knngui.ui.panels.views import view_for
from knngui.ui.plot.page import CAPTION, HiddenLayers, Page
from knngui.ui.theme import Theme
from knngui.ui.theme.numbers import counted

_FIELDS = {
    "chapter": ("Chapter", MAX_NAME, "Its title, if one begins here"),
    "title": ("Title", MAX_NAME, "A few words"),
    "question": ("Question", MAX_CAPTION, "Asked before the caption is shown"),
    "text": ("Caption", MAX_CAPTION, f"Up to three short sentences, and {MAX_CAPTION} characters"),
    "formula": ("Formula", MAX_NAME, r"LaTeX, such as (k/n)^{1/d}"),
}
"""The title, the most characters and the tip of each text field of a step."""
_QUOTING_FIGURES = ("question", "text")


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
    refused = Signal(str)
    """Says why an edit was not made."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._titles: Mapping[str, str] = {}
        """Of the figures that the step can quote, by id. The fields show these, never the ids."""
        self._lines = {
            field: LimitedLine(partial(self._excess, field))
            for field in ("chapter", "title", "question", "formula")
        }
        for field, line in self._lines.items():
            self._set_up(line, field, _FIELDS[field][0])
        self._text = LimitedText(partial(self._excess, "text"))
        self._set_up(self._text, "text", "Step caption")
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

    def _set_up(self, widget: LimitedLine | LimitedText, field: str, name: str) -> None:
        _, _, tip = _FIELDS[field]
        described(widget, name, tip)
        widget.setPlaceholderText(tip)
        widget.textEdited.connect(partial(self._text_edited, field))
        widget.refused.connect(partial(self._explain_refusal, field))

    def _lay_out(self) -> None:
        form, lists = QFormLayout(self), described(QTabWidget(), "What the step shows", "")
        form.setContentsMargins(0, 0, 0, 0)
        form.setVerticalSpacing(4)
        for field in ("chapter", "title", "question"):
            form.addRow(_FIELDS[field][0], self._lines[field])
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

    def _stored(self, field: str, text: str) -> str:
        """The text of a field, as the step holds it."""
        return self._with_ids(text) if field in _QUOTING_FIGURES else text

    def _excess(self, field: str, text: str) -> int:
        _, most, _ = _FIELDS[field]
        return len(self._stored(field, text)) - most

    def _text_edited(self, field: str, text: str) -> None:
        self.edited.emit(field, self._stored(field, text))

    def _explain_refusal(self, field: str, excess: int) -> None:
        title, most, _ = _FIELDS[field]
        self.refused.emit(
            f"The {title.lower()} is unchanged. It holds at most {most} characters, and would "
            f"have been {counted(excess, 'character')} too long."
        )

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
            text = getattr(step, field, "")
            if self._stored(field, line.text()) != text:
                line.setText(self._with_titles(text) if field in _QUOTING_FIGURES else text)
                line.setCursorPosition(0)
        if self._with_ids(self._text.toPlainText()) != (text := step.text if step else ""):
            self._text.display(self._with_titles(text))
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
    """The titles of the things that the step can hide, and of those that are ticked already."""
    contents = view_for(step.scene.view).contents
    offered = set(page.layers) if page else _possible_layers(step.scene)
    if step.text:
        offered.discard(CAPTION)  # The step's own caption has taken the place of the view's.
    offered.update(step.hidden, step.omitted)
    return {id: title for id, title in contents.hideable.items() if id in offered}


def _possible_layers(scene: Scene) -> set[str]:
    """The ids that might hide something in a scene that is not on screen."""
    view = view_for(scene.view)
    # A page with no results is quick to draw. It has the main plot, which cannot be hidden.
    sketch = Page(*PAGE, 1.0, Theme(), {}, HiddenLayers(), plot_names=view.contents.plots)
    view.draw(scene, sketch)
    declared = {*view.contents.layers, *view.contents.headlines, *view.contents.plots}
    return (declared | set(sketch.layers)) - {sketch.plots[0].id}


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
