"""The first step and the last."""

from knngui.scene.built_in.scenes import example, showing
from knngui.scene.scene import Step

TITLE = Step(
    example("blobs", "slides.title"),
    "A lesson on k-NN",
    "To label a new point, ask the labelled points nearest to it.\n"
    "We shall see how that works, how well it can do, and when it fails.",
)
SUMMARY = Step(
    showing("slides.summary"),
    "What to remember",
    "All of it rests on one assumption: near points share their labels.",
    chapter="Summary",
)
