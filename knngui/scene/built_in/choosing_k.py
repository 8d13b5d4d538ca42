"""What a small k and a large k do to the boundary."""

from knngui.scene.base import Box
from knngui.scene.built_in.scenes import example, showing
from knngui.scene.examples import EXAMPLES, Recipe
from knngui.scene.playground import Layers, redrawn
from knngui.scene.scene import Scene, Step

_NOISY_MOONS = Recipe("moons", 150, noise=0.6)
_MIDDLE = Box(-2.6, 2.6, -2.0, 2.0)

STEPS = (
    Step(
        Scene(
            "slides.two_ks",
            redrawn(example("moons", k=15, camera=_MIDDLE).playground, _NOISY_MOONS),
        ),
        "A larger k smooths the boundary",
        "At k = 1 every stray point claims a patch of its own.\n"
        "As more neighbours vote, the strays are outvoted, and the boundary gets simpler.",
        controls=("playback",),
        play=True,
        from_start=True,
        chapter="Choosing k",
    ),
    Step(
        showing("bayes.knn", "bayes", k=25, overlay="resamples"),
        "Restless at k = 1, calm at large k",
        "Each line is the boundary from another sample of {n} points of the same kind.\n"
        "Two of them disagree on {varies_1} of new points at k = 1, but on {varies} at k = {k}.",
        controls=("k", "playback"),
        play=True,
    ),
    Step(
        example("imbalanced", k=EXAMPLES["imbalanced"].n, layers=Layers(probe=False)),
        "The largest k",
        "At k = n all the points vote at every place, so the larger class wins everywhere.\n"
        "With a smaller k, the small class gets its region back.",
        question="There are n = {n} points, and k = {k}.\nWhich places will be Orange?",
        hidden=("regions",),
        omitted=("leave_one_out_error", "training_error", "p"),
        controls=("k",),
    ),
)
