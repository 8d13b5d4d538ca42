"""Buttons that copy to the clipboard, as text or as LaTeX.

The *page* holds the plots and words that the window shows. It is *settled* when all its results are
final. The *working* is the calculation behind one prediction, written out step by step, and the
*query* is the point for which that prediction is made.
"""

from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QApplication, QPushButton

from knngui.ui.controls.base import Control, ControlContext, ControlWidget, described


@dataclass(frozen=True)
class CopyText(Control):
    """A button that copies the `description` of the plot with the id `plot`.

    `what` names that text in the message to the user.
    """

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
        """Copy the text if the page is settled, and tell the user whether it was copied."""
        context.flush()  # Redraw first, so that the page is up to date.
        page = context.page()
        text = "".join(plot.description for plot in page.plots if plot.id == self.plot)
        if text and page.settled:
            QApplication.clipboard().setText(text)
            context.tell(f"Copied {self.what} as text.")
        else:
            context.tell(f"Nothing was copied: wait until {self.what} can be seen.")


@dataclass(frozen=True)
class CopyWorking(Control):
    """The pair of buttons that copy the page's `working`, for the column of controls."""

    label: str = "Copy working"

    def build(self, context: ControlContext) -> ControlWidget:
        widget = ControlWidget(self, context)
        widget.line(*copy_buttons(context))
        return widget


def copy_buttons(context: ControlContext) -> list[QPushButton]:
    """Return two buttons: one copies the working as text, and the other as LaTeX."""
    buttons = []
    for label, form in ("Copy working", "text"), ("LaTeX", "LaTeX"):
        name = f"Copy the working as {form}"
        button = described(QPushButton(label), name, name)
        button.clicked.connect(partial(_copy_working, context, form))
        buttons.append(button)
    return buttons


def _copy_working(context: ControlContext, form: str, _checked: bool = False) -> None:
    """Copy the page's working in a `form`, "text" or "LaTeX", or say why there is none.

    `_checked` is passed by Qt with every click, and is not used.
    """
    # Imported here, so that the app starts sooner.
    from knngui.text.working import for_the_clipboard

    context.flush()
    page = context.page()
    # A query that is not pinned only follows the cursor, so the user has not chosen one yet.
    if any(plot.points_table and not plot.points_table.pinned for plot in page.plots):
        context.tell("There is no working yet: type a query first.")
    elif page.working is None or not page.settled:
        context.tell("The working is not on show yet.")
    else:
        working = page.working
        as_latex = form == "LaTeX"
        if callable(working):  # Some pages give a function that writes their own kind of working.
            lines = working().latex() if as_latex else working().lines()
            text = "\n".join(lines) + "\n"
        else:
            text = for_the_clipboard(working, as_latex)
        QApplication.clipboard().setText(text)
        context.tell(f"Copied the working as {form}.")
