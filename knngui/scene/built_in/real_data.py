"""The same rule on handwritten digits."""

from knngui.model.knn.rule import Rule
from knngui.scene.built_in.scenes import showing
from knngui.scene.scene import Step

_SEVEN = (((-0.22, -0.33), (0.24, -0.33), (-0.08, 0.36)), ((-0.16, 0.02), (0.26, 0.02)))

STEPS = (
    Step(
        showing("data.neighbours", "data", row=4),
        "A picture is a point too",
        "Each of a handwritten digit's {d} pixels is one coordinate. The rule is the same:\n"
        "with k = {k}, the vote of the nearest digits is {vote} for “{answer}”.",
        omitted=("truth", "map"),
        controls=("k", "next_row"),
        chapter="Real data",
    ),
    Step(
        showing("data.dimensions"),
        "Handwritten digits escape the curse",
        "Whole digits lie near a surface of few dimensions, so k-NN errs on only {real_error}.\n"
        "With {real} real pixels and {noise} of noise, it errs on {error}.\n"
        "The nearest is at {nearest} of the mean distance, against {uniform_nearest} "
        "for random points.",
        omitted=("ahead", "noise", "pairs"),
        controls=("playback",),
        play=True,
        from_start=True,
    ),
    Step(
        showing("data.dimensions", "data", added=1000),
        "Pixels of noise undo that",
        "The real pixels bring the error down to {real_error}; pure noise then drives it up.\n"
        "With {real} real pixels and {noise} of noise, k-NN errs on {error}.",
        omitted=("distances_chart", "uniform", "real"),
        controls=("spread", "playback"),
        play=True,
        from_start=True,
    ),
    Step(
        showing("data.neighbours", "data", strokes=_SEVEN, rule=Rule(5)),
        "Now try your own handwriting",
        "k-NN has never seen this drawing. With k = {k}, its vote goes to “{answer}”.\n"
        "Draw a digit of your own on the pad.",
        omitted=("map",),
        controls=("k", "clear"),
    ),
)
