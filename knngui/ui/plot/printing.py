"""Completes the legend of a page that is drawn for black-and-white print.

In print, a class has a letter, a marker and a hatching (a pattern of lines) in place of a colour.
Its *key*, which is its entry in the legend, must show which of these belong together.
"""

from dataclasses import replace

from knngui.ui.plot.marks import Key
from knngui.ui.plot.marks.hatching import ClassHatching
from knngui.ui.plot.page import Page


def complete_legend(page: Page) -> None:
    """Make the legend show which marker and which hatching go with each class's letter."""
    _add_classes(page)
    _add_hatching(page)


def _add_classes(page: Page) -> None:
    """Put the plots' keys for classes at the start of the legend, if it has no class yet.

    On screen, a class called "Blue" needs no key. In print that class is called by a letter, so
    the reader needs a key to find its marker.
    """
    class_colours = page.theme.colours.classes
    if any(key.colour in class_colours for key in page.keys):
        return
    class_keys: list[Key] = []
    for plot in page.plots:
        for key in plot.keys:
            if key.colour in class_colours and key not in class_keys:
                class_keys.append(key)
    page.keys = class_keys + page.keys


def _add_hatching(page: Page) -> None:
    """Give a sample of its hatching to the key of each class whose regions are hatched."""
    hatched_colours: set[str] = set()
    for plot in page.plots:
        for mark in plot.marks:
            if isinstance(mark, ClassHatching):  # This mark hatches the classes' regions.
                hatched_colours.update(mark.colours)

    def for_print(key: Key) -> Key:
        """Return the key with its class's letter, and with hatching if the class has that."""
        # A key's `sign` is a number for a marker, and a word for a line or an area.
        is_a_filled_marker = isinstance(key.sign, int) and not key.hollow
        hatched = is_a_filled_marker and key.colour in hatched_colours
        return replace(key, text=page.theme.worded(key.text), hatched=hatched)

    page.keys = [for_print(key) for key in page.keys]
    # The other two lists make the legend of a plot that is exported alone.
    page.plane_keys = [for_print(key) for key in page.plane_keys]
    for plot in page.plots:
        plot.keys = [for_print(key) for key in plot.keys]
