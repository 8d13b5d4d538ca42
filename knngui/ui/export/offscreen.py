"""A page that nobody sees, on which a scene is laid out and drawn at an output's own size."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from time import perf_counter

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication

from knngui.model.interrupt import interruptible
from knngui.scene.scene import Scene
from knngui.table.errors import FileError
from knngui.ui.canvas.page_widget import PageWidget
from knngui.ui.export.class_letters import with_letters_of
from knngui.ui.plot.areas import grown
from knngui.ui.plot.marks import Hint
from knngui.ui.plot.page import HINTS, WHOLE, HiddenLayers, Page, Plot, PlotLayout
from knngui.ui.theme import Theme

PAGE = (1000, 600)
"""The least room, in logical pixels, in which a page is laid out. Larger outputs get finer."""
_WAIT = 0.015
"""The seconds for which an export waits for its jobs before it pulses again."""
_PAINTING_PULSE = 0.1
"""The seconds between two pulses while a page is painted."""


def worth_exporting(page: Page) -> list[Plot]:
    """List a page's plots, without cards that hold nothing but an invitation to click."""
    return [
        plot
        for plot in page.plots
        if plot.axes or plot.title or not all(isinstance(mark, Hint) for mark in plot.marks)
    ]


def layout_of(page: Page, alone: str | None) -> PlotLayout:
    """Lay out the one plot with the id `alone`, or else all plots with no corner left empty."""
    plots = {plot.id: plot for plot in worth_exporting(page)}
    areas = {id: page.areas[id] for id in plots}
    if alone in plots:
        height = plots[alone].footnote.height(page.theme, page.width)
        return PlotLayout({alone: WHOLE}, alone, height)
    if alone is not None:
        raise FileError(f"This view shows no plot {alone!r}. Choose one of {', '.join(areas)}.")
    return PlotLayout(grown(areas))


@dataclass(frozen=True)
class Output:
    """The look of an exported picture.

    `pulse` is told the progress now and then, and may raise an exception to stop the export.
    """

    size: tuple[int, int]
    theme: Theme
    hidden_layers: HiddenLayers = field(default_factory=HiddenLayers)
    pulse: Callable[[float], object] = lambda progress: None
    plot: str | None = None
    """The id of a plot to show alone."""


class OffscreenPage:
    """A hidden page in the output's proportions. `ratio` output pixels make one logical pixel."""

    def __init__(self, output: Output, page_widget: PageWidget) -> None:
        self.output = output
        self.page_widget = page_widget
        self.ratio = min(output.size[0] / PAGE[0], output.size[1] / PAGE[1])
        page_widget.resize(*(round(side / self.ratio) for side in output.size))
        page_widget.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        page_widget.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        page_widget.setUpdatesEnabled(False)
        page_widget.show()

    def settle(self, scene: Scene) -> Page:
        """Lay a scene out so that it fills the output, and draw it until every result is final."""
        # The first drawing tells which plots there are, and the second gives them the room.
        self.page_widget.plot_layout = PlotLayout()
        self.page_widget.plot_layout = layout_of(self.redraw(scene), self.output.plot)
        return self.redraw(scene)

    def redraw(self, scene: Scene, progress: float | None = None) -> Page:
        """Draw a scene in the last layout, and wait until every result is final."""
        hidden_layers = HiddenLayers(
            self.output.hidden_layers.covered, (*self.output.hidden_layers.omitted, HINTS)
        )
        self.page_widget.runner.start_afresh()
        theme = with_letters_of(scene, self.output.theme)
        while True:
            self.page_widget.display(scene, theme, self.ratio, hidden_layers)
            page = self.page_widget.page
            self.output.pulse((page.progress or 0.0) if progress is None else progress)
            if page.settled:
                return page
            self.page_widget.runner.wait(_WAIT)

    def off_thread(self, work: Callable[[], None]) -> None:
        """Do slow last work, such as encoding, in such a way that it can still be stopped."""
        runner = self.page_widget.runner
        while not runner.ask("encoding", (work, ())).final:
            runner.raise_failure()
            self.output.pulse(1.0)
            runner.wait(_WAIT)

    def draw(self, painter: QPainter) -> None:
        """Paint the last page. Very many points take seconds, so it can be stopped."""
        pulsed = perf_counter()

        def keep_alive() -> bool:
            """Pulse now and then. This never asks to stop, since `pulse` raises to do that."""
            nonlocal pulsed
            if perf_counter() - pulsed > _PAINTING_PULSE:
                self.output.pulse(1.0)
                pulsed = perf_counter()
            return False

        with interruptible(keep_alive):
            self.page_widget.draw(painter)

    def image(self) -> QImage:
        """Return the page that was drawn last, as an image."""
        image = QImage(*self.output.size, QImage.Format.Format_RGB32)
        image.fill(self.output.theme.colours.paper)
        with QPainter(image) as painter:
            painter.scale(self.ratio, self.ratio)
            self.draw(painter)
        return image


@contextmanager
def offscreen_page(output: Output) -> Iterator[OffscreenPage]:
    """Give an offscreen page for the length of a block. It needs no display."""
    if QApplication.instance() is None:
        # On Windows the offscreen platform finds no fonts, and there is always a display.
        QApplication(["knngui"] if os.name == "nt" else ["knngui", "-platform", "offscreen"])
    page_widget = PageWidget()
    try:
        yield OffscreenPage(output, page_widget)
    finally:
        page_widget.runner.close()
        page_widget.hide()
        page_widget.deleteLater()
        QApplication.sendPostedEvents(page_widget, QEvent.Type.DeferredDelete)
