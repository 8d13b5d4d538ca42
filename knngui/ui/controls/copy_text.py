"""A button that copies the words of one plot."""

from dataclasses import dataclass

from PySide6.QtWidgets import QApplication, QPushButton

from knngui.ui.controls.base import Control, ControlContext, ControlWidget, described


@dataclass(frozen=True)
class CopyText(Control):
    """Copies the `description` of the plot with the id `plot`. `what` names that text."""

    label: str
    plot: str
    what: str

    def build(self, context: ControlContext) -> ControlWidget:
        widget = ControlWidget(self, context)
        button = described(QPushButton(self.label), self.label, self.tip)
        button.clicked.connect(lambda: self._copy(context))
        widget.line(button)
        return widget

    def _copy(self, context: ControlContext) -> None:
        context.flush()
        page = context.page()
        text = "".join(plot.description for plot in page.plots if plot.id == self.plot)
        if text and page.settled:
            QApplication.clipboard().setText(text)
            context.tell(f"Copied {self.what} as text.")
        else:
            context.tell(f"Nothing was copied: wait until {self.what} can be seen.")
