"""The lesson's chapter on real data: handwritten digits, and penguins whose units differ.

Each `Step` (see scene/scene.py) is one screen: a scene, a title and words. In the words,
`{name}` is a value from the view, and `[words](colour)` colours them. `hidden` parts of the view
are covered until the `question` is answered, and `omitted` parts are never shown. The `probe` is
the query point.
"""

from knngui.model.knn.rule import Rule
from knngui.scene.base import Box
from knngui.scene.built_in.scenes import example, showing
from knngui.scene.playground import Layers
from knngui.scene.points import Points
from knngui.scene.scene import Scene, Step

_SEVEN = (((-0.22, -0.33), (0.24, -0.33), (-0.08, 0.36)),)
"""A 7 on the drawing pad, as one stroke through three places."""
_PENGUINS = example("penguins", layers=Layers(probe=False))


def _divided(scene: Scene) -> Scene:
    """Return the scene with each coordinate divided by its axis's standard deviation.

    The points themselves change, so that the axes show the new numbers.
    """
    points = scene.playground.points
    camera = scene.playground.camera
    spread = points.xy.std(axis=0).tolist()
    across, up = spread
    divided = scene.playground.but(
        points=Points(points.xy / spread, points.labels),
        axes=("Bill length ÷ its spread", "Body mass ÷ its spread"),
        camera=Box(
            camera.left / across, camera.right / across, camera.bottom / up, camera.top / up
        ),
    )
    return scene.but(playground=divided)


STEPS = (
    Step(
        showing("data.neighbours", "data", row=4),
        "A picture is a point too",
        "Each of a handwritten digit's {d} pixels is one coordinate.\n"
        "The rule is the same: with k = {k}, the nearest vote {vote} for “{answer}”.",
        omitted=("truth", "map", "d"),
        controls=("k", "next_row"),
        chapter="Real data",
    ),
    Step(
        showing("data.dimensions"),
        "Handwritten digits escape the curse",
        "Whole digits lie near a surface of few dimensions: the error is only {real_error}.\n"
        "With {real} real pixels and {noise} of noise, k-NN errs on {error}.\n"
        "The [nearest](accent) is at {nearest} of the mean distance; for [random points](muted), "
        "{uniform_nearest}.",
        omitted=("ahead", "noise", "pairs"),
        controls=("playback",),
        play=True,
        from_start=True,
        extra=True,
    ),
    Step(
        showing("data.dimensions", "data", added=1000),
        "Real pixels help, and noise undoes that",
        "Digits lie near a surface of few dimensions, so [real pixels](accent) give {real_error}.\n"
        "Pixels of [pure noise](alarm) lift them off it, and drive the error up.\n"
        "With {real} real pixels and {noise} of noise, k-NN errs on {error}.",
        omitted=("distances_chart", "uniform", "real"),
        controls=("spread", "playback"),
        play=True,
        from_start=True,
    ),
    Step(
        _PENGUINS,
        "Millimetres against grams",
        "Masses differ by hundreds of grams, and bills by a few millimetres.\n"
        "Unless we divide each axis by its spread, mass decides who is near.\n"
        "Judging each penguin by the others, k-NN errs on [{leave_one_out_error}](accent).",
        question="These penguins are measured in millimetres and in grams.\n"
        "What will k-NN's regions look like?",
        hidden=("regions", "leave_one_out_error"),
        omitted=("training_error", "p"),
        controls=("standardise",),
    ),
    Step(
        _divided(_PENGUINS),
        "Scaling gives each axis a say",
        "Divide each axis by its spread, the standard deviation.\n"
        "This is **standardising**, and now bill length counts too.\n"
        "The regions follow the species, and the error is [{leave_one_out_error}](accent).",
        omitted=("training_error", "p"),
        controls=("k",),
        extra=True,
    ),
    Step(
        showing("data.neighbours", "data", source="mnist", strokes=_SEVEN, rule=Rule(5)),
        "Now try your own handwriting",
        "k-NN has never seen this drawing. It compares it with digits from MNIST.\n"
        "With k = {k}, the nearest vote for “{answer}”. [Draw a digit of your own.](hint)",
        omitted=("map", "d"),
        controls=("k", "clear"),
        extra=True,
    ),
)
