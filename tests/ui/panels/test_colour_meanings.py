"""A class's colour means that class, and green the best possible, so other plots use neither."""

import pytest

from knngui.scene.base import put
from knngui.scene.scene import Scene
from knngui.ui.export.offscreen import Output, offscreen_page
from knngui.ui.theme import Theme


def colours_on(plot):
    found = set()
    for mark in plot.marks:
        for field in "colour", "fill", "outline":
            value = getattr(mark, field, None)
            found.update(value if isinstance(value, tuple) else [value])
    return found


@pytest.mark.parametrize(
    "view", ["curse.neighbourhood", "curse.surface", "curse.distances", "loss.lunch", "loss.split"]
)
def test_plots_without_classes_or_a_bayes_error_use_the_colours_of_neither(qapp, view):
    colours, scene = Theme().colours, put(Scene(view=view), "curse.n", 30)
    scene = put(put(scene, "curse.d", 20.0), "loss.split.stage", "repeat")
    with offscreen_page(Output((500, 320), Theme())) as offscreen:
        plots = offscreen.settle(scene).plots
    classless = [plot for plot in plots if view.startswith("curse") or plot.id != "canvas"]
    used = set().union(*map(colours_on, classless))
    assert (colours.alarm if view == "curse.surface" else colours.accent) in used
    assert not used & {*colours.classes, colours.best}
