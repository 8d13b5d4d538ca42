"""The lesson's chapter on how a model is judged: loss, training error, risk, and no free lunch.

Each `Step` (see scene/scene.py) is one screen: a scene, a title and words. In the words,
`{name}` is a value from the view, and `[words](colour)` colours them. `hidden` parts of the view
are covered until the `question` is answered, and `omitted` parts are never shown. The `probe` is
the query point.
"""

from knngui.model.knn.rule import Rule
from knngui.scene.built_in.scenes import showing, written
from knngui.scene.scene import Step

_BESIDE_THE_PAIRS = ("test_loss", "training_loss", "floor", "side_plots", "true_curve")
"""The parts of the regression view that this chapter's steps leave out."""

STEPS = (
    Step(
        showing("loss.regression", "loss.regression", residuals=False),
        "A label can be a number",
        "Each [grey dot](muted) is a pair (x, y), and here y is a number.\n"
        "To predict a number is called **regression**.\n"
        "[k-NN's model h](accent) is the mean y of the k nearest pairs, here k = {k}.",
        omitted=_BESIDE_THE_PAIRS,
        controls=("k",),
        chapter="Loss and risk",
        extra=True,
    ),
    Step(
        showing("loss.regression", "loss.regression", probe=(5.0, 1.6), residuals=False),
        "A loss scores one answer",
        "The price of a [miss](alarm) is its **loss**: $(y - h(x))^2$ or $|y - h(x)|$.\n"
        "The [new point](accent) has y = {y}, but [h, the neighbours' mean](accent), is {answer}.\n"
        "Here the {loss} loss is {probe_loss}.",
        omitted=_BESIDE_THE_PAIRS,
        controls=("loss",),
    ),
    Step(
        written(
            "- For classes, a wrong answer costs 1 and a right one 0: the **0-1 loss**.",
            "- Its mean is the share of wrong answers: the **error**. "
            "On the training points, that is the **training error**.",
            "- New pairs come from a distribution $P$. The mean loss on them is the **risk**:",
            r"$$R(h) = \mathbb{E}_{(x, y) \sim P}\,[\,\text{loss}(h(x), y)\,]$$",
        ),
        "Error and risk are mean losses",
    ),
    Step(
        showing("bayes.knn", "bayes", rule=Rule(1), overlay="none"),
        "Training error and risk",
        "At k = 1 each training point is its own neighbour, so none is wrong.\n"
        "With k = {k}, [training error](muted) is {training_error}, and [risk](accent) is {risk}.\n"
        "To fit the sample's noise, and do worse on new points, is **overfitting**.",
        question="With k = {k}, the [training error](muted) is {training_error}.\n"
        "How often will this model err on new points?",
        hidden=("risk", "risk_curve"),
        omitted=(
            "bayes_error",
            "floor",
            "boundary",
            "test_error",
            "test_curve",
            "vote_card",
            "probe",
        ),
        controls=("k", "resample"),
    ),
    Step(
        showing("slides.two_worlds"),
        "No free lunch",
        "k-NN assumes that near points share their labels.\n"
        "Where they do, its simulated error is [{smooth}](accent).\n"
        "Where they do not, it only guesses: [{chance}](accent).",
        controls=("resample",),
        extra=True,
    ),
)
