"""The lesson's chapter on small and large k, and on how held-out points choose between them.

Each `Step` (see scene/scene.py) is one screen: a scene, a title and words. In the words,
`{name}` is a value from the view, and `[words](colour)` colours them. `hidden` parts of the view
are covered until the `question` is answered, and `omitted` parts are never shown. The `probe` is
the query point.
"""

from knngui.model.knn.rule import Rule
from knngui.scene.base import Box
from knngui.scene.built_in.scenes import example, showing
from knngui.scene.examples import EXAMPLES, Recipe
from knngui.scene.playground import Layers, Playground, redrawn
from knngui.scene.scene import Scene, Step

_NOISY_MOONS = redrawn(example("moons", rule=Rule(15)).playground, Recipe("moons", 150, noise=0.6))


def _beside_k_1(playground: Playground) -> Scene:
    """Return a scene with two pictures, at k = 1 and at the playground's k, that fit the points."""
    xy = playground.points.xy
    margin = 0.2
    left, bottom = (xy.min(axis=0) - margin).tolist()
    right, top = (xy.max(axis=0) + margin).tolist()
    return Scene("slides.two_ks", playground.but(camera=Box(left, right, bottom, top)))


STEPS = (
    Step(
        _beside_k_1(_NOISY_MOONS),
        "A larger k smooths the boundary",
        "At k = 1 every stray [Blue](blue) or [Orange](orange) point claims an island.\n"
        "As more neighbours vote, the strays are outvoted,\n"
        "and the boundary gets simpler.",
        controls=("playback",),
        play=True,
        from_start=True,
        chapter="Choosing k",
    ),
    Step(
        showing("slides.two_samples", "bayes", rule=Rule(25)),
        "Restless at k = 1, calm at large k",
        "Train twice, on two simulated samples of {n} points from the same P.\n"
        "The models [disagree](alarm) on {varies_1} of new points at k = 1, {varies} at k = {k}.\n"
        "To change so much with the sample is to have high **variance**.",
        controls=("k", "resample"),
        extra=True,
    ),
    Step(
        _beside_k_1(example("imbalanced", rule=Rule(EXAMPLES["imbalanced"].n)).playground),
        "The largest k",
        "At k = 1 the small class, [Orange](orange), has a region of its own.\n"
        "At k = n all {n} points vote at every place, so [Blue](blue) always wins.\n"
        "To miss the shape in the same way on every sample is to have high **bias**.",
        question="There are n = {n} points.\n"
        "Which places will be [Orange](orange) at k = 1, and at k = {k}?",
        hidden=("regions",),
        controls=("k",),
        extra=True,
    ),
    Step(
        showing("loss.split", "loss.split", rule=Rule(9), shown="test"),
        "The validation set chooses k",
        "The **training set** voted, and the **validation set** chose k = {best_k}.\n"
        "The **test set** had no say, and its points are fresh draws from P.\n"
        "So its loss, [{test_loss}](accent), is a fair estimate of the risk.",
        question="Split the data: a training set votes, and a validation set chooses k.\n"
        "Its loss is least at k = {best_k}. The [grey test set](muted) is still covered.\n"
        "How well will this k do there?",
        omitted=("training_curve", "training_loss", "sets_card", "risk"),
        controls=("k", "uncover"),
    ),
    Step(
        Scene("playground", _NOISY_MOONS.but(rule=Rule(9), layers=Layers(probe=False, curve=True))),
        "Every point can take a turn",
        "Hold out each point in turn, and let the others vote on it.\n"
        "This is leave-one-out **cross-validation**, and it chooses k = {best_k}.\n"
        "The [error](accent) at that k is optimistic, because the same points chose it.",
        omitted=("training_error", "p", "best_k"),
        controls=("k",),
        extra=True,
    ),
    Step(
        showing("loss.split", "loss.split", stage="average"),
        "Which loss tells the truth?",
        "On average only the [test loss](accent) meets the true risk of {risk}.\n"
        "The other two sets helped to make the model, so they flatter it.",
        question="Split fresh data and choose k, {repeats} times: "
        "[training loss](muted) is too low.\n"
        "Which of the other two will meet the true risk: both, one or none?",
        hidden=("validation_loss", "test_loss"),
        omitted=("bar_figures",),
        extra=True,
    ),
    Step(
        showing("loss.split", "loss.split", stage="repeat", rule=Rule(9), chosen=9),
        "Why a test set works",
        "Each test set is a fresh draw from P: some are lucky, and some unlucky.\n"
        "Their [losses](accent) pile up around the true risk, {risk}.",
        omitted=("spread",),
        controls=("test_size", "playback"),
        play=True,
        from_start=True,
        extra=True,
    ),
)
