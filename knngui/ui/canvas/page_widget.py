"""Lays a view's page out on widgets. The window and every export draw through this."""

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
from knngui.ui.theme import Theme


class PageWidget(QWidget):
    """A headline, the plots and a caption. It draws when told to."""

    arrived = Signal(bool)
    """A computation has something new: display again. True if it is the regions."""
    input_received = Signal(object, object)
    """Input on one of the canvases."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # Nothing behind need repaint.
        self.runner = runner = Runner(self.arrived.emit)
        runner.open()
        self.destroyed.connect(lambda: runner.close())
        self.page = Page(1, 1, 1.0, Theme(), runner, HiddenLayers(), settled=False)
        self.plot_layout = PlotLayout()
        self._headline, self._caption = Strip("Figures", self), Strip("Caption", self)
        self._canvases: dict[str, Canvas] = {}

    @property
    def canvases(self) -> list[Canvas]:
        """Those on show, the main picture first."""
        return [self._canvases[plot.name] for plot in self.page.plots]

    def display(
        self,
        scene: Scene,
        theme: Theme,
        ratio: float,
        hidden_layers: HiddenLayers,
        hover: tuple[str, float, float] | None = None,
    ) -> None:
        """Draw the scene with the results at hand, and ask for those that are missing."""
        view = view_for(scene.view)

        def draw(source: Source, layout: PlotLayout) -> Page:
            page = Page(self.width(), self.height(), ratio, theme, source, hidden_layers, hover)
            page.plot_names, page.layout = view.contents.plots, layout
            view.draw(scene, page)
            if theme.printed:
                complete_legend(page)
            return page

        layout = self.plot_layout
        if not (layout.areas or view.contents.plots.keys().isdisjoint(hidden_layers.omitted)):
            areas = draw({}, layout).areas  # The other plots take the room of those left out.
            layout = PlotLayout(
                grown({id: areas[id] for id in areas if id not in hidden_layers.omitted})
            )
        page = self._compose(lambda source: draw(source, layout))
        self.runner.keep_only(page.answers)
        if theme != self.page.theme:
            self.update()
        # A hidden canvas keeps its last page, which must not keep large results alive.
        self.page.answers, self.page.working = {}, None
        self.page = page
        self._show_plots(page)
        self._refresh()
        self.runner.raise_failure()

    def _compose(self, draw: Callable[[Source], Page]) -> Page:
        return draw(self.runner)

    def _refresh(self) -> None:
        """Bring the plots' pixels and the words up to date with the page."""
        for canvas in self.canvases:
            canvas.refresh()
        self._show_words(self.page)

    def _show_plots(self, page: Page) -> None:
        for plot in page.plots:
            if plot.name not in self._canvases:
                self._canvases[plot.name] = Canvas(plot, self)
                self._canvases[plot.name].input_received.connect(self.input_received)
                self._canvases[plot.name].lower()  # A table may be lying over the page.
            self._canvases[plot.name].display(plot)
        shown = self.canvases
        for canvas in shown:
            canvas.setAccessibleDescription(canvas.shown.description or page.sentence)
            canvas.show()
        for canvas in self._canvases.values():
            if canvas not in shown and not canvas.isHidden():
                if canvas.hasFocus() and shown:
                    shown[0].setFocus()
                canvas.hide()
                canvas.shown.on_press = None  # This function may hold a large result.

    def _show_words(self, page: Page) -> None:
        if page.layout.alone:
            self._show_footnote(page)
            return
        theme, foot = page.theme, page.theme.px(page.foot)
        self._headline.setGeometry(0, 0, page.width, theme.px(page.head))
        self._caption.setGeometry(0, page.height - foot, page.width, foot)
        headline = Headline(page.readouts, page.keys, None if page.settled else page.progress)
        spoken = ". ".join(f"{label}: {value}" for label, value, _ in page.readouts)
        self._headline.display([headline], theme, spoken)
        self._caption.display([Caption(page.sentence)], theme, page.sentence)

    def _show_footnote(self, page: Page) -> None:
        """A plot that stands alone has its footnote in the caption's place."""
        height = page.layout.footnote_height
        self._caption.setGeometry(0, page.height - height, page.width, height)
        self._caption.display([plot.footnote for plot in page.plots], page.theme, page.sentence)

    def draw(self, painter: QPainter) -> None:
        """Paint the page elsewhere, as for a file, in logical pixels."""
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
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor(self.page.theme.colours.paper))
