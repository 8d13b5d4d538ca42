"""Puts what a page shows into words for a screen reader, a program that reads the window aloud.

A *page* holds some plots, with named numbers (*figures*) above them and a caption below. The words
are made from the plots' *marks*, such as tables and formulas. A mark that a lesson covers, to hide
an answer, is not on the page, so it is not said either.
"""

from knngui.text.speech import as_sentences, signs_in_words
from knngui.ui.plot.marks import Text
from knngui.ui.plot.marks.context import Spoken
from knngui.ui.plot.page import Page, Plot


def plot_lines(plot: Plot) -> list[str]:
    """Return a plot's `description` if it has one, or else its words, tables and formulas."""
    if plot.description:
        return plot.description.splitlines()
    lines = []
    for mark in plot.marks:
        # On a plot with axes, a text labels a place. It means nothing to a user who cannot see it.
        is_a_label = plot.axes is not None and isinstance(mark, Text)
        if isinstance(mark, Spoken) and not is_a_label:
            lines += mark.spoken()
    return [plot.title, *lines] if plot.title else lines


def plot_description(plot: Plot) -> str:
    """Return what a screen reader says when the user moves to a plot.

    The caption is about the main plot, which is the first. For any other plot, the caption is said
    only if the plot has no words of its own.
    """
    if plot.description:
        return signs_in_words(plot.description)
    lines = plot_lines(plot)
    if plot is plot.page.plots[0] or not lines:
        lines = [plot.page.sentence, *lines]
    return signs_in_words(as_sentences(lines))


def figure_lines(page: Page) -> list[str]:
    """Return "label: value" for each figure, except those that a lesson covers with a "?"."""
    return [f"{label}: {value}" for label, value, _ in page.readouts if value != "?"]
