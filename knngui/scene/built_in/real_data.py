"""The same rule on handwritten digits."""

from knngui.scene.built_in.scenes import showing
from knngui.scene.scene import Step

_SEVEN = (((-0.22, -0.33), (0.24, -0.33), (-0.08, 0.36)), ((-0.16, 0.02), (0.26, 0.02)))

STEPS = (
    Step(
        showing("data.neighbours", "data", row=4),
        "A picture is a point too",
        "Each of a handwritten digit's {d} pixels is one coordinate. The rule is the same:\n"
        "its {k} nearest digits vote {vote} for “{answer}”. The map shows just two dimensions.",
        omitted=("truth",),
        controls=("k", "picking"),
        chapter="Real data",
    ),
    Step(
        showing("data.dimensions"),
        "Handwritten digits escape the curse",
        "With {d} coordinates, k-NN still errs on only {error} of the digits.\n"
        "Digits lie near a surface of few dimensions, so each has truly near neighbours:\n"
        "at {nearest} of the mean distance, where random points have them at {uniform_nearest}.",
        omitted=("ahead", "noise"),
        controls=("playback",),
        play=True,
        from_start=True,
    ),
    Step(
        showing("data.dimensions", "data", added=1000),
        "Columns of noise undo that",
        "On the digits' own pixels, k-NN errs on {real_error}.\n"
        "Add {noise} columns of noise, and it errs on {error}.",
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
        controls=("k", "clear"),
    ),
)
