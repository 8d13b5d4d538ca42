"""The page on which a view draws: plots, marks, figures and a caption, as plain values."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar, overload

from numpy.typing import ArrayLike

from knngui.model.knn.working import Working
from knngui.scene.base import Box
from knngui.scene.points import AXES
from knngui.ui.jobs.pacing import PLAIN, Pace
from knngui.ui.jobs.runner import Runner
from knngui.ui.jobs.slot import Answer
from knngui.ui.plot.axis import Axis
from knngui.ui.plot.footnote import Footnote
from knngui.ui.plot.frame import Frame, filled, usable
from knngui.ui.plot.gesture import Press, Snap
from knngui.ui.plot.marks import Key, Mark
from knngui.ui.plot.pick_table import PickTable
from knngui.ui.plot.points_table import PointsTable
from knngui.ui.theme import Theme

T = TypeVar("T")
Source = Runner | Mapping[str, Answer]
"""Where a page gets its results: from a runner, or by name from answers that are at hand."""

HEADLINE_HEIGHT, CAPTION_HEIGHT, MARGIN = 60, 52, 10
SIDE_PLOTS = "side_plots"
"""The layer of all plots but the first. Left out, it gives that one the whole page."""
CAPTION = "caption"
HINTS = "hints"
"""The layer of handles, and of words that ask for a click. Exports leave it out."""


class Area(NamedTuple):
    """A part of the room between headline and caption, as fractions from its top left."""

    left: float = 0.0
    top: float = 0.0
    right: float = 1.0
    bottom: float = 1.0


WHOLE, MAIN, SIDE = Area(), Area(right=0.62), Area(left=0.62)
UPPER_SIDE, LOWER_SIDE = Area(left=0.62, bottom=0.5), Area(left=0.62, top=0.5)


class HiddenLayers(NamedTuple):
    """The layers that a lesson covers for now, and those that it leaves out altogether.

    A covered figure shows as "?". Every plot but the first is a layer too, by its id.
    """

    covered: Collection[str] = ()
    omitted: Collection[str] = ()


class PlotLayout(NamedTuple):
    """Areas that overrule the view's, by id; and a plot to show `alone`, over its footnote."""

    areas: Mapping[str, Area] = {}
    alone: str | None = None
    footnote_height: int = 0


class Readout(NamedTuple):
    """A figure in the headline."""

    label: str
    value: str
    colour: str | None


@dataclass
class Plot:
    """One picture on a page. Set the fields after `marks` to make it answer to the user."""

    page: "Page"
    id: str
    geometry: tuple[int, int, int, int]
    frame: Frame
    axes: tuple[Axis, Axis] | None
    title: str
    gridded: bool = False
    marks: list[Mark] = field(default_factory=list)
    description: str = ""
    """What a screen reader says of it, if not the caption."""
    on_press: Press | None = None
    """Without it, a drag pans, if there is a camera."""
    handles: ArrayLike = ()
    """Places (n, 2) that can be grabbed: the mouse shows a hand there, and keys hop among them."""
    camera: str | None = None
    """The path of a fleeting `Box` in the scene, which zooming and panning change."""
    home: Callable[[], Box] | None = None
    """The box that Fit shows."""
    probe: str | None = None
    """The path of a fleeting `Spot | None` in the scene, which Shift-click pins and frees."""
    snap: Snap = field(default=lambda at: at)
    """Where the probe goes when it is put at a place."""
    sheet: PointsTable | None = None
    """A table that the window lays over the plot, to be scrolled and typed in."""
    pick_table: PickTable | None = None
    """A table that the window lays over the plot, to be scrolled and picked from."""
    keys: list[Key] = field(default_factory=list)
    """The plot's own keys, for when it is exported alone. `legend` shows them on the page too."""
    notes: list[str] = field(default_factory=list)
    """The sentences that `note` added."""
    is_a_plane: bool = False

    @property
    def name(self) -> str:
        """The accessible name."""
        return self.page.plot_names[self.id]

    @property
    def is_a_line(self) -> bool:
        """Whether its upright axis has no ticks, since only x means anything."""
        return self.axes is not None and self.axes[1].ticks == ()

    def add(self, *marks: Mark, layer: str = "") -> None:
        """Add marks on top of those so far. A lesson can cover a named `layer`."""
        if self.page.shows(layer):
            self.marks += marks

    def legend(self, *keys: Key) -> None:
        """Add keys to the page's legend, and keep them when this plot is exported alone."""
        self.keys += keys
        if any(plot is self for plot in self.page.plots):  # A hidden plot needs no keys.
            self.page.keys += [key for key in keys if key not in self.page.keys]

    def note(self, *sentences: str) -> None:
        """Say what a reader must know when this plot is exported alone, such as k or a warning."""
        self.notes += sentences

    @property
    def footnote(self) -> Footnote:
        """What stands under the plot when it is exported alone."""
        shared = self.page.plane_keys if self.is_a_plane else []
        keys = shared + [key for key in self.keys if key not in shared]
        sentences = dict.fromkeys([*self.page.notes, *self.notes])  # Each is said only once.
        return Footnote(keys, " ".join(sentence for sentence in sentences if sentence))

    @property
    def cursor(self) -> tuple[float, float] | None:
        """The place under the mouse or the keyboard's cursor, if it is over this plot."""
        hover = self.page.hover
        if hover and hover[0] == self.name and self.frame.rect.contains(*hover[1:]):
            return self.frame.to_data(*hover[1:])
        return None


@dataclass
class Page:
    """A view fills one of these afresh for every frame. Sizes are in logical pixels."""

    width: int
    height: int
    ratio: float
    theme: Theme
    source: Source
    hidden_layers: HiddenLayers
    hover: tuple[str, float, float] | None = None
    plot_names: Mapping[str, str] = field(default_factory=dict)
    """The accessible name of each plot that may be added, by its id."""
    layout: PlotLayout = field(default_factory=PlotLayout)

    plots: list[Plot] = field(default_factory=list)
    areas: dict[str, Area] = field(default_factory=dict)
    readouts: list[Readout] = field(default_factory=list)
    keys: list[Key] = field(default_factory=list)
    plane_keys: list[Key] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    sentence: str = ""
    is_bare: bool = False
    """Set this before adding a plot, to give it the room of the headline and the caption."""
    figures: dict[str, str] = field(default_factory=dict)
    layers: dict[str, None] = field(default_factory=dict)
    progress: float | None = None
    """How far a long simulation has come, from 0 to 1. It shows as a bar while work goes on."""
    working: Working | Callable[[bool], str] | None = None
    """What Copy working copies: a query's working, or a function that writes a working itself.

    The function is told whether LaTeX is wanted.
    """
    answers: dict[str, Answer] = field(default_factory=dict)
    settled: bool = True
    """Whether every answer on the page is final."""

    @overload
    def ask(
        self, name: str, job: Callable[..., Iterator[T]], *arguments: Any, pace: Pace = PLAIN
    ) -> T | None: ...
    @overload
    def ask(
        self, name: str, job: Callable[..., T], *arguments: Any, pace: Pace = PLAIN
    ) -> T | None: ...
    def ask(self, name: str, job: Callable[..., Any], *arguments: Any, pace: Pace = PLAIN) -> Any:
        """The latest result of `job(*arguments)`, which runs off the GUI thread; at first None.

        In a gesture, or after a change of k or p, the result may be that of earlier arguments, so
        it must hold all that is needed to draw it. The page is drawn again when a newer one
        arrives. `job` is a pure module-level function, or a generator of ever better results.
        """
        if isinstance(self.source, Runner):
            answer = self.source.ask(name, (job, arguments), pace)
        else:
            answer = self.source.get(name, Answer())
        self.answers[name] = answer
        self.settled &= answer.final
        if answer.progress is not None:
            self.show_progress(answer.progress)
        return answer.value

    def show_progress(self, share: float) -> None:
        """Of several jobs, the bar follows the one that lags."""
        self.progress = min(share, 1.0 if self.progress is None else self.progress)

    @property
    def missing(self) -> set[str]:
        """The names of the jobs that have yet to give a result."""
        return {name for name, a in self.answers.items() if a.value is None and not a.final}

    def fresh(self, name: str) -> bool:
        """Whether what `ask` gave under this name is for the present arguments."""
        return self.answers[name].fresh

    def shows(self, layer: str) -> bool:
        """Whether a layer is uncovered. `layers` records all that were asked about."""
        if layer:
            self.layers[layer] = None
        return layer not in self.hidden_layers.covered and layer not in self.hidden_layers.omitted

    def hint(self, invitation: str, otherwise: str = "") -> str:
        """Words that invite a click or a key, where that is possible."""
        return invitation if self.shows(HINTS) else otherwise

    def title_hint(self, invitation: str, otherwise: str = "") -> str:
        """A hint in a plot's title. It is left out on a projector, as the class cannot click."""
        return otherwise if self.theme.bold else self.hint(invitation, otherwise)

    def headline(self, name: str, label: str, value: str | None, colour: str | None = None) -> None:
        """Show a figure above the plots, the first in large type, and publish it.

        `name` is also the layer that covers it. None stands for a figure that is on its way.
        """
        self.publish(name, value)
        shown = self.figures[name] if self.shows(name) else "?"
        if name not in self.hidden_layers.omitted:
            self.readouts.append(Readout(label, shown, colour))

    def publish(self, name: str, value: str | None) -> None:
        """Make a figure known to lesson captions, as `{name}`."""
        self.figures[name] = "…" if value is None else value

    def legend(self, *keys: Key) -> None:
        """Add to the legend, at the right of the headline.

        Every plane keeps these keys when it is exported alone. For a chart or a card, and for
        a key that only one plane needs, use `Plot.legend`.
        """
        self.keys += keys
        self.plane_keys += keys

    def note(self, *sentences: str) -> None:
        """Say what a reader must know about any plot of the page that is exported alone."""
        self.notes += sentences

    def caption(self, sentence: str) -> None:
        """Say what the picture shows, with the present numbers, in up to two lines."""
        self.sentence = sentence.strip() if self.shows(CAPTION) else ""

    @property
    def head(self) -> int:
        """The headline's height at scale 1."""
        return 0 if self.is_bare else HEADLINE_HEIGHT

    @property
    def foot(self) -> int:
        """The caption's height at scale 1. One that is left out gives its room to the plots."""
        return 0 if self.is_bare or CAPTION in self.hidden_layers.omitted else CAPTION_HEIGHT

    def share_of_height(self, pixels: float) -> float:
        """A height at scale 1, as the fraction that an `Area` wants."""
        px = self.theme.px
        return min(1.0, px(pixels) / max(1, self.height - px(self.head + self.foot)))

    def share_of_width(self, pixels: float) -> float:
        """Likewise for a width."""
        return min(1.0, self.theme.px(pixels) / max(1, self.width - self.theme.px(MARGIN)))

    def chart(self, id: str, x: Axis, y: Axis, area: Area = WHOLE, title: str = "") -> Plot:
        """A plot with fixed axes and a faint grid."""
        geometry, inner = self._place(id, area, title, axes=True)
        frame = Frame(Box(*x.span(), *y.span()), *inner, self.ratio, (x.log, y.log))
        return self._keep(Plot(self, id, geometry, frame, (x, y), title, gridded=True))

    def plane(
        self,
        id: str,
        box: Box,
        titles: Sequence[str] | None = AXES,
        area: Area = WHOLE,
        title: str = "",
        unit: tuple[float, float] | None = (1.0, 1.0),
    ) -> Plot:
        """A plot that shows at least `box`, with no axes if there are no `titles`.

        `unit` is equally long across and up the screen; with None the box fills the plot.
        """
        geometry, inner = self._place(id, area, title, axes=titles is not None)
        box = usable(box) if unit is None else usable(filled(usable(box), *inner[2:], unit))
        axes = None if titles is None else (Axis(titles[0], *box[:2]), Axis(titles[1], *box[2:]))
        frame = Frame(box, *inner, self.ratio)
        return self._keep(Plot(self, id, geometry, frame, axes, title, is_a_plane=True))

    def card(self, id: str, area: Area, title: str = "") -> Plot:
        """A plot for tables and text. Its coordinates are pixels from its top left, y downward."""
        geometry, inner = self._place(id, area, title, axes=False)
        frame = Frame(Box(0, inner[2], inner[3], 0), *inner, self.ratio)
        return self._keep(Plot(self, id, geometry, frame, None, title))

    def _keep(self, plot: Plot) -> Plot:
        shown = not self.plots or (self.shows(SIDE_PLOTS) and self.shows(plot.id))
        if shown and self.layout.alone in (None, plot.id):
            self.plots.append(plot)
        return plot

    def _place(
        self, id: str, area: Area, title: str, axes: bool
    ) -> tuple[tuple[int, int, int, int], tuple[int, int, int, int]]:
        """A canvas's rectangle on the page, and its frame's within it.

        Margins depend on the theme alone, so that no change of ticks can move the picture.
        """
        if SIDE_PLOTS in self.hidden_layers.omitted:
            area = WHOLE
        area = self.areas[id] = self.layout.areas.get(id, area)
        px, lettering = self.theme.px, self.theme.lettering
        head, foot = px(self.head), px(self.foot)
        if self.layout.alone:
            head, foot = px(MARGIN), self.layout.footnote_height
        across = self.width - px(MARGIN)
        down = self.height - head - foot
        left = round(area.left * across)
        right = left + int((area.right - area.left) * across + 1e-6)  # Twins are equally wide.
        top, bottom = round(area.top * down), round(area.bottom * down)
        inset = px(78 * lettering if axes else MARGIN + 6), px(28 if title else 9)
        width = max(8, right - left - inset[0] - px(14 if axes else 4))
        height = max(8, bottom - top - inset[1] - px(48 * lettering if axes else 4))
        geometry = left, head + top, right - left, bottom - top
        return geometry, (*inset, width, height)
