"""A hidden widget, on which a scene is laid out and drawn at the size of an exported picture.

The *scene* holds all data and settings, and a *page* is one drawing of it: plots and their words.
A *runner* computes the page's slow results, called *jobs*, on other threads. The page is *settled*
when all those results are final. Meanwhile the export *pulses*: it calls `Output.pulse`, which lets
the caller show progress or stop the export.
"""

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
"""The least width and height of a page in logical pixels, which are the units of the layout.
A larger picture only adds detail."""
_WAIT = 0.015
"""The seconds for which an export waits for its jobs before it pulses again."""
_PAINTING_PULSE = 0.1
"""The seconds between two pulses while a page is painted."""


def worth_exporting(page: Page) -> list[Plot]:
    """List a page's plots, except those with only a hint, such as an invitation to click."""
    return [
        plot
        for plot in page.plots
        if plot.axes or plot.title or not all(isinstance(mark, Hint) for mark in plot.marks)
    ]


def layout_of(page: Page, alone: str | None) -> PlotLayout:
    """Give the whole page to the plot with the id `alone`, or else let all plots fill it."""
    plots = {plot.id: plot for plot in worth_exporting(page)}
    areas = {id: page.areas[id] for id in plots}
    if alone in plots:
        # The footnote is the legend and the notes under the plot.
        height = plots[alone].footnote.height(page.theme, page.width)
        return PlotLayout({alone: WHOLE}, alone, footnote_height=height)
    if alone is not None:
        raise FileError(f"This view shows no plot {alone!r}. Choose one of {', '.join(areas)}.")
    return PlotLayout(grown(areas))


@dataclass(frozen=True)
class Output:
    """The look of an exported picture. `size` is its width and height in pixels.

    `pulse` is called now and then with the progress, from 0 to 1. It may raise an exception to stop
    the export.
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
        # The widget counts as shown, so Qt lays it out. But it never appears, does not repaint
        # itself, and is not one of the windows that keep the app running.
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
        """Draw a scene in the last layout, and wait until every result is final.

        If `progress` is given, it is reported in place of the progress of the page's jobs.
        """
        # Nobody can click on a file, so the hints that ask for a click are left out.
        covered, omitted = self.output.hidden_layers
        hidden_layers = HiddenLayers(covered, (*omitted, HINTS))
        self.page_widget.runner.start_afresh()  # Results of the last scene must not be shown.
        theme = with_letters_of(scene, self.output.theme)
        while True:
            self.page_widget.display(scene, theme, self.ratio, hidden_layers)
            page = self.page_widget.page
            self.output.pulse((page.progress or 0.0) if progress is None else progress)
            if page.settled:
                return page
            self.page_widget.runner.wait(_WAIT)

    def off_thread(self, work: Callable[[], None]) -> None:
        """Run slow `work`, such as writing a PNG, on another thread, and pulse until it ends."""
        runner = self.page_widget.runner
        request = (work, ())  # A request is a function and its arguments. It starts only once.
        while not runner.ask("encoding", request).final:
            runner.raise_failure()
            self.output.pulse(1.0)
            runner.wait(_WAIT)

    def draw(self, painter: QPainter) -> None:
        """Paint the page that was drawn last. This pulses, as very many points take seconds."""
        pulsed = perf_counter()

        def keep_alive() -> bool:
            """Pulse now and then. Return False for "go on": to stop, `pulse` raises an error."""
            nonlocal pulsed
            if perf_counter() - pulsed > _PAINTING_PULSE:
                self.output.pulse(1.0)
                pulsed = perf_counter()
            return False

        with interruptible(keep_alive):  # Slow painting calls `keep_alive` as it goes.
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
    """Give an offscreen page for the length of a `with` block. No screen is needed."""
    if QApplication.instance() is None:
        # Qt's platform "offscreen" works without a screen. On Windows it finds no fonts, but there
        # the usual platform always works.
        QApplication(["knngui"] if os.name == "nt" else ["knngui", "-platform", "offscreen"])
    page_widget = PageWidget()
    try:
        yield OffscreenPage(output, page_widget)
    finally:
        page_widget.runner.close()
        page_widget.hide()
        page_widget.deleteLater()
        # `deleteLater` waits for Qt's event loop, which a command does not run. So delete it now.
        QApplication.sendPostedEvents(page_widget, QEvent.Type.DeferredDelete)
