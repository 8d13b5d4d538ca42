"""The fields of one lesson step, as the lesson editor shows them.

A *step* is a *scene* (all data and settings) with words. The scene names its *view*, which is one
tab of the app. The view draws a *page*, whose *layers* are the parts that a step can hide.

A caption can hold *markup*: signs that ask for bold type, colours or formulas. It can also quote a
*figure*, a number that the view computes. The step stores that as `{id}`; the form shows `{Title}`.
"""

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
from knngui.ui.controls.base import described, label, name_label, walk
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
"""The field for the words of a text step. The step's scene holds these, and not the step itself."""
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
    """A list of things to tick, which are known by their ids.

    `chosen` gives the ticked ids after each change by the user.
    """

    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._ids: list[str] = []
        self.edited.connect(self._send_chosen)

    def offer(self, titles: Mapping[str, str], chosen: Collection[str]) -> None:
        """List the things in `titles`, and tick the `chosen`.

        `titles` gives the title for each id. A chosen id with no title is listed as the id itself.
        """
        self._ids = list(dict.fromkeys([*titles, *chosen]))  # Each id once, in this order.
        ticked_rows = [self._ids.index(id) for id in chosen]
        self.display([titles.get(id, id) for id in self._ids], ticked_rows)

    def _send_chosen(self) -> None:
        """Send `chosen` with the ids of the ticked rows."""
        self.chosen.emit(tuple(self._ids[row] for row in sorted(self.ticked)))


class StepForm(QWidget):
    """The form in which one step is edited. It sends `edited(field, value)` for each change."""

    edited = Signal(str, object)
    refused = Signal(str)
    """Says why an edit was not made."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "panel")  # The role chooses a look in the app's style sheet.
        self._titles: Mapping[str, str] = {}
        """The titles of the figures that the step can quote, by id. The user never sees an id."""
        self._plain = False
        """Whether the step's words are plain text, with no markup.

        Words from an old file stay plain if the backslashes that markup needs would not fit.
        """
        self._make_text_fields()
        self._make_choices()
        self._lay_out()

    def _make_text_fields(self) -> None:
        """Make the fields that are typed in, and the hints under them."""
        self._lines = {
            field: LimitedLine(partial(self._excess, field))
            for field in ("chapter", "title", "question", "hint", "formula")
        }
        for field, line in self._lines.items():
            title, _, _ = _FIELDS[field]
            self._set_up(line, field, title)
        self._text = LimitedText(partial(self._excess, "text"))
        self._set_up(self._text, "text", "Step caption")
        self._text.setMinimumHeight(60)
        self._words = LimitedText(partial(self._excess, WORDS))
        self._set_up(self._words, WORDS, "Text of the step")
        self._words.setMinimumHeight(100)
        self._hint = label(_CAPTION_HINT, "note", wrap=False)
        self._words_hint = label(_WORDS_HINT, "note")

    def _make_choices(self) -> None:
        """Make the tick boxes and the lists."""
        tip = f"The step stays in the outline, but {key_name('PgDown')} passes it by"
        self._extra = described(QCheckBox("Extra"), "Extra", tip)
        self._extra.toggled.connect(partial(self.edited.emit, "extra"))
        tip = "Put a figure into the caption; it follows the picture"
        self._figures = described(
            QComboBox(placeholderText="Insert a live figure…"), "Live figures", tip
        )
        # A long title in the list must not make the form wider.
        self._figures.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self._figures.textActivated.connect(self._insert_figure)
        tip = "The figure that answers the question. A student's answer is marked against it"
        self._answer = described(QComboBox(), "Answering figure", tip)
        self._answer.setSizeAdjustPolicy(self._figures.sizeAdjustPolicy())
        self._answer.activated.connect(self._choose_answer)
        self._unknown = label("", "refusal")
        name_label(self._unknown, "Unknown names")
        self._hidden = described(_Ticks(), "Covered", "What the question covers")
        self._hidden.chosen.connect(partial(self.edited.emit, "hidden"))
        self._omitted = described(_Ticks(), "Left out", "What the step does not show at all")
        self._omitted.chosen.connect(partial(self.edited.emit, "omitted"))
        self._controls = described(_Ticks(), "Kept controls", "The controls that the step shows")
        self._controls.chosen.connect(partial(self.edited.emit, "controls"))
        self._play = described(QCheckBox(), "Play the animation", "Once nothing is covered")
        self._play.toggled.connect(partial(self.edited.emit, "play"))
        text = "From its start, up to this view"
        tip = "Otherwise it runs from this view to its end"
        self._from_start = described(QCheckBox(text), text, tip)
        self._from_start.toggled.connect(partial(self.edited.emit, "from_start"))

    def _set_up(self, widget: LimitedLine | LimitedText, field: str, name: str) -> None:
        """Give a text field its tip and its `name` for screen readers, and listen to its edits."""
        _, _, tip = _FIELDS[field]
        described(widget, name, tip)
        widget.setPlaceholderText(tip)
        widget.textEdited.connect(partial(self._text_edited, field))
        widget.refused.connect(partial(self._explain_refusal, field))

    def _lay_out(self) -> None:
        """Put every widget in a row of the form. `_show_rows` later hides the unneeded rows."""
        form = QFormLayout(self)
        self._form = form
        lists = described(QTabWidget(), "What the step shows", "")
        self._lists = lists
        form.setContentsMargins(0, 0, 0, 0)
        form.setVerticalSpacing(4)
        title = QWidget()
        self._title_row = title
        across = QHBoxLayout(title)
        across.setContentsMargins(0, 0, 0, 0)
        across.addWidget(self._lines["title"])
        across.addWidget(self._extra)
        form.addRow("Title", title)
        for field in ("chapter", "question"):
            field_title, _, _ = _FIELDS[field]
            form.addRow(field_title, self._lines[field])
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
            # A form that scrolls gives each row the height that it asks for, so keep these low.
            box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            box.setMaximumHeight(box.minimumHeight() + 20)

    def _with_titles(self, text: str) -> str:
        """Return the text with each figure's `{id}` replaced by its `{Title}`."""
        return replace_figures(text, lambda id: f"{{{self._titles.get(id, id)}}}", self._plain)

    def _with_ids(self, text: str) -> str:
        """Return the text with each figure's `{Title}` replaced by its `{id}`.

        Braces inside a formula belong to LaTeX, and are left as they are.
        """
        ids = {title: id for id, title in self._titles.items()}
        text = replace_figures(text, lambda name: f"{{{ids.get(name, name)}}}", self._plain)
        # `replace_figures` finds only titles of one word, so the longer ones are sought below.
        # In the masked text, every character of a formula is "_".
        masked_text = text if self._plain else masked(text)

        def with_id(match: re.Match[str]) -> str:
            """Return `{id}` for a `{Title}`, unless it is no figure's title or is in a formula."""
            is_figure = match[1] in ids and masked_text[match.start()] == "{"
            return f"{{{ids[match[1]]}}}" if is_figure else match[0]

        return re.sub(r"\{([^{}]+)\}", with_id, text)  # The pattern is any text between braces.

    def _insert_figure(self, title: str) -> None:
        """Type `{Title}` into the caption, at the cursor."""
        self._text.insertPlainText(f"{{{title}}}")
        self._text.setFocus()
        self._figures.setCurrentIndex(-1)  # With nothing chosen, the list shows its prompt again.

    def _choose_answer(self, row: int) -> None:
        """Report the figure that the user chose as the answer to the question."""
        self.edited.emit("answer_figure", self._answer.itemData(row))

    def _stored(self, field: str, text: str) -> str:
        """Return the text of a field, as the step holds it."""
        return self._with_ids(text) if field in CAPTIONS else text

    def _excess(self, field: str, text: str) -> int:
        """Return by how many characters a field's text is too long. Zero or less means it fits."""
        _, most, _ = _FIELDS[field]
        return len(self._stored(field, text)) - most

    def _text_edited(self, field: str, text: str) -> None:
        """Report the user's edit of a text field, in the form in which the step holds it."""
        self.edited.emit(field, self._stored(field, text))

    def _explain_refusal(self, field: str, excess: int) -> None:
        """Tell the user that an edit was not made, because the text would be too long."""
        title, most, _ = _FIELDS[field]
        self.refused.emit(
            f"The {title.lower()} is unchanged. It holds at most {most} characters, and would "
            f"have been {counted(excess, 'character')} too long."
        )

    def focus_title(self) -> None:
        """Select the title, so that typing replaces it."""
        self._lines["title"].setFocus()
        self._lines["title"].selectAll()

    def display(self, step: Step | None, page: Page | None) -> None:
        """Show a step, or nothing. `page` is the one on screen, if it is of the step's view."""
        self.setEnabled(step is not None)
        self.blockSignals(True)  # Filling the fields is no edit, so `edited` must not be sent.
        if step is None:
            for row in range(self._form.rowCount()):
                self._form.setRowVisible(row, False)
        else:
            self._show_rows(step)
            self._display_words(with_markup(step))
            self._display_ticks(step, page)
        self.blockSignals(False)

    def _show_rows(self, step: Step) -> None:
        """Show the fields that suit the step's kind, and any others that the step has filled."""
        view = view_for(step.scene.view)
        is_text = view.key == TEXT_VIEW
        is_live = view.key not in (TEXT_VIEW, PAGE_VIEW)  # Neither text nor an imported slide.
        question = self._lines["question"]
        formula = self._lines["formula"]
        animated = step.play or view.timeline(step.scene) is not None
        # A row is shown if its value here is true, or is not empty. A field that has the focus
        # stays, so that it does not vanish when the user deletes its last character.
        wanted: dict[QWidget, object] = {
            self._title_row: True,
            self._lines["chapter"]: True,
            question: is_live or step.question or question.hasFocus(),
            self._answer: step.asks and (view.contents.figures or step.answer_figure),
            self._lines["hint"]: step.is_marked,  # Only then can the app tell a wrong answer.
            self._words: is_text,
            self._words_hint: is_text,
            self._text: not is_text or step.text or self._text.hasFocus(),
            self._hint: not is_text,
            self._figures: view.contents.figures,
            formula: is_live or step.formula or formula.hasFocus(),
            self._unknown: unknown_names_in_step(step),  # Such as a control that does not exist.
            self._lists: is_live or step.hidden or step.omitted or step.controls,
            self._play: animated,
            self._from_start: step.play,
        }
        for widget, is_wanted in wanted.items():
            self._form.setRowVisible(widget, bool(is_wanted))

    def _display_words(self, step: Step) -> None:
        """Fill the text fields. One that has the right text is left alone, to keep its cursor."""
        self._plain = step.plain
        figures = _distinct(view_for(step.scene.view).contents.figures)
        if figures != self._titles:
            self._titles = figures
            self._figures.clear()
            self._figures.addItems(list(figures.values()))
            self._answer.clear()
            for id, title in {"": _NOT_MARKED, **figures}.items():
                self._answer.addItem(title, id)
        if not self._answer.view().isVisible():  # While the list is open, the user is choosing.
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
        """Fill the tick boxes, and the lists of what the step covers, omits and keeps."""
        self._extra.setChecked(step.extra)
        # A `plain` step comes from an old file, in which animations start without a key press.
        self._play.setText(f"Play the animation {'by itself' if step.plain else 'at a press'}")
        self._play.setChecked(step.play)
        self._from_start.setChecked(step.from_start)
        # A step never shows its `omitted` layers. Its `hidden` ones are covered until the answer.
        titles = _layer_titles(step, page)
        self._omitted.offer(titles, step.omitted)
        titles.pop(CAPTION, None)  # A question replaces the caption, so it need not cover it.
        self._hidden.offer({**titles, CONTROLS: "All controls"}, step.hidden)
        self._controls.offer(_control_titles(step), step.controls)


def _layer_titles(step: Step, page: Page | None) -> dict[str, str]:
    """Return the titles, by id, of what the step can hide or has hidden already."""
    contents = view_for(step.scene.view).contents
    offered = set(page.layers) if page else _possible_layers(step.scene)
    if step.text:
        offered.discard(CAPTION)  # The step's own caption has taken the place of the view's.
    offered.update(step.hidden, step.omitted)
    return {id: title for id, title in contents.hideable.items() if id in offered}


def _possible_layers(scene: Scene) -> set[str]:
    """Return the ids that might hide something in a scene that is not on screen."""
    view = view_for(scene.view)
    # Draw the view with no computed results, which is quick. That tells which layers it asks
    # about, and which plot comes first. The first plot is the main one, and cannot be hidden.
    width, height = PAGE
    sketch = Page(
        width,
        height,
        ratio=1.0,
        theme=Theme(),
        source={},
        hidden_layers=HiddenLayers(),
        plot_names=view.contents.plots,
    )
    view.draw(scene, sketch)
    declared = {*view.contents.layers, *view.contents.headlines, *view.contents.plots}
    return (declared | set(sketch.layers)) - {sketch.plots[0].id}


def _control_titles(step: Step) -> dict[str, str]:
    """Return the titles, by name, of the controls that the step could keep on screen."""
    view = view_for(step.scene.view)
    titles = {PLAYBACK: "Playback bar"} if view.timeline(step.scene) else {}
    named = {control.name: control.title for control in walk(view.controls) if control.title}
    return _distinct(titles | named)


def _distinct(titles: Mapping[str, str]) -> dict[str, str]:
    """Return the titles with repeated ones numbered: "Size", "Size (2)" and so on."""
    seen: Counter[str] = Counter()
    distinct = {}
    for id, title in titles.items():
        seen[title] += 1
        distinct[id] = title if seen[title] == 1 else f"{title} ({seen[title]})"
    return distinct
