"""Errors as areas: what the Bayes rule gets wrong, and what another rule gets wrong besides.

Here x is one number. Each class has a curve, its *joint* density: how common that class is at each
x. The *Bayes rule* answers with the class whose curve is highest, so the area under the other
curves is its chance of error. A `LineRule` cuts the line into intervals at its *thresholds*, and
gives one answer on each. `xs` (m,) are the places at which the curves are drawn.
"""

import numpy as np

from knngui.model import LineMixture
from knngui.model.arrays import Floats
from knngui.model.bayes.line_rule import LineRule
from knngui.ui.plot.marks import Band, Bars, Key
from knngui.ui.plot.page import Plot

_OPACITY = 0.6
_THIN = 5
"""An interval narrower than so many pixels becomes a bar, as Qt fills a jagged shape slowly."""


def add_bayes_error(plot: Plot, mixture: LineMixture, xs: Floats) -> None:
    """Shade the Bayes error: the area whose height is the sum of all curves but the highest."""
    theme = plot.page.theme
    if plot.page.shows("overlap"):
        least = _least_errors(mixture.joint(xs))
        plot.add(Band(xs, 0, least, theme.colours.best, _OPACITY))
        plot.legend(Key("Bayes error", theme.pale(theme.colours.best, _OPACITY), "area"))


def add_extra_error(plot: Plot, mixture: LineMixture, xs: Floats, rule: LineRule) -> None:
    """Shade the error that a rule makes beyond the Bayes error, above the Bayes error's area.

    The rule gives one answer on each interval. A thin interval is drawn as a bar, and all the wide
    ones as one band.
    """
    theme = plot.page.theme
    if not plot.page.shows("extra"):
        return
    edges = rule.edges.clip(xs[0], xs[-1])
    lefts, rights = edges[:-1], edges[1:]
    thin = rights - lefts < _THIN * plot.frame.pixel[0]
    least, actual = _error_densities(mixture, rule, (lefts + rights) / 2)
    bars = thin & (actual > least)
    plot.add(
        Bars(lefts[bars], rights[bars], least[bars], actual[bars], theme.colours.alarm, _OPACITY)
    )

    # The error jumps at each end of an interval. For the edge to be upright, the band needs one x
    # at the jump and one just before it. `nextafter` gives the next smaller float.
    jumps = np.concatenate([lefts[~thin], rights[~thin]])
    xs = np.unique(np.concatenate([xs, jumps, np.nextafter(jumps, -np.inf)]))
    least, actual = _error_densities(mixture, rule, xs)
    # `searchsorted` finds the interval that each x lies in.
    has_a_bar = thin[np.searchsorted(rule.thresholds, xs, side="right")]
    extra = with_gaps(np.where(has_a_bar, 0, actual - least))
    least[np.isnan(extra)] = np.nan
    plot.add(Band(xs, least, least + extra, theme.colours.alarm, _OPACITY))
    plot.legend(Key("extra error", theme.pale(theme.colours.alarm, _OPACITY), "area"))


def with_gaps(heights: Floats) -> Floats:
    """Return the heights with NaN inside each stretch of zeros, where nothing is then painted.

    A zero next to a positive height stays, so that the curve comes down to the axis.
    """
    present = np.concatenate([[False], heights > 0, [False]])
    # The three slices are each height's left neighbour, the height itself and its right neighbour.
    return np.where(present[:-2] | present[1:-1] | present[2:], heights, np.nan)


def _error_densities(mixture: LineMixture, rule: LineRule, xs: Floats) -> tuple[Floats, Floats]:
    """Return how common errors are at each place: under the Bayes rule, and under `rule`."""
    joint = mixture.joint(xs)
    is_the_answer = np.arange(len(joint))[:, None] == rule.predict(xs)  # (classes, m)
    correct = joint.sum(axis=0, where=is_the_answer)
    return _least_errors(joint), joint.sum(axis=0) - correct


def _least_errors(joint: Floats) -> Floats:
    """Return the sum of all the curves but the highest: (classes, m) -> (m,)."""
    least: Floats = joint.sum(axis=0) - joint.max(axis=0)
    return least
