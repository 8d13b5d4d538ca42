"""The controls and the animation of k-NN against Bayes.

That view compares k-NN with the best possible classifier for P, the distribution that the points
come from. The *playground* is the panel in which the user edits points by hand.
"""

from knngui.model.bayes.samples import TEST_POINTS
from knngui.scene.base import MAX_K
from knngui.scene.bayes import MAX_SAMPLE, RESAMPLES
from knngui.scene.playground import with_data
from knngui.scene.scene import Scene
from knngui.ui.controls import Button, Choice, Note, Number, Option
from knngui.ui.panels.bayes import common, resamples
from knngui.ui.panels.common import metric
from knngui.ui.panels.common.sampling import resample_button, sample_sizes
from knngui.ui.state.timeline import Timeline

CURVE_LENGTHS = (101, 300, MAX_K)
"""The curves over k run up to the first of these that is at least the chosen k."""


def timeline(scene: Scene) -> Timeline:
    """Return the animation: through the samples if they are on show, and otherwise through k.

    The overlay "resamples" shows the boundaries from many different random samples of P.
    """
    if scene.bayes.overlay == "resamples":
        return resamples.TIMELINE
    return metric.k_sweep("bayes.rule.k", scene.bayes.n, CURVE_LENGTHS[0])


def _to_playground(scene: Scene) -> Scene:
    """Open the playground with this sample, this rule and the same part of the plane."""
    settings = scene.bayes
    # `rival=None` turns off the playground's comparison with a second rule.
    playground = with_data(scene.playground.but(rival=None), settings.points)
    # `stretched=False` makes a unit equally long on both axes, as it is in this view.
    same = playground.but(rule=settings.rule, camera=settings.camera, stretched=False)
    return scene.but(playground=same, view="playground")


_OVERLAYS = (
    Option("disagreement", "Disagreement"),
    Option("resamples", f"{RESAMPLES} resamples"),
    Option("none", "Nothing"),
)
_SIZES = sample_sizes(MAX_SAMPLE)

CONTROLS = (
    common.PRESET,
    Number("n", "n", "bayes.n", _SIZES, tip="How many training points to draw from P"),
    metric.k_control("bayes.rule.k"),
    metric.metric_control("bayes.rule.p"),
    metric.weights_control("bayes.rule.weights"),
    Choice(
        "overlay",
        "Overlay",
        "bayes.overlay",
        _OVERLAYS,
        tip="Stripe where k-NN and Bayes disagree, or see how the boundary varies with the sample",
    ),
    resample_button("bayes.seed"),
    Button(
        "edit",
        "Edit in playground",
        _to_playground,
        tip="Take the sample to the playground. Points there have no known P, so no Bayes error",
    ),
    Note(
        "figures",
        lambda scene: (
            f"True risk is computed from P. Test error is measured on {TEST_POINTS:,}"
            f" new points, ± one standard error. {metric.weights_remark(scene.bayes.rule)}"
        ).strip(),
    ),
)
