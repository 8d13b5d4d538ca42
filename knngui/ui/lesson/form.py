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
    QHBoxLayout,
    QSizePolicy,
    QTabWidget,
    QWidget,
)

from knngui.scene.base import MAX_NAME
from knngui.scene.markup import masked, replace_figures, with_markup
from knngui.scene.scene import MAX_CAPTION, Scene, Step
from knngui.scene.slides import MAX_TEXT, PAGE_VIEW
from knngui.ui.controls.base import described, label, walk
from knngui.ui.controls.keys import key_name
from knngui.ui.controls.tick_list import TickList
from knngui.ui.export.offscreen import PAGE
from knngui.ui.lesson.limited_text import LimitedLine, LimitedText
from knngui.ui.lesson.new_steps import TEXT_VIEW
from knngui.ui.panels.unknown_names import unknown_names_in_step
from knngui.ui.panels.view import CONTROLS, PLAYBACK
from knngui.ui.panels.views import view_for
from knngui.ui.plot.page import CAPTION, HiddenLayers, Page
from knngui.ui.theme import Theme
from knngui.ui.theme.numbers import counted

WORDS = "words"
"""The field for the words of a text step, which its scene holds."""
CAPTIONS = ("question", "text")
"""The fields that take markup and quote figures."""
_FIELDS = {
    WORDS: ("Text", MAX_TEXT, "Each line is a heading, an item, a formula or a paragraph"),
    "chapter": ("Chapter", MAX_NAME, "Its title, if one begins here"),
    "title": ("Title", MAX_NAME, "A few words"),
    "question": ("Question", MAX_CAPTION, "Asked before the caption is shown"),
    "hint": ("Hint", MAX_CAPTION, "Shown after a wrong answer"),
    "text": ("Caption", MAX_CAPTION, f"Up to three short sentences, and {MAX_CAPTION} characters"),
    "formula": ("Formula", MAX_NAME, r"LaTeX, such as (k/n)^{1/d}"),
}
"""The title, the most characters and the tip of each text field of a step."""
_NOT_MARKED = "None: the question is not marked"
_CAPTION_HINT = "Write **bold**, $S_x$ or [words](blue)."
_WORDS_HINT = (
    "Begin a line with # for a heading, or with - for an item. "
    "Write $$x^2$$ for a large formula, and $S_x$, **bold** or [words](blue) in a line."
)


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
        self._plain = False
        """Whether the step's words stay plain text, for want of room to escape their signs."""
        self._lines = {
            field: LimitedLine(partial(self._excess, field))
            for field in ("chapter", "title", "question", "hint", "formula")
        }
        for field, line in self._lines.items():
            self._set_up(line, field, _FIELDS[field][0])
        self._text = LimitedText(partial(self._excess, "text"))
        self._set_up(self._text, "text", "Step caption")
        self._text.setMinimumHeight(60)
        self._words = LimitedText(partial(self._excess, WORDS))
        self._set_up(self._words, WORDS, "Text of the step")
        self._words.setMinimumHeight(100)
        self._hint = label(_CAPTION_HINT, "note", wrap=False)
        self._words_hint = label(_WORDS_HINT, "note")
        tip = f"The step stays in the outline, but {key_name('PgDown')} passes it by"
        self._extra = described(QCheckBox("Extra"), "Extra", tip)
        self._extra.toggled.connect(partial(self.edited.emit, "extra"))
        tip = "Put a figure into the caption; it follows the picture"
        self._figures = described(
            QComboBox(placeholderText="Insert a live figure…"), "Live figures", tip
        )
        self._figures.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self._figures.textActivated.connect(self._insert_figure)
        tip = "The figure that answers the question. A student's answer is marked against it"
        self._answer = described(QComboBox(), "Answering figure", tip)
        self._answer.setSizeAdjustPolicy(self._figures.sizeAdjustPolicy())
        self._answer.activated.connect(self._choose_answer)
        self._unknown = label("", "refusal")
        self._unknown.setAccessibleName("Unknown names")
        self._hidden = described(_Ticks(), "Covered", "What the question covers")
        self._hidden.chosen.connect(partial(self.edited.emit, "hidden"))
        self._omitted = described(_Ticks(), "Left out", "What the step does not show at all")
        self._omitted.chosen.connect(partial(self.edited.emit, "omitted"))
        self._controls = described(_Ticks(), "Kept controls", "The controls that the step shows")
        self._controls.chosen.connect(partial(self.edited.emit, "controls"))
        self._play = described(QCheckBox(), "Play the animation", "Once nothing is covered")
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
        form = self._rows = QFormLayout(self)
        lists = self._lists = described(QTabWidget(), "What the step shows", "")
        form.setContentsMargins(0, 0, 0, 0)
        form.setVerticalSpacing(4)
        title = self._title_row = QWidget()
        across = QHBoxLayout(title)
        across.setContentsMargins(0, 0, 0, 0)
        across.addWidget(self._lines["title"])
        across.addWidget(self._extra)
        form.addRow("Title", title)
        for field in ("chapter", "question"):
            form.addRow(_FIELDS[field][0], self._lines[field])
        form.addRow("Answer", self._answer)
        form.addRow("Hint", self._lines["hint"])
        form.addRow(self._words)
        form.addRow(self._words_hint)
        form.addRow("Caption", self._text)
        form.addRow("", self._hint)
        form.addRow("", self._figures)
        form.addRow("Formula", self._lines["formula"])
        lists.addTab(self._hidden, "Cover at first")
        lists.addTab(self._omitted, "Leave out")
        lists.addTab(self._controls, "Controls")
        for widget in (self._unknown, lists, self._play, self._from_start):
            form.addRow(widget)
        lists.setMinimumHeight(105)
        for box in (self._text, self._words, lists):
            # A form that scrolls gives each row the height it asks for, and no more.
            box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            box.setMaximumHeight(box.minimumHeight() + 20)

    def _with_titles(self, text: str) -> str:
        return replace_figures(text, lambda id: f"{{{self._titles.get(id, id)}}}", self._plain)

    def _with_ids(self, text: str) -> str:
        """The text with each figure's id in place of its title. Formulas keep their braces."""
        ids = {title: id for id, title in self._titles.items()}
        text = replace_figures(text, lambda name: f"{{{ids.get(name, name)}}}", self._plain)
        # That has found the titles of one word. Markup takes the longer ones for ordinary text.
        outline = text if self._plain else masked(text)

        def with_id(match: re.Match[str]) -> str:
            is_figure = match[1] in ids and outline[match.start()] == "{"
            return f"{{{ids[match[1]]}}}" if is_figure else match[0]

        return re.sub(r"\{([^{}]+)\}", with_id, text)

    def _insert_figure(self, title: str) -> None:
        self._text.insertPlainText(f"{{{title}}}")
        self._text.setFocus()
        self._figures.setCurrentIndex(-1)

    def _choose_answer(self, row: int) -> None:
        self.edited.emit("answer_figure", self._answer.itemData(row))

    def _stored(self, field: str, text: str) -> str:
        """The text of a field, as the step holds it."""
        return self._with_ids(text) if field in CAPTIONS else text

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
        """Show a step, or nothing. `page` is the one on screen, if it is of the step's view."""
        self.setEnabled(step is not None)
        self.blockSignals(True)
        if step is None:
            for row in range(self._rows.rowCount()):
                self._rows.setRowVisible(row, False)
        else:
            self._show_rows(step)
            self._display_words(with_markup(step))
            self._display_ticks(step, page)
        self.blockSignals(False)

    def _show_rows(self, step: Step) -> None:
        """Show the fields that suit the step's kind, and any others that the step has filled."""
        view = view_for(step.scene.view)
        is_text = view.key == TEXT_VIEW
        is_live = view.key not in (TEXT_VIEW, PAGE_VIEW)
        question, formula = self._lines["question"], self._lines["formula"]
        animated = step.play or view.timeline(step.scene) is not None
        wanted: dict[QWidget, object] = {
            self._title_row: True,
            self._lines["chapter"]: True,
            question: is_live or step.question or question.hasFocus(),
            self._answer: step.asks and (view.contents.figures or step.answer_figure),
            self._lines["hint"]: step.is_marked,
            self._words: is_text,
            self._words_hint: is_text,
            self._text: not is_text or step.text or self._text.hasFocus(),
            self._hint: not is_text,
            self._figures: view.contents.figures,
            formula: is_live or step.formula or formula.hasFocus(),
            self._unknown: unknown_names_in_step(step),
            self._lists: is_live or step.hidden or step.omitted or step.controls,
            self._play: animated,
            self._from_start: step.play,
        }
        for widget, is_wanted in wanted.items():
            self._rows.setRowVisible(widget, bool(is_wanted))

    def _display_words(self, step: Step) -> None:
        """Fill the text fields. A field that holds its text already keeps its cursor."""
        self._plain = step.plain
        figures = _distinct(view_for(step.scene.view).contents.figures)
        if figures != self._titles:
            self._titles = figures
            self._figures.clear()
            self._figures.addItems(list(figures.values()))
            self._answer.clear()
            for id, title in {"": _NOT_MARKED, **figures}.items():
                self._answer.addItem(title, id)
        if not self._answer.view().isVisible():
            self._answer.setCurrentIndex(self._answer.findData(step.answer_figure))
        for field, line in self._lines.items():
            text = getattr(step, field)
            if self._stored(field, line.text()) != text:
                line.setText(self._with_titles(text) if field in CAPTIONS else text)
                line.setCursorPosition(0)
        if self._with_ids(self._text.toPlainText()) != step.text:
            self._text.display(self._with_titles(step.text))
        if self._words.toPlainText() != step.scene.slides.text:
            self._words.display(step.scene.slides.text)
        self._unknown.setText(self._with_titles(" ".join(unknown_names_in_step(step))))

    def _display_ticks(self, step: Step, page: Page | None) -> None:
        self._extra.setChecked(step.extra)
        self._play.setText(f"Play the animation {'by itself' if step.plain else 'at a press'}")
        self._play.setChecked(step.play)
        self._from_start.setChecked(step.from_start)
        titles = _layer_titles(step, page)
        self._omitted.offer(titles, step.omitted)
        titles.pop(CAPTION, None)
        self._hidden.offer({**titles, CONTROLS: "All controls"}, step.hidden)
        self._controls.offer(_control_titles(step), step.controls)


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
