"""The curse of dimensionality: four views, all driven by one d."""

from knngui.ui.panels.curse import controls, distances, failure, neighbourhood, surface
from knngui.ui.panels.curse.common import timeline
from knngui.ui.panels.view import View

VIEWS = (
    View("curse.neighbourhood", "Neighbourhood", neighbourhood.draw, controls.CUBE, timeline),
    View("curse.surface", "Near the surface", surface.draw, controls.SURFACE, timeline),
    View("curse.distances", "Distances look alike", distances.draw, controls.DISTANCES, timeline),
    View("curse.failure", "k-NN fails", failure.draw, controls.FAILURE, timeline),
)
