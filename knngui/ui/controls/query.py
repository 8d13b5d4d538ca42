"""The field in which a query is typed: the point whose class or value is to be predicted."""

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
    label_width = 0

    def __init__(self, query: QueryField, context: ControlContext) -> None:
        super().__init__(query, context, str, str.strip)
        self._query = query
        self.field.setMaxLength(query.longest)
        self.field.setClearButtonEnabled(True)
        for button in self.field.findChildren(QToolButton):
            described(button, "Clear the query", "Clear the query").clicked.connect(self._entered)
        self.line(self.label, self.field)
        context.drawn.connect(self._describe)

    def mirror(self, scene: Scene, theme: Theme) -> None:
        super().mirror(scene, theme)
        self.field.setPlaceholderText(f"Type {self._query.example(scene)} and press Enter")

    def _describe(self) -> None:
        """Let a screen reader hear the answer and the caption here, unless a lesson hides them."""
        page = self.context.page()
        answer = page.figures.get("answer", "–")
        known = answer != "–" and page.shows("probe") and page.shows("answer")
        words = f"{answer}. {page.sentence}" if known else self._query.tip
        self.field.setAccessibleDescription(words)
