"""Controls that only show something."""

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
    def __init__(self, note: Note, context: ControlContext) -> None:
        super().__init__(note, context)
        self._note = note
        self._label = label("", "note")
        self._label.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.line(self._label)

    def mirror(self, scene: Scene, theme: Theme) -> None:
        text = unbroken(self._note.text(scene))
        self._label.setText(text)
        if self._note.lines:
            line_height = math.ceil(QFontMetricsF(theme.font(SMALL)).height())
            self._label.setFixedHeight(self._note.lines * line_height)
            described(self._label, "", text)  # A user's long name may not fit in those lines.
        else:
            self._label.setVisible(bool(text))


@dataclass(frozen=True)
class Sketch(Control):
    """A small drawing among the controls, `height` pixels high at scale 1.

    `draw` returns the marks (the shapes to paint), and a summary of them for screen readers, which
    say any formula after it. The marks' coordinates are pixels from the top left.
    """

    label: str
    height: int
    draw: Callable[[Scene, Theme], tuple[Sequence[Mark], str]]

    def build(self, context: ControlContext) -> ControlWidget:
        return _SketchWidget(self, context)


class _SketchWidget(ControlWidget):
    def __init__(self, sketch: Sketch, context: ControlContext) -> None:
        super().__init__(sketch, context)
        self._sketch = sketch
        self._strip = described(Strip(sketch.label), sketch.label, sketch.tip)
        self.line(self._strip)

    def mirror(self, scene: Scene, theme: Theme) -> None:
        self._strip.setFixedHeight(theme.px(self._sketch.height))
        # Formulas are slow to set, so at start-up they wait for the first picture, as icons do.
        if self.window().property("icons loaded"):
            marks, summary = self._sketch.draw(scene, theme)
            formulas = [spoken_formula(mark.latex) for mark in marks if isinstance(mark, Formula)]
            self._strip.display(marks, theme, ": ".join([summary, *formulas]))
