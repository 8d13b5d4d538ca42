"""Lays a view's page out on widgets. The window and every export draw through this.

The *scene* holds all data and settings. A *view* is one tab of the app, and draws from the scene a
*page*: plots, a headline of figures above them, and a caption under them (see `ui/plot/page.py`).
Each plot is shown by a `Canvas`.

A *job* is a slow computation. The *runner* runs jobs on other threads, while the page is drawn with
the results that have come so far.
"""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from knngui.scene.scene import Scene
from knngui.ui.canvas.canvas import Canvas
from knngui.ui.canvas.headline import Caption, Headline
from knngui.ui.controls.strip import Strip
from knngui.ui.jobs.runner import Runner
from knngui.ui.panels.views import view_for
from knngui.ui.plot.areas import grown
from knngui.ui.plot.page import HiddenLayers, Page, PlotLayout, Source
from knngui.ui.plot.printing import complete_legend
from knngui.ui.plot.speech import plot_description
from knngui.ui.theme import Theme


class PageWidget(QWidget):
    """A widget with a headline, the plots and a caption. It draws only when `display` is called."""

    arrived = Signal(bool)
    """Sent when a job has a new result, with True if that is the picture of k-NN's answers."""
    input_received = Signal(object, object)
    """Sent with a canvas and an event, for any input on one of the canvases."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        # This widget paints all its pixels, so Qt need not paint what lies behind it.
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        runner = Runner(self.arrived.emit)
        self.runner = runner
        runner.open()
        self.destroyed.connect(lambda: runner.close())
        self.page = Page(
            width=1,
            height=1,
            ratio=1.0,
            theme=Theme(),
            source=runner,
            hidden_layers=HiddenLayers(),
            settled=False,
        )
        """The page on show. Until the first `display` it is empty, and does not count as final."""
        self.plot_layout = PlotLayout()
        self._headline = Strip("Figures", self)
        self._caption = Strip("Caption", self)
        self._canvases: dict[str, Canvas] = {}

    @property
    def canvases(self) -> list[Canvas]:
        """The canvases that are on show, with that of the main picture first."""
        return [self._canvases[plot.name] for plot in self.page.plots]

    def display(
        self,
        scene: Scene,
        theme: Theme,
        ratio: float,
        hidden_layers: HiddenLayers,
        hover: tuple[str, float, float] | None = None,
    ) -> None:
        """Draw the scene with the results at hand, and ask for those that are missing.

        `ratio` is the number of real pixels to one of Qt's logical pixels, such as 2 on a sharp
        screen. `hidden_layers` names the parts of the page that a lesson covers or leaves out.
        `hover` is the name of the plot under the cursor, and the cursor's x and y there.
        """
        view = view_for(scene.view)

        def draw(source: Source, layout: PlotLayout) -> Page:
            """Let the view fill a new page, with the results that `source` has."""
            page = Page(self.width(), self.height(), ratio, theme, source, hidden_layers, hover)
            page.plot_names = view.contents.plots
            page.layout = layout
            view.draw(scene, page)
            if theme.printed:  # In black and white, the legend must explain markers and hatching.
                complete_legend(page)
            return page

        layout = self.plot_layout
        omitted = hidden_layers.omitted
        # `layout.areas` is empty unless places have been chosen for the plots already.
        if not layout.areas and any(plot_id in omitted for plot_id in view.contents.plots):
            # Draw once with no results, to learn where the view puts each plot. The plots that
            # stay then take the room of those that are left out.
            areas = draw({}, layout).areas
            kept = {plot_id: area for plot_id, area in areas.items() if plot_id not in omitted}
            layout = PlotLayout(grown(kept))
        page = self._compose(lambda source: draw(source, layout))
        self.runner.keep_only(page.answers)  # Stop the jobs that this page did not ask for.
        if theme != self.page.theme:
            self.update()  # The background may have another colour now.
        # A hidden canvas keeps its last page, which must not keep large results alive.
        self.page.answers = {}
        self.page.working = None
        self.page = page
        self._show_plots(page)
        self._refresh()
        self.runner.raise_failure()  # This comes last, so that the page shows even if a job failed.

    def _compose(self, draw: Callable[[Source], Page]) -> Page:
        """Return the page to show. `LivePage` overrides this, to deal with late results."""
        return draw(self.runner)

    def _refresh(self) -> None:
        """Repaint what has changed in the plots, and show the page's headline and caption."""
        for canvas in self.canvases:
            canvas.refresh()
        self._show_words(self.page)

    def _show_plots(self, page: Page) -> None:
        """Give each plot its canvas, making new ones as needed, and hide all other canvases."""
        for plot in page.plots:
            if plot.name not in self._canvases:
                self._canvases[plot.name] = Canvas(plot, self)
                self._canvases[plot.name].input_received.connect(self.input_received)
                self._canvases[plot.name].lower()  # The canvas must not cover the table of points.
            self._canvases[plot.name].display(plot)
        shown = self.canvases
        for canvas in shown:
            canvas.show()
        for canvas in self._canvases.values():
            if canvas not in shown and not canvas.isHidden():
                if canvas.hasFocus() and shown:
                    shown[0].setFocus()
                canvas.hide()
                canvas.shown.on_press = None  # This function may keep a large result in memory.

    def _show_words(self, page: Page) -> None:
        """Place and fill the headline and the caption, with their text for screen readers too."""
        for canvas in self.canvases:
            canvas.setAccessibleDescription(plot_description(canvas.shown))
        if page.layout.alone:  # Only one plot is shown, with no headline.
            self._show_footnote(page)
            return
        theme = page.theme
        foot = theme.px(page.foot)
        self._headline.setGeometry(0, 0, page.width, theme.px(page.head))
        self._caption.setGeometry(0, page.height - foot, page.width, foot)
        headline = Headline(page.readouts, page.keys, None if page.settled else page.progress)
        spoken = ". ".join(f"{label}: {value}" for label, value, _ in page.readouts)
        self._headline.display([headline], theme, spoken)
        self._caption.display([Caption(page.sentence)], theme, page.sentence)

    def _show_footnote(self, page: Page) -> None:
        """Show the legend and the notes of a plot that stands alone, in the caption's place."""
        height = page.layout.footnote_height
        self._caption.setGeometry(0, page.height - height, page.width, height)
        self._caption.display([plot.footnote for plot in page.plots], page.theme, page.sentence)

    def draw(self, painter: QPainter) -> None:
        """Paint the page with any painter, such as that of an exported file, at its own size."""
        painter.fillRect(self.rect(), QColor(self.page.theme.colours.paper))
        parts: list[Strip | Canvas] = [*self.canvases, self._caption]
        if not self.page.layout.alone:
            parts.insert(0, self._headline)
        for part in parts:
            painter.save()
            try:
                painter.translate(part.pos())
                part.draw(painter)
            finally:
                painter.restore()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the background. The plots and the words are child widgets, and paint themselves."""
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor(self.page.theme.colours.paper))
