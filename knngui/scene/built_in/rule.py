"""The lesson's chapter on what k-NN does: its assumption, vote, ties, weights, code and cost.

Each `Step` (see scene/scene.py) is one screen: a scene, a title and words. In the words,
`{name}` is a value from the view, and `[words](colour)` colours them. `hidden` parts of the view
are covered until the `question` is answered, and `omitted` parts are never shown. The `probe` is
the query point.
"""

from typing import Any

from knngui.model.knn.rule import Rule
from knngui.scene.base import Box
from knngui.scene.built_in.scenes import showing, written
from knngui.scene.playground import Layers, Playground, with_data
from knngui.scene.points import Points
from knngui.scene.scene import Scene, Step

_BLUE = [(-0.5, 0.65), (-0.35, -0.95), (-1.4, -0.2), (-2.9, 0.4), (-2.3, -0.9), (-1.5, -1.6)]
_ORANGE = [(0.55, 0.25), (1.05, -0.7), (1.5, 1.1), (2.4, 0.1), (1.9, -1.4), (3.1, 1.3)]
_LABELS = [0] * len(_BLUE) + [1] * len(_ORANGE)
_FEW = with_data(Playground(), Points(_BLUE + _ORANGE, _LABELS)).but(
    camera=Box(-3.4, 3.4, -1.9, 1.7), probe=(0.0, 0.0), rule=Rule(3)
)


def _few_points(view: str = "slides.vote", **fields: Any) -> Scene:
    """Return a scene with the chapter's twelve points, and some playground settings changed."""
    return Scene(view, _FEW.but(**fields))


STEPS = (
    Step(
        written(
            "- The data are pairs $(x, y)$: a point $x$ and its **label** $y$.",
            "- A label is a class (**classification**) or a number (**regression**).",
            "- Learning picks a model $h$ from a set $H$, and answers $h(x)$. "
            "Such a model is a **hypothesis**.",
            "- No learner suits all data, so each must assume something: "
            "there is **no free lunch**.",
            "# k-NN assumes that near points share their labels.",
        ),
        "Learning needs an assumption",
        chapter="The rule",
    ),
    Step(
        _few_points(),
        "The nearest points vote",
        "Take the k training points nearest to the [new point](accent).\n"
        "These are its **k nearest neighbours**: count [Blue](blue) and [Orange](orange).\n"
        "The vote is {score}, so k-NN answers {answer}. [Click to move the new point.](hint)",
        question="The [purple cross](accent) is a new point.\n"
        "Would you call it [Blue](blue) or [Orange](orange)?",
        hidden=("probe",),
        omitted=("weights",),
        controls=("k",),
    ),
    Step(
        _few_points(rule=Rule(4)),
        "When the vote ties",
        "On a tie, lower k by one and vote again: the farthest voter [drops out](alarm).\n"
        "Here k = {k} votes {score}, and k = {deciding_k} decides for {answer}.\n"
        "So with two classes, an even k answers as k − 1 does.",
        omitted=("weights",),
        controls=("k",),
    ),
    Step(
        _few_points(probe=(0.12, 0.05), rule=Rule(5, weights="squared")),
        "Nearer points can count for more",
        "Give each vote a weight of {weights}, and add up each class.\n"
        "This is a **weighted vote**: it is {score} for {answer}.\n"
        "Equal votes would answer {equal_answer}.",
        controls=("k", "weights"),
        extra=True,
    ),
    Step(
        _few_points("slides.regions"),
        "The same vote at every place",
        "Hold the vote at every place, here with k = {k}.\n"
        "Colour the place [Blue](blue) or [Orange](orange), after the class that wins.\n"
        "The line where the answer changes is the **decision boundary**.",
        controls=("k",),
    ),
    Step(
        _few_points("slides.regions", rule=Rule(1), layers=Layers(voronoi=True)),
        "At k = 1, each point owns a cell",
        "Each point owns the places that are nearer to it than to any other.\n"
        "Those places are its **Voronoi cell**.\n"
        "At k = 1 the [Blue](blue) and [Orange](orange) regions are made of whole cells.",
        controls=("k",),
        extra=True,
    ),
    Step(
        written(
            "The set $S_x$ holds the $k$ training pairs nearest to $x$. "
            "For each pair $(x', y')$ outside it and each $(x'', y'')$ in it:",
            r"$$\text{distance}(x, x') \ge \text{distance}(x, x'')$$",
            "The answer is the most common label in $S_x$, which is its **mode**:",
            r"$$h(x) = \text{mode}\{\, y'' : (x'', y'') \in S_x \,\}$$",
        ),
        "The rule in symbols",
    ),
    Step(
        _few_points("slides.code"),
        "The rule is three lines of code",
        "Measure, keep the k nearest, vote: this is the program's own code.\n"
        "On our first new point it answers {answer}.\n"
        "There is no training step: k-NN only stores its points and their labels.",
        extra=True,
    ),
    Step(
        showing("slides.cost"),
        "Each answer costs n × d",
        "Plain search compares the [new point](accent) with all n points,\n"
        "in all d coordinates. Twice the points is twice the work,\n"
        "and so is twice the coordinates.",
        omitted=("n",),
        controls=("d", "playback"),
        play=True,
        from_start=True,
        extra=True,
    ),
)
