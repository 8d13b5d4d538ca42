"""The lesson's chapter on what is near: one distance worked out, and then all of Minkowski's.

Each `Step` (see scene/scene.py) is one screen: a scene, a title and words. In the words,
`{name}` is a value from the view, and `[words](colour)` colours them. `hidden` parts of the view
are covered until the `question` is answered, and `omitted` parts are never shown. The `probe` is
the query point.
"""

from knngui.scene.base import Box
from knngui.scene.built_in.scenes import example, showing
from knngui.scene.playground import Playground
from knngui.scene.points import Points
from knngui.scene.scene import Scene, Step

_THREE_POINTS = Points([(1.8, 0.0), (-0.57, 1.39), (-1.26, -1.26)], [0, 1, 2])
_ONE_POINT = Playground(points=Points([(5.0, 4.0)], [0]), probe=(1.0, 1.0), camera=Box(0, 6, 0, 5))

STEPS = (
    Step(
        Scene("slides.one_distance", _ONE_POINT),
        "How far apart are two points?",
        "A gap is the difference between two points in one coordinate.\n"
        "The [straight line](accent) has length {euclidean}: the **Euclidean** distance.\n"
        "The dashed way along the axes has length {manhattan}: the **Manhattan** distance.",
        chapter="What is near?",
    ),
    Step(
        showing("slides.balls"),
        "One formula, many distances",
        "The power p says how the gaps are combined: the **Minkowski** distance.\n"
        "p = 1 is Manhattan, p = 2 is Euclidean, and p → ∞ is **Chebyshev**.\n"
        "As p → 0, the sum just counts the gaps that are not zero.",
        question="At p = 2, the places at distance 1 from the dot form a circle.\n"
        "What does it become at p = 1, as p → ∞, and as p → 0?",
        hidden=("balls",),
    ),
    Step(
        example(
            "handful", "slides.three_ps", points=_THREE_POINTS, camera=Box(-2.1, 2.1, -2.6, 2.1)
        ),
        "Another p, another nearest point",
        "The [purple shape](accent) grows from the new point until it meets a neighbour.\n"
        "p sets the shape, so [Blue](blue), [Orange](orange) or [Green](green) can be the nearest.",
        omitted=("regions",),
        extra=True,
    ),
    Step(
        example("handful", "slides.three_ps"),
        "p shapes the regions too",
        "The same points and the same k give three different maps.\n"
        "To choose a distance is to choose what “alike” means.",
        omitted=("probe",),
        extra=True,
    ),
)
