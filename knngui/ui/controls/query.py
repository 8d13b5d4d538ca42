"""The field in which a query is typed: the point whose class or value is to be predicted.

The *scene* holds all data and settings, and the *page* holds the plots and words drawn from it.
"""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtWidgets import QToolButton

from knngui.scene.scene import Scene
from knngui.ui.controls.base import ControlContext, ControlWidget, described
from knngui.ui.controls.fields import FieldWidget, TextField
from knngui.ui.theme import Theme


@dataclass(frozen=True, kw_only=True)
class QueryField(TextField):
    """A text field for a query, which may be left empty.

    `example` gives a sample query to show in the empty field.
    """

    example: Callable[[Scene], str]

    def build(self, context: ControlContext) -> ControlWidget:
        return _QueryWidget(self, context)


class _QueryWidget(FieldWidget):
    """The widget of a `QueryField`: a label, and a field with a button that clears it."""

    label_width = 0  # The label takes only the width of its text.

    def __init__(self, query: QueryField, context: ControlContext) -> None:
        super().__init__(query, context, show=str, read=str.strip)
        self._query = query
        self.field.setMaxLength(query.longest)
        self.field.setClearButtonEnabled(True)
        # Qt's button only empties the text. Acting as if Enter followed clears the scene's query.
        for button in self.field.findChildren(QToolButton):
            described(button, name="Clear the query", tip="Clear the query")
            button.clicked.connect(self._entered)
        self.line(self.label, self.field)
        context.drawn.connect(self._describe)

    def mirror(self, scene: Scene, theme: Theme) -> None:
        """Show the scene's query, or an example in grey if there is none."""
        super().mirror(scene, theme)
        self.field.setPlaceholderText(f"Type {self._query.example(scene)} and press Enter")

    def _describe(self) -> None:
        """Let a screen reader hear the answer and the caption here, unless a lesson hides them."""
        page = self.context.page()
        answer = page.figures.get("answer", "–")  # A dash stands for no answer.
        # A lesson can hide parts of the page by name, and its name for the query is "probe".
        known = answer != "–" and page.shows("probe") and page.shows("answer")
        words = f"{answer}. {page.sentence}" if known else self._query.tip
        self.field.setAccessibleDescription(words)
