"""Draws the view "On a line": the densities times their priors, areas of error, and P(y|x).

A class's *prior* is its share of all points, and its *density* says how likely each x is in that
class. The *mixture* holds all the classes. The *posterior* P(y|x) is the chance of class y at x.
`xs` (m,) are the places where these curves are computed.

The *Bayes rule* answers the likeliest class, and no rule errs less. Its *thresholds* are where its
answer changes. The *rival* is the rule that is compared with it: the user's threshold, or k-NN.
Rows under the axis show each rule's answers. `page.shows(name)` is False while a lesson hides the
part with that name.
"""

import math
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from knngui.model import LineMixture
from knngui.model.arrays import Floats
from knngui.model.bayes.line_rule import LineRule
from knngui.scene.base import Box
from knngui.scene.classes import COLOUR_NAMES, DEFAULT_CLASSES
from knngui.scene.line import Line, line_extent
from knngui.scene.scene import Scene
from knngui.ui.panels.bayes.common import key_of
from knngui.ui.panels.bayes.line.areas import add_bayes_error, add_extra_error, with_gaps
from knngui.ui.panels.bayes.line.bands import add_band, add_sample
from knngui.ui.panels.bayes.line.figures import add_figures, place_text
from knngui.ui.panels.bayes.line.handles import THRESHOLD_GRIP, add_handles, marker_place
from knngui.ui.panels.bayes.line.rivals import fit_knn, own_rule
from knngui.ui.panels.common.classes import class_dots
from knngui.ui.plot.axis import Axis
from knngui.ui.plot.frame import usable
from knngui.ui.plot.marks import Curve, InfiniteLine, Segments, Series, Text
from knngui.ui.plot.marks.lines import LONG
from knngui.ui.plot.page import Area, Page, Plot
from knngui.ui.theme import LARGE
from knngui.ui.theme.numbers import number

if TYPE_CHECKING:
    from knngui.text.working import Written

_SPLIT = 0.7
"""The share of the height that the densities take. P(y|x) has the rest."""
_LABEL_WIDTH = 90
"""The room for a threshold's value, in pixels before the theme enlarges it."""
_ROW = 0.11
"""The height of a row under the densities, as a share of the height above the axis."""
_ROWS = {"none": ["Bayes"], "threshold": ["Bayes", "Yours"], "knn": ["Bayes", "k-NN", "Data"]}
"""The names of the rows under the densities, for each choice of rival."""


def draw(scene: Scene, page: Page) -> None:
    """Draw the densities, the errors as areas, each rule's answers, and P(y|x) below."""
    line = scene.bayes.line
    mixture = line.mixture()
    rival = None
    fitted = None
    if line.rival == "threshold":
        rival = own_rule(mixture, line.threshold)
    elif line.rival == "knn":
        # The fit runs in the background. `ask` gives None until there is a result.
        fitted = page.ask("k-NN on a line", fit_knn, line.classes, line.n, line.rule, line.seed)
        rival = fitted.rival if fitted else None
    add_figures(page, line, rival, fitted)
    # The written calculation names both of these, so it is offered only while neither is hidden.
    if page.shows("bayes_error") and page.shows("thresholds"):
        page.working = partial(_working, mixture)

    plot = _main_plot(page, line)
    box = plot.frame.box
    # The outline has the places where the curves bend or jump. `LONG` more places are added,
    # because a curve with more than `LONG` points is painted in a faster way.
    xs = np.union1d(mixture.outline(box.left, box.right), np.linspace(box.left, box.right, LONG))
    row_height = _ROW * box.top
    bayes_rule = mixture.bayes_rule()
    add_bayes_error(plot, mixture, xs)
    if rival:
        add_extra_error(plot, mixture, xs, rival.rule)
    _add_densities(plot, line, xs)
    # The rows lie under y = 0, and each is placed by its middle.
    add_band(plot, bayes_rule, -0.5 * row_height, row_height, layer="answers")
    if rival:
        add_band(plot, rival.rule, -1.5 * row_height, row_height, layer="rival")
    if fitted:
        add_sample(plot, fitted.sample, len(line.classes), -2.5 * row_height, row_height)
        plot.note(f"k = {fitted.k:,}, on a sample of size {len(fitted.sample.points):,}.")
    _add_thresholds(plot, bayes_rule)
    if line.rival == "threshold":
        _add_own_threshold(plot, line.threshold)
    add_handles(plot, line)
    _draw_posterior(page, line, xs, box)


def _working(mixture: LineMixture) -> "Written":
    """Write out how the Bayes rule and its error are found, to be copied or spoken."""
    # This is imported here, so that the app starts sooner.
    from knngui.text.line_working import line_written

    return line_written(mixture, COLOUR_NAMES)


def _main_plot(page: Page, line: Line) -> Plot:
    """Add the empty chart for the densities, with room under its axis for the rows.

    The upright axis stays still, unless a peak would leave the picture or get very low.
    """
    tallest = max(shape.peak[1] for shape in line.classes)  # A peak is a pair (x, height).
    # Use the stored top, but keep it between 1.2 and 3 times the tallest peak.
    top = min(max(line.top, 1.2 * tallest), 3 * tallest)
    # The ticks are 1, 2 or 5 times a power of ten apart, so that there are fewer than five.
    step = 10.0 ** math.floor(math.log10(top / 2))
    step *= next(lead for lead in (1, 2, 5) if top / (lead * step) < 5)
    ticks = [(i * step, number(i * step)) for i in range(1, int(top / step) + 1)]
    rows = _ROWS[line.rival]
    # Each row's name is a tick too, at the middle of that row.
    ticks += [(-(i + 0.5) * _ROW * top, name) for i, name in enumerate(rows)]
    y = Axis("Prior × density", -len(rows) * _ROW * top, top, ticks=tuple(sorted(ticks)))
    in_view = usable(line.camera)  # The camera is the box that the user has zoomed or panned to.
    plot = page.chart("canvas", Axis("x", in_view.left, in_view.right), y, Area(bottom=_SPLIT))
    plot.gridded = False
    plot.camera = "bayes.line.camera"
    # The home is the box that Fit shows. Zooming out stops once the picture is both far wider and
    # far higher than that. Here only x zooms, so the home is made flat, and the width decides.
    plot.home = lambda: line_extent(line.classes)._replace(top=1e-9 * top)
    return plot


def _add_densities(plot: Plot, line: Line, xs: Floats) -> None:
    """Draw each class's density times its prior, with the class's marker on it."""
    theme = plot.page.theme
    if not plot.page.shows("densities"):
        return
    joint = line.mixture().joint(xs)  # (classes, m): prior × density
    for label, heights in enumerate(joint):
        plot.add(
            # A curve has a gap where its class has no density, so that it hides no other.
            Curve(xs, with_gaps(heights), theme.colours.classes[label], width=3.5),
            # A series is not painted. It holds the numbers for an exported CSV file.
            Series(DEFAULT_CLASSES[label].name, xs, heights),
        )
        plot.keys.append(key_of(plot.page, label))  # A key is one item of the legend.
    places = [marker_place(shape) for shape in line.classes]
    plot.add(class_dots(theme, DEFAULT_CLASSES, places, np.arange(len(places)), size=1.3))


def _add_thresholds(plot: Plot, bayes_rule: LineRule) -> None:
    """Draw each best threshold with its value. Arrows point to those that are out of view."""
    page = plot.page
    box = plot.frame.box
    thresholds = bayes_rule.thresholds
    if not page.shows("thresholds"):
        return
    colour = page.theme.colours.ink
    label = partial(Text, colour=colour, size=LARGE, bold=True, backed=True)
    inside = thresholds[(box.left <= thresholds) & (thresholds <= box.right)].tolist()
    for x in inside:
        plot.add(Segments((x, 0), [(x, box.top)], colour, width=2, dash="dash"))
    free_from = -math.inf  # The x from which there is room for the next value.
    for x in inside:
        if x > free_from:  # A value that would overlap the last one is left out.
            plot.add(label((x, box.top), place_text(x), anchor=(0.5, 0), offset=(0, 2)))
            pixel_width = plot.frame.pixel[0]  # In the units of x.
            free_from = x + page.theme.px(_LABEL_WIDTH) * pixel_width
    height = 0.6 * box.top  # The arrows stand a little above the middle.
    # `answers[i]` is the answer to the left of threshold i, and `answers[i + 1]` to its right.
    before = np.flatnonzero(thresholds < box.left)
    if len(before):
        words = f"← Threshold at {place_text(thresholds[before[-1]])}"
        words += _winner_beyond(page, bayes_rule.answers[before[-1]], len(before))
        plot.add(Text((box.left, height), words, anchor=(0, 1), offset=(6, 0), backed=True))
    after = np.flatnonzero(thresholds > box.right)
    if len(after):
        words = f"Threshold at {place_text(thresholds[after[0]])} →"
        words += _winner_beyond(page, bayes_rule.answers[after[0] + 1], len(after))
        plot.add(Text((box.right, height), words, anchor=(1, 1), offset=(-6, 0), backed=True))


def _winner_beyond(page: Page, label: int, out_of_view: int) -> str:
    """Return a line that names the best answer beyond the nearest threshold out of view.

    `label` is that answer, and `out_of_view` is the number of thresholds out of view on that side.
    """
    if not page.shows("answers"):
        return ""
    where = "beyond it" if out_of_view == 1 else "up to the next"
    return f"\n{DEFAULT_CLASSES[label].name} wins {where}"


def _add_own_threshold(plot: Plot, x: float) -> None:
    """Draw the user's threshold as an upright line with its value."""
    accent = plot.page.theme.colours.accent
    top = THRESHOLD_GRIP * plot.frame.box.top  # The line ends at the grip by which it is dragged.
    plot.add(
        Segments((x, 0), [(x, top)], accent, width=3),
        Text(
            (x, top),
            place_text(x),
            accent,
            LARGE,
            bold=True,
            anchor=(0, 0.5),
            offset=(16, 0),
            backed=True,
        ),
        layer="rival",
    )


def _draw_posterior(page: Page, line: Line, xs: Floats, box: Box) -> None:
    """Draw P(y|x) on the same x axis. The curves have a gap wherever no class has any density."""
    mixture = line.mixture()
    colours = page.theme.colours
    # The axis is a little longer than 0 to 1, so that curves at 0 and 1 are not cut off.
    y = Axis("P(y|x)", -0.08, 1.08, ticks=((0, "0"), (0.5, "½"), (1, "1")))
    chart = page.chart("posterior_chart", Axis("x", box.left, box.right), y, Area(top=_SPLIT))
    if page.shows("thresholds"):
        chart.add(*(InfiniteLine("x", x, colours.ink) for x in mixture.thresholds().tolist()))
    posterior, log_density = mixture.evaluate(xs)  # (classes, m) and (m,)
    has_density = np.isfinite(log_density)  # The logarithm of 0 is minus infinity.
    curves = np.where(has_density, posterior, np.nan)  # Nothing is painted at NaN.
    for label, chances in enumerate(curves):
        chart.add(
            Curve(xs, chances, colours.classes[label], width=3),
            Series(f"P({DEFAULT_CLASSES[label].name}|x)", xs, chances),
        )
        chart.keys.append(key_of(page, label))
    labels = np.flatnonzero(mixture.priors > 0)
    places = [marker_place(line.classes[label])[0] for label in labels]
    # Each class's marker stands on its own curve, under its marker in the picture above.
    at_markers = mixture.posterior(places)  # (markers, classes)
    heights = at_markers[np.arange(len(labels)), labels]  # (markers,)
    chart.add(class_dots(page.theme, DEFAULT_CLASSES, np.column_stack([places, heights]), labels))
