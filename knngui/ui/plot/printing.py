"""Completes the legend of a page that is drawn for print."""

from dataclasses import replace

from knngui.ui.plot.marks import Key
from knngui.ui.plot.marks.hatching import ClassHatching
from knngui.ui.plot.page import Page


def complete_legend(page: Page) -> None:
    """Show which marker and which hatching go with each class's letter."""
    _add_classes(page)
    _add_hatching(page)


def _add_classes(page: Page) -> None:
    """A legend needs no class that is named for its colour, but it does need one with a letter."""
    colours = page.theme.colours.classes
    if not any(key.colour in colours for key in page.keys):
        keys = [key for plot in page.plots for key in plot.keys if key.colour in colours]
        page.keys[:0] = dict.fromkeys(keys)


def _add_hatching(page: Page) -> None:
    """Give a sample of its hatching to the key of each class whose regions are hatched."""
    marks = [mark for plot in page.plots for mark in plot.marks]
    colours = {c for mark in marks if isinstance(mark, ClassHatching) for c in mark.colours}

    def explained(key: Key) -> Key:
        is_a_class = key.colour in colours and isinstance(key.sign, int) and not key.hollow
        return replace(key, text=page.theme.worded(key.text), hatched=is_a_class)

    for keys in (page.keys, page.plane_keys, *(plot.keys for plot in page.plots)):
        keys[:] = map(explained, keys)
