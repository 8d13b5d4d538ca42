"""The panel on the curse of dimensionality: four views, all driven by one dimension d.

d is the number of coordinates of each point. The "curse" is that in many dimensions even the
nearest points are far away, so k-NN needs a huge amount of data. Each view shows one way in which
"near" loses its meaning as d grows.
"""

from knngui.ui.panels.curse import controls, distances, failure, neighbourhood, surface
from knngui.ui.panels.curse.common import timeline
from knngui.ui.panels.view import View

VIEWS = (
    View(
        "curse.neighbourhood",
        "Neighbourhood",
        neighbourhood.draw,
        neighbourhood.CONTENTS,
        controls.CUBE,
        timeline,
    ),
    View(
        "curse.surface",
        "Surface and ball",
        surface.draw,
        surface.CONTENTS,
        controls.SURFACE,
        timeline,
    ),
    View(
        "curse.distances",
        "Distances look alike",
        distances.draw,
        distances.CONTENTS,
        controls.DISTANCES,
        timeline,
    ),
    View("curse.failure", "k-NN fails", failure.draw, failure.CONTENTS, controls.FAILURE, timeline),
)
