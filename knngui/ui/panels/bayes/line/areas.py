"""Errors as areas: what the Bayes rule gets wrong, and what another rule gets wrong besides."""

import numpy as np

from knngui.model import LineMixture
from knngui.model.arrays import Floats
from knngui.model.bayes.line_rule import LineRule
from knngui.ui.plot.marks import Band, Bars, Key
from knngui.ui.plot.page import Plot

_OPACITY = 0.6
_THIN = 5
"""An interval of fewer pixels is drawn as a bar. Qt fills a shape with many teeth very slowly."""


def add_bayes_error(plot: Plot, mixture: LineMixture, xs: Floats) -> None:
    """The area whose height is the sum of all the curves but the highest."""
    theme = plot.page.theme
    if plot.page.shows("overlap"):
        least = _least_errors(mixture.joint(xs))
        plot.add(Band(xs, 0, least, theme.colours.best, _OPACITY))
        plot.legend(Key("Bayes error", theme.pale(theme.colours.best, _OPACITY), "area"))


def add_extra_error(plot: Plot, mixture: LineMixture, xs: Floats, rule: LineRule) -> None:
    """The area that a rule adds on top of the Bayes error's."""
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

    jumps = np.concatenate([lefts[~thin], rights[~thin]])
    xs = np.unique(np.concatenate([xs, jumps, np.nextafter(jumps, -np.inf)]))
    least, actual = _error_densities(mixture, rule, xs)
    has_a_bar = thin[np.searchsorted(rule.thresholds, xs, side="right")]
    extra = with_gaps(np.where(has_a_bar, 0, actual - least))
    least[np.isnan(extra)] = np.nan
    plot.add(Band(xs, least, least + extra, theme.colours.alarm, _OPACITY))
    plot.legend(Key("extra error", theme.pale(theme.colours.alarm, _OPACITY), "area"))


def with_gaps(heights: Floats) -> Floats:
    """The heights with NaN inside each stretch of zeros, so that nothing is painted there."""
    present = np.concatenate([[False], heights > 0, [False]])
    return np.where(present[:-2] | present[1:-1] | present[2:], heights, np.nan)


def _error_densities(mixture: LineMixture, rule: LineRule, xs: Floats) -> tuple[Floats, Floats]:
    """How common errors are at each place: under the Bayes rule, and under `rule`."""
    joint = mixture.joint(xs)
    answered = joint.sum(axis=0, where=np.arange(len(joint))[:, None] == rule.predict(xs))
    return _least_errors(joint), joint.sum(axis=0) - answered


def _least_errors(joint: Floats) -> Floats:
    """The sum of all the curves but the highest: (classes, m) -> (m,)."""
    least: Floats = joint.sum(axis=0) - joint.max(axis=0)
    return least
