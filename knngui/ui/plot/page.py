"""The page on which a view draws: plots, figures, a legend and a caption, as plain values.

- A *view* is one tab of the window. It draws the *scene*, which holds all data and settings.
- A *mark* is one thing on a plot, such as a curve or some dots.
- A plot's *frame* is the rectangle inside its margins, in which the marks are painted.
- A *figure* is a number with a name. The *headline*, above the plots, shows some of them.
- A *key* is one entry of the legend.
- A *layer* is a named part of the page that a lesson can cover or leave out.
- A *job* is a slow function. A `Runner` runs it in the background, so the window never waits.
- A size *at scale 1* is in pixels, before the theme (the colours and sizes in use) enlarges it.
- Qt measures in *logical* pixels. On a sharp screen, each holds several *real* pixels.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, overload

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

if TYPE_CHECKING:
    from knngui.text.working import Written

T = TypeVar("T")
Source = Runner | Mapping[str, Answer]
"""Where a page gets the results of jobs: from a runner, or from answers that are already known."""

Rectangle = tuple[int, int, int, int]
"""A left, a top, a width and a height, in logical pixels."""

# Sizes in pixels at scale 1.
HEADLINE_HEIGHT = 60
CAPTION_HEIGHT = 52
MARGIN = 10
_SMALLEST_FRAME = 8
"""The least width and height of a plot's frame, in pixels."""
_AXIS_MARGIN_LEFT = 78
_AXIS_MARGIN_BELOW = 48
"""The room for the labels and the title of the y axis and of the x axis, at scale 1."""
SIDE_PLOTS = "side_plots"
"""The layer of all plots but the first. If it is left out, the first plot gets the whole page."""
CAPTION = "caption"
"""The layer of the sentence under the plots."""
HINTS = "hints"
"""The layer of handles for dragging, and of words that ask for a click. Exports leave it out."""


class Area(NamedTuple):
    """A part of the room between headline and caption, as fractions from its top left."""

    left: float = 0.0
    top: float = 0.0
    right: float = 1.0
    bottom: float = 1.0


WHOLE = Area()
MAIN = Area(right=0.62)
SIDE = Area(left=MAIN.right)
UPPER_SIDE = Area(left=MAIN.right, bottom=0.5)
LOWER_SIDE = Area(left=MAIN.right, top=0.5)


class HiddenLayers(NamedTuple):
    """The layers that a lesson covers for now, and those that it leaves out altogether.

    A covered figure shows as "?". Every plot but the first is a layer too, by its id.
    """

    covered: Collection[str] = ()
    omitted: Collection[str] = ()


class PlotLayout(NamedTuple):
    """Changes to where the view puts its plots.

    `areas` replace the view's own, by plot id. If `alone` is an id, only that plot is shown, with
    `footnote_height` pixels under it for its legend and notes.
    """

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
    """One picture on a page.

    A view makes the plot react to the mouse and the keyboard by setting the fields from `on_press`
    to `pick_table`. In those, a *path* is text that names one field of the scene. A *fleeting*
    field makes no undo step when it changes.
    """

    page: "Page"
    id: str
    geometry: Rectangle
    """Where the plot lies on the page, with its margins."""
    frame: Frame
    axes: tuple[Axis, Axis] | None
    title: str
    gridded: bool = False
    """Whether faint grid lines lie under the marks."""
    marks: list[Mark] = field(default_factory=list)
    description: str = ""
    """What a screen reader says of the plot, in place of the caption and the marks' words."""
    on_press: Press | None = None
    """What a press on the plot does. If this is None, a drag pans a plot that has a camera."""
    handles: ArrayLike = ()
    """Places (n, 2) that can be dragged. The mouse shows a hand there, and the keyboard's cursor
    can jump from one to the next."""
    camera: str | None = None
    """The path of the fleeting `Box` of data that is in view. Zooming and panning change it."""
    home: Callable[[], Box] | None = None
    """A function that returns the box to show when the user chooses Fit."""
    probe: str | None = None
    """The path of a fleeting `Spot | None` for the probe, which is the place whose answer the view
    explains. Shift-click pins the probe to a spot, or frees it to follow the cursor."""
    snap: Snap = field(default=lambda place: place)
    """A function that moves a place to the nearest one at which the probe may be pinned."""
    points_table: PointsTable | None = None
    """A table that the window lays over the plot, to be scrolled and typed in."""
    pick_table: PickTable | None = None
    """A table that the window lays over the plot, to be scrolled and picked from."""
    keys: list[Key] = field(default_factory=list)
    """The plot's own keys, for when it is exported alone. `legend` shows them on the page too."""
    notes: list[str] = field(default_factory=list)
    """The sentences that `note` added."""
    is_a_plane: bool = False
    """Whether `Page.plane` made the plot, to show the space in which the points lie."""

    @property
    def name(self) -> str:
        """The name that a screen reader (a program that reads the window aloud) gives the plot."""
        return self.page.plot_names[self.id]

    @property
    def is_a_line(self) -> bool:
        """Whether the plot shows a line: only x means anything, so the y axis has no ticks."""
        return self.axes is not None and self.axes[1].ticks == ()

    def add(self, *marks: Mark, layer: str = "") -> None:
        """Add marks on top of those so far. A lesson can cover a named `layer`."""
        if self.page.shows(layer):
            self.marks += marks

    def legend(self, *keys: Key) -> None:
        """Add keys to the page's legend, and keep them when this plot is exported alone."""
        self.keys += keys
        is_on_show = any(plot is self for plot in self.page.plots)
        if is_on_show:  # The page's legend should not explain a hidden plot.
            self.page.keys += [key for key in keys if key not in self.page.keys]

    def note(self, *sentences: str) -> None:
        """Say what a reader must know when this plot is exported alone, such as k or a warning."""
        self.notes += sentences

    @property
    def footnote(self) -> Footnote:
        """The legend and the notes that stand under the plot when it is exported alone."""
        shared = self.page.plane_keys if self.is_a_plane else []
        keys = shared + [key for key in self.keys if key not in shared]
        sentences = dict.fromkeys([*self.page.notes, *self.notes])  # Each is said only once.
        return Footnote(keys, " ".join(sentence for sentence in sentences if sentence))

    @property
    def cursor(self) -> tuple[float, float] | None:
        """The place under the mouse or the keyboard's cursor, if it is over this plot."""
        if not self.page.hover:
            return None
        plot_name, x, y = self.page.hover
        if plot_name == self.name and self.frame.rect.contains(x, y):
            return self.frame.to_data(x, y)
        return None


@dataclass
class Page:
    """All that a view shows at one moment. The view fills a new page each time that it is drawn.

    Sizes are in logical pixels, and `ratio` is the number of real pixels to a logical one.
    """

    width: int
    height: int
    ratio: float
    theme: Theme
    source: Source
    hidden_layers: HiddenLayers
    hover: tuple[str, float, float] | None = None
    """The name of the plot under the cursor, and the cursor's x and y in that plot's pixels."""
    plot_names: Mapping[str, str] = field(default_factory=dict)
    """The name that a screen reader says for each plot that may be added, by the plot's id."""
    layout: PlotLayout = field(default_factory=PlotLayout)

    plots: list[Plot] = field(default_factory=list)
    areas: dict[str, Area] = field(default_factory=dict)
    readouts: list[Readout] = field(default_factory=list)
    keys: list[Key] = field(default_factory=list)
    plane_keys: list[Key] = field(default_factory=list)
    """The keys that every plot made by `plane` keeps when it is exported alone."""
    notes: list[str] = field(default_factory=list)
    sentence: str = ""
    """The caption."""
    is_bare: bool = False
    """Whether the plots get the room of the headline and caption. Set it before adding a plot."""
    figures: dict[str, str] = field(default_factory=dict)
    """The text of each figure that was published, by its name."""
    layers: dict[str, None] = field(default_factory=dict)
    """The layers that the view has asked about. The dictionary serves as an ordered set."""
    progress: float | None = None
    """How far a long simulation has come, from 0 to 1. It shows as a bar while work goes on."""
    working: Working | Callable[[], "Written"] | None = None
    """The steps of a calculation, for the user to copy or to hear. This is either the record of how
    k-NN answered one query, or a function that writes other steps."""
    answers: dict[str, Answer] = field(default_factory=dict)
    """What `ask` got for each job, by the job's name."""
    settled: bool = True
    """Whether every job that the page asked for has given its final result."""

    # The two overloads only tell the type checker that `ask` gives what a job yields or returns.
    @overload
    def ask(
        self, name: str, job: Callable[..., Iterator[T]], *arguments: Any, pace: Pace = PLAIN
    ) -> T | None: ...
    @overload
    def ask(
        self, name: str, job: Callable[..., T], *arguments: Any, pace: Pace = PLAIN
    ) -> T | None: ...
    def ask(self, name: str, job: Callable[..., Any], *arguments: Any, pace: Pace = PLAIN) -> Any:
        """Return the latest result of `job(*arguments)`, or None while there is none yet.

        The job runs on another thread, and the page is drawn again when a newer result arrives.
        `pace` says how often the job starts again while its arguments keep changing.

        During a drag, or after a change of k or p, the result may be that of earlier arguments. So
        a result must itself hold all that is needed to draw it.

        `job` is defined at the top level of a module, uses only its arguments, and changes nothing.
        It either returns one result, or yields better and better results.
        """
        if isinstance(self.source, Runner):
            answer = self.source.ask(name, (job, arguments), pace)
        else:
            answer = self.source.get(name, Answer())
        self.answers[name] = answer
        self.settled &= answer.final  # An answer is final if no better one will follow.
        if answer.progress is not None:
            self.show_progress(answer.progress)
        return answer.value

    def show_progress(self, share: float) -> None:
        """Report the share of a job that is done. Of several jobs, the bar follows the slowest."""
        slowest_so_far = 1.0 if self.progress is None else self.progress
        self.progress = min(share, slowest_so_far)

    @property
    def missing(self) -> set[str]:
        """The names of the jobs that are still at work, and have given no result so far."""
        return {
            name
            for name, answer in self.answers.items()
            if answer.value is None and not answer.final
        }

    def fresh(self, name: str) -> bool:
        """Tell whether the result that `ask` gave under this name is for the present arguments."""
        return self.answers[name].fresh

    def shows(self, layer: str) -> bool:
        """Tell whether a layer is on show, and record in `layers` that the view has it."""
        if layer:
            self.layers[layer] = None
        return layer not in self.hidden_layers.covered and layer not in self.hidden_layers.omitted

    def hint(self, invitation: str, otherwise: str = "") -> str:
        """Return an `invitation` to click or type, or `otherwise` where the reader cannot do so."""
        return invitation if self.shows(HINTS) else otherwise

    def title_hint(self, invitation: str, otherwise: str = "") -> str:
        """Return a `hint` for a title, or `otherwise` if the theme is the bold one for a projector.

        The students who watch a projector cannot click.
        """
        return otherwise if self.theme.bold else self.hint(invitation, otherwise)

    def headline(self, name: str, label: str, value: str | None, colour: str | None = None) -> None:
        """Show a figure above the plots, and `publish` it. The first figure is in large type.

        `name` is also the name of the figure's layer. `value` is None while it is being computed.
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

        Every plot made by `plane` keeps these keys when it is exported alone. For a `chart` or a
        `card`, and for a key that only one plane needs, use `Plot.legend`.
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
        """The caption's height at scale 1, which is 0 if the caption is left out."""
        return 0 if self.is_bare or CAPTION in self.hidden_layers.omitted else CAPTION_HEIGHT

    def share_of_height(self, pixels: float) -> float:
        """Convert a height at scale 1 into the fraction that an `Area` wants."""
        px = self.theme.px
        room = max(1, self.height - px(self.head + self.foot))
        return min(1.0, px(pixels) / room)

    def share_of_width(self, pixels: float) -> float:
        """Convert a width at scale 1 into the fraction that an `Area` wants."""
        room = max(1, self.width - self.theme.px(MARGIN))
        return min(1.0, self.theme.px(pixels) / room)

    def chart(self, id: str, x: Axis, y: Axis, area: Area = WHOLE, title: str = "") -> Plot:
        """Add a plot with fixed axes and a faint grid, and return it."""
        geometry, inner = self._place(id, area, title, axes=True)
        frame = Frame(Box(*x.span(), *y.span()), *inner, self.ratio, log=(x.log, y.log))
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
        """Add a plot of the space in which the points lie, and return it.

        The plot shows at least `box`. If `titles` is None, the plot has no axes.

        A step of `unit[0]` in x is as long on the screen as a step of `unit[1]` in y. If `unit`
        is None, the box is stretched to fill the plot.
        """
        geometry, inner = self._place(id, area, title, axes=titles is not None)
        box = usable(box)  # The box must be neither too narrow nor too wide to compute with.
        if unit is not None:
            _, _, width, height = inner
            box = usable(filled(box, width, height, unit))
        axes = None
        if titles is not None:
            axes = Axis(titles[0], box.left, box.right), Axis(titles[1], box.bottom, box.top)
        frame = Frame(box, *inner, self.ratio)
        return self._keep(Plot(self, id, geometry, frame, axes, title, is_a_plane=True))

    def card(self, id: str, area: Area, title: str = "") -> Plot:
        """Add a plot for tables and text, and return it.

        A card's coordinates are pixels from its top left, with y downward.
        """
        geometry, inner = self._place(id, area, title, axes=False)
        _, _, width, height = inner
        frame = Frame(Box(left=0, right=width, bottom=height, top=0), *inner, self.ratio)
        return self._keep(Plot(self, id, geometry, frame, axes=None, title=title))

    def _keep(self, plot: Plot) -> Plot:
        """Put a plot on the page, unless it is hidden.

        A hidden plot is returned too, so that a view can add its marks without checking.
        """
        is_first = not self.plots  # The first plot is not a layer, so a lesson cannot hide it.
        shown = is_first or (self.shows(SIDE_PLOTS) and self.shows(plot.id))
        if shown and self.layout.alone in (None, plot.id):
            self.plots.append(plot)
        return plot

    def _place(self, id: str, area: Area, title: str, axes: bool) -> tuple[Rectangle, Rectangle]:
        """Return a plot's rectangle on the page, and the rectangle of its frame inside that."""
        if SIDE_PLOTS in self.hidden_layers.omitted:  # Only the first plot will be shown.
            area = WHOLE
        area = self.layout.areas.get(id, area)
        self.areas[id] = area
        geometry = self._rectangle_of(area)
        _, _, width, height = geometry
        return geometry, self._inside_margins(width, height, title, axes)

    def _rectangle_of(self, area: Area) -> Rectangle:
        """Convert an area's fractions into pixels on the page."""
        px = self.theme.px
        if self.layout.alone:
            above, below = px(MARGIN), self.layout.footnote_height
        else:
            above, below = px(self.head), px(self.foot)
        across = self.width - px(MARGIN)
        down = self.height - above - below
        left = round(area.left * across)
        # The width is rounded down by itself, so that areas of equal share are equally wide.
        # The tiny extra makes 299.999… count as 300.
        width = int((area.right - area.left) * across + 1e-6)
        top, bottom = round(area.top * down), round(area.bottom * down)
        return left, above + top, width, bottom - top

    def _inside_margins(self, width: int, height: int, title: str, axes: bool) -> Rectangle:
        """Return what the margins for the axes and the title leave of a plot of this size.

        Margins do not depend on the labels along the axes, so new labels cannot move the picture.
        """
        px = self.theme.px  # This converts pixels at scale 1 into logical pixels.
        if axes:
            # `lettering` is the factor by which a projector's theme enlarges the axes' text.
            left = px(_AXIS_MARGIN_LEFT * self.theme.lettering)
            right = px(14)
            bottom = px(_AXIS_MARGIN_BELOW * self.theme.lettering)
        else:
            left = px(MARGIN + 6)
            right = bottom = px(4)
        top = px(28 if title else 9)
        inner_width = max(_SMALLEST_FRAME, width - left - right)
        inner_height = max(_SMALLEST_FRAME, height - top - bottom)
        return left, top, inner_width, inner_height
