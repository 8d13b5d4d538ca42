"""What a small k and a large k do to the boundary."""

from knngui.model.knn.rule import Rule
from knngui.scene.base import Box
from knngui.scene.built_in.scenes import example, showing
from knngui.scene.examples import EXAMPLES, Recipe
from knngui.scene.playground import Playground, redrawn
from knngui.scene.scene import Scene, Step

_NOISY_MOONS = Recipe("moons", 150, noise=0.6)


def _beside_k_1(playground: Playground) -> Scene:
    """Two pictures, each just large enough for all the points."""
    xy = playground.points.xy
    (left, bottom), (right, top) = (xy.min(axis=0) - 0.2).tolist(), (xy.max(axis=0) + 0.2).tolist()
    return Scene("slides.two_ks", playground.but(camera=Box(left, right, bottom, top)))


STEPS = (
    Step(
        _beside_k_1(redrawn(example("moons", rule=Rule(15)).playground, _NOISY_MOONS)),
        "A larger k smooths the boundary",
        "At k = 1 every stray point claims a patch of its own.\n"
        "As more neighbours vote, the strays are outvoted, and the boundary gets simpler.",
        controls=("playback",),
        play=True,
        from_start=True,
        chapter="Choosing k",
    ),
    Step(
        showing("bayes.knn", "bayes", rule=Rule(25), overlay="resamples"),
        "Restless at k = 1, calm at large k",
        "Each line is the boundary from another sample of {n} points of the same kind.\n"
        "Two of them disagree on {varies_1} of new points at k = 1, and on {varies} at k = {k}.",
        controls=("k", "playback"),
        play=True,
    ),
    Step(
        _beside_k_1(example("imbalanced", rule=Rule(EXAMPLES["imbalanced"].n)).playground),
        "The largest k",
        "At k = 1 the small class, Orange, has a region of its own.\n"
        "At k = n all {n} points vote at every place, so the larger class wins everywhere.",
        question="There are n = {n} points.\nWhich places will be Orange at k = 1, and at k = {k}?",
        hidden=("regions",),
        controls=("k",),
    ),
)
