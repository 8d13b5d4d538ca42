"""What the Bayes panel's views share: the plane, the list of presets, and the Bayes error.

P is the known distribution from which the points are drawn: a mixture of Gaussian *components*,
each of one class. The *Bayes error* is the least error that any classifier can have on P. A *page*
collects all that a view shows: plots, a caption, and a *headline* of large numbers.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from knngui.model.arrays import Floats
from knngui.scene.bayes import BayesSettings, with_preset
from knngui.scene.classes import DEFAULT_CLASSES
from knngui.scene.mixtures import PRESETS, extent
from knngui.scene.points import AXES
from knngui.scene.scene import Scene
from knngui.ui.controls import Binding, Choice, Option
from knngui.ui.controls.base import part_binding
from knngui.ui.panels.common.classes import class_key
from knngui.ui.plot.marks import InfiniteLine, Key
from knngui.ui.plot.page import Area, Page, Plot
from knngui.ui.theme.numbers import percent

LISTED = 4
"""The table for the place under the cursor lists at most this many classes."""


def bound(
    read: Callable[[BayesSettings], Any], write: Callable[[BayesSettings, Any], BayesSettings]
) -> Binding:
    """Return a binding, by which a control reads and changes the panel's settings."""
    return part_binding("bayes", read, write)


PRESET = Choice(
    "preset",
    "Preset",
    bound(BayesSettings.preset, with_preset),
    [Option(name, name) for name in PRESETS],
    other="Your own",
    tip="Replace the distribution P with a ready-made one",
)


def mixture_plane(
    page: Page, scene: Scene, id: str, area: Area, title: str = "", axes: bool = True
) -> Plot:
    """Add the plane in which P lies. All the views share its zoom and its position.

    The plot's `home` gives the part of the plane that is shown when the zoom is reset.
    """
    plot = page.plane(id, scene.bayes.camera, AXES if axes else None, area, title)
    plot.camera = "bayes.camera"
    plot.home = lambda: extent(scene.bayes.components)
    plot.keys += [key_of(page, label) for label in possible_labels(scene.bayes)]
    return plot


def possible_labels(settings: BayesSettings) -> list[int]:
    """Return the labels of the classes that can occur in a sample from P, in order."""
    return sorted({part.label for part in settings.components if part.weight > 0})


def likeliest(settings: BayesSettings, chances: Floats) -> list[int]:
    """Return the few classes with the highest `chances`, in their usual order, for a table."""
    by_chance = sorted(possible_labels(settings), key=lambda label: -chances[label])
    return sorted(by_chance[:LISTED])


def key_of(page: Page, label: int) -> Key:
    """Return a class's marker and name, for a legend or a table."""
    return class_key(page.theme, DEFAULT_CLASSES[label])


def headline_bayes_error(page: Page, error: float | None, decimals: int = 1) -> None:
    """Show the Bayes error in the headline, with the same name and colour in every view."""
    value = None if error is None else percent(error, decimals)
    page.headline("bayes_error", "Bayes error", value, page.theme.colours.best)


def bayes_error_line(page: Page, error: float, label_at: float = 0.0) -> InfiniteLine:
    """Return a horizontal line at the Bayes error, for a chart."""
    return InfiniteLine(
        "y", error, page.theme.colours.best, width=2.5, label="Bayes error", label_at=label_at
    )


def growing_counts(first: int, last: int) -> list[int]:
    """Return counts for an animation: from `first` to `last`, in steps that grow with them."""
    # 180 counts are spaced evenly on a logarithmic scale. Each is rounded to two digits, and those
    # that then repeat are dropped.
    spaced = (round(float(f"{count:.2g}")) for count in np.geomspace(first, last, 180))
    return sorted(set(spaced))
