"""The same rule on handwritten digits."""

from knngui.scene.built_in.scenes import showing
from knngui.scene.scene import Step

_SEVEN = (((-0.22, -0.33), (0.24, -0.33), (-0.08, 0.36)), ((-0.16, 0.02), (0.26, 0.02)))

STEPS = (
    Step(
        showing("data.neighbours", "data", row=4),
        "A picture is a point too",
        "Each of a handwritten digit's {d} pixels is one coordinate. The rule is the same:\n"
        "its {k} nearest digits vote {vote} for “{answer}”.",
        omitted=("truth", "map"),
        controls=("k", "next_row"),
        chapter="Real data",
    ),
    Step(
        showing("data.dimensions"),
        "Handwritten digits escape the curse",
        "With {d} pixels, k-NN errs on only {error}. Digits lie near a surface of few dimensions,\n"
        "so the nearest is near: at {nearest} of the mean distance, against {uniform_nearest} "
        "for random points.",
        omitted=("ahead", "noise", "pairs"),
        controls=("playback",),
        play=True,
        from_start=True,
    ),
    Step(
        showing("data.dimensions", "data", added=1000),
        "Pixels of noise undo that",
        "On the digits' own pixels, k-NN errs on {real_error}.\n"
        "Add {noise} more that are pure noise, and it errs on {error}.",
        omitted=("distances_chart", "uniform", "real"),
        controls=("spread", "playback"),
        play=True,
        from_start=True,
    ),
    Step(
        showing("data.neighbours", "data", strokes=_SEVEN, k=5),
        "Now try your own handwriting",
        "k-NN has never seen this drawing, but its {k} nearest digits vote for “{answer}”.\n"
        "Draw a digit of your own on the pad.",
        omitted=("map",),
        controls=("k", "clear"),
    ),
)
