"""The first and the last step of the built-in lesson: its title page and its summary.

Each `Step` takes a scene (what is shown), a title and the words under it. In the words, `$k$` is a
formula and `**rule**` is bold.
"""

from knngui.scene.built_in.scenes import example, written
from knngui.scene.scene import Step
from knngui.scene.slides import Slides

_NAME = Slides(text="# k-nearest neighbours\nLearning from what is near", beside_regions=True)

TITLE = Step(
    example("blobs", "slides.text").but(slides=_NAME),
    "A lesson on k-NN",
    "To label a new point, ask the labelled points nearest to it.\n"
    "We shall see how that works, how well it can do, and when it fails.",
)
SUMMARY = Step(
    written(
        "- **The rule:** the $k$ nearest training points vote.",
        "- **Distance:** $p$ and the units decide who is near.",
        "- **Risk:** judge a model on points that it has never seen.",
        "- **Choosing k:** too small follows the noise; too large blurs the shape.",
        "- **The limit:** with endless data, 1-NN errs at most twice the best.",
        "- **The curse:** in many dimensions, the nearest points are far away.",
        "- **Real data** near a surface of few dimensions escape it.",
    ),
    "What to remember",
    "All of it rests on one assumption: near points share their labels.",
    chapter="Summary",
)
