"""Controls that only show something: a note in words, and a small drawing.

The *scene* holds all data and settings, and the *theme* holds the colours and sizes. Each control
is only a description, and `build` makes its widget. The widget's `mirror` is called to bring it up
to date with the scene.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetricsF

from knngui.scene.scene import Scene
from knngui.ui.controls.base import Control, ControlContext, ControlWidget, described, label
from knngui.ui.controls.strip import Strip
from knngui.ui.plot.marks import Formula, Mark
from knngui.ui.plot.marks.formula import spoken_formula
from knngui.ui.theme import SMALL, Theme
from knngui.ui.theme.numbers import unbroken


@dataclass(frozen=True)
class Note(Control):
    """A few words in small type. A note never moves a control, however its words change.

    A note with `lines` stands where it is listed, and always has room for that many lines. Any
    other note stands under all the controls of the column, and takes the room that it needs.
    """

    text: Callable[[Scene], str]
    lines: int = 0

    def build(self, context: ControlContext) -> ControlWidget:
        return _NoteWidget(self, context)


class _NoteWidget(ControlWidget):
    """The widget of a `Note`."""

    def __init__(self, note: Note, context: ControlContext) -> None:
        super().__init__(note, context)
        self._note = note
        self._label = label("", role="note")
        self._label.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.line(self._label)

    def mirror(self, scene: Scene, theme: Theme) -> None:
        """Show the note's words for this scene. An empty note without `lines` takes no room."""
        text = unbroken(self._note.text(scene))  # No line may break inside a formula like "k = 3".
        self._label.setText(text)
        if self._note.lines:
            line_height = math.ceil(QFontMetricsF(theme.font(SMALL)).height())
            self._label.setFixedHeight(self._note.lines * line_height)
            # The tooltip has the whole text, since a user's long name may not fit in those lines.
            described(self._label, name="", tip=text)
        else:
            self._label.setVisible(bool(text))


@dataclass(frozen=True)
class Sketch(Control):
    """A small drawing among the controls, `height` pixels high before the theme enlarges it.

    `draw` returns the *marks*, which are the shapes to paint, and a summary of them in words. The
    marks' coordinates are pixels from the top left. A screen reader says the summary, and then any
    formula that is among the marks.
    """

    label: str
    height: int
    draw: Callable[[Scene, Theme], tuple[Sequence[Mark], str]]

    def build(self, context: ControlContext) -> ControlWidget:
        return _SketchWidget(self, context)


class _SketchWidget(ControlWidget):
    """The widget of a `Sketch`."""

    def __init__(self, sketch: Sketch, context: ControlContext) -> None:
        super().__init__(sketch, context)
        self._sketch = sketch
        self._strip = described(Strip(sketch.label), sketch.label, sketch.tip)
        self.line(self._strip)

    def mirror(self, scene: Scene, theme: Theme) -> None:
        """Draw the sketch for this scene."""
        self._strip.setFixedHeight(theme.px(self._sketch.height))
        # Formulas are slow to typeset, so at start-up they wait until the first picture is shown.
        # The window loads its icons at that moment, and sets this property.
        if self.window().property("icons loaded"):
            marks, summary = self._sketch.draw(scene, theme)
            formulas = [spoken_formula(mark.latex) for mark in marks if isinstance(mark, Formula)]
            self._strip.display(marks, theme, ": ".join([summary, *formulas]))
