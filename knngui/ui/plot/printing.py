"""Completes the legend of a page that is drawn for print."""

from dataclasses import replace

from knngui.ui.plot.marks import Key
from knngui.ui.plot.marks.hatching import ClassHatching
from knngui.ui.plot.page import Page


def explain_hatching(page: Page) -> None:
    """Give a sample of its hatching to the key of each class whose regions are hatched."""
    marks = [mark for plot in page.plots for mark in plot.marks]
    colours = {c for mark in marks if isinstance(mark, ClassHatching) for c in mark.colours}

    def explained(key: Key) -> Key:
        is_a_class = key.colour in colours and isinstance(key.sign, int) and not key.hollow
        return replace(key, text=page.theme.worded(key.text), hatched=is_a_class)

    for keys in (page.keys, page.plane_keys, *(plot.keys for plot in page.plots)):
        keys[:] = map(explained, keys)
