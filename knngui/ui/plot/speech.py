"""Puts what a page shows into words for a screen reader.

The words are made from the marks that are on the page. What a lesson covers is not on the page, so
it is not said either.
"""

from knngui.text.speech import as_sentences, signs_in_words
from knngui.ui.plot.marks import Text
from knngui.ui.plot.marks.context import Spoken
from knngui.ui.plot.page import Page, Plot


def plot_lines(plot: Plot) -> list[str]:
    """Return the words, tables and formulas on a plot, or else the view's own description of it."""
    if plot.description:
        return plot.description.splitlines()
    lines = []
    for mark in plot.marks:
        # Between axes, a text is a label, which means nothing without its place.
        is_a_label = plot.axes is not None and isinstance(mark, Text)
        if isinstance(mark, Spoken) and not is_a_label:
            lines += mark.spoken()
    return [plot.title, *lines] if plot.title else lines


def plot_description(plot: Plot) -> str:
    """Return what a screen reader says when a plot gets the focus.

    The caption is about the main plot. Another plot gets it only if that has no words of its own.
    """
    if plot.description:
        return signs_in_words(plot.description)
    lines = plot_lines(plot)
    if plot is plot.page.plots[0] or not lines:
        lines = [plot.page.sentence, *lines]
    return signs_in_words(as_sentences(lines))


def figure_lines(page: Page) -> list[str]:
    """Return each figure of the headline after its label, except those that a lesson covers."""
    return [f"{label}: {value}" for label, value, _ in page.readouts if value != "?"]
