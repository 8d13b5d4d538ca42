"""The controls of the view Regression.

A *pair* is one example (x, y). The pairs are placed by hand, or sampled with noise from a known
curve. The *probe* is a pair whose loss is shown, and the *query* is an x alone. A `Binding` tells a
control how to read its value from the scene, and how to write it.
"""

from typing import Any

from knngui.model.loss.curves import CURVES, WIDTH
from knngui.scene.base import get, put
from knngui.scene.loss import MAX_LOSS_K, PAIRS_VIEW, resampled
from knngui.scene.points import Points
from knngui.scene.scene import Scene
from knngui.ui.controls import Binding, Button, Choice, Number, Option, QueryField, Row, Toggle
from knngui.ui.controls.base import part_binding
from knngui.ui.controls.keys import key_name
from knngui.ui.panels.common.metric import k_control, k_sweep, weights_control
from knngui.ui.panels.common.sampling import noise_control, resample_button
from knngui.ui.panels.loss.regression.table import PATH, query_text, with_query
from knngui.ui.panels.loss.shared import SIZES
from knngui.ui.state.timeline import Timeline

OUTLIER = (0.6 * WIDTH, PAIRS_VIEW.top - 0.3)
"""The pair that the button Add an outlier adds, near the top of the usual view."""


def timeline(scene: Scene) -> Timeline:
    """Return the animation that runs through k."""
    return k_sweep(f"{PATH}.rule.k", len(scene.loss.regression.points), MAX_LOSS_K)


def clear(scene: Scene) -> Scene:
    """Remove all the pairs and the probe. New pairs then come from no known curve."""
    settings = scene.loss.regression.but(points=Points(), curve=None, probe=None, query=None)
    return put(scene, PATH, settings)


def _own_pairs(scene: Scene) -> Scene:
    """Clear the pairs, and open the table in which to type others."""
    return put(clear(scene), f"{PATH}.table", True)


def _known(scene: Scene) -> bool:
    """Tell whether the pairs are drawn from a known curve."""
    return scene.loss.regression.curve is not None


def _sampling(name: str) -> Binding:
    """Return a binding to a setting whose change samples new random pairs."""

    def write(scene: Scene, value: Any) -> Scene:
        """Change the setting, and draw new pairs with it."""
        return put(scene, PATH, resampled(scene.loss.regression, **{name: value}))

    return Binding(lambda scene: get(scene.loss.regression, name), write)


def _choose_curve(scene: Scene, curve: str | None) -> Scene:
    """Draw pairs from a known curve and reset the zoom. None makes the curve unknown."""
    chosen = _sampling("curve").write(scene, curve)
    return chosen if curve is None else put(chosen, f"{PATH}.camera", PAIRS_VIEW)


def _add_outlier(scene: Scene) -> Scene:
    """Add a pair far above the rest, and show both the mean and the median for comparison."""
    settings = scene.loss.regression
    return put(scene, PATH, settings.but(points=settings.points.added(OUTLIER), both=True))


_LOSSES = (
    Option("squared", "Squared", "Squared loss, which the mean makes least"),
    Option("absolute", "Absolute", "Absolute loss, which the median makes least"),
)
_CURVES = (*(Option(name, name.capitalize()) for name in CURVES), Option(None, "Unknown"))

CONTROLS = (
    Choice("loss", "Loss", f"{PATH}.loss", _LOSSES, columns=2),
    QueryField(
        "query",
        "Query",
        part_binding(PATH, query_text, with_query),
        example=lambda scene: "an x",
        tip="The x at which to predict; or a pair x, y, to see its loss. Empty frees the probe",
    ),
    k_control(f"{PATH}.rule.k", MAX_LOSS_K),
    weights_control(f"{PATH}.rule.weights"),
    Toggle(
        "table",
        "Table of pairs",
        f"{PATH}.table",
        tip="Type, paste and edit the pairs, and read their distances from the query",
    ),
    Toggle("residuals", "Residuals", f"{PATH}.residuals", tip="Join each pair to the model"),
    Toggle("both", "Both mean and median", f"{PATH}.both", tip="Draw the other loss's model too"),
    Button(
        "outlier",
        "Add an outlier",
        _add_outlier,
        tip="Add a pair far above the rest, and draw both the mean and the median",
    ),
    Choice(
        "curve",
        "Curve",
        Binding(lambda scene: scene.loss.regression.curve, _choose_curve),
        _CURVES,
        tip="Replace the pairs with noisy draws from a known curve",
    ),
    Number("n", "Pairs", _sampling("n"), SIZES, tip="How many pairs to draw", visible=_known),
    noise_control(_sampling("noise"), "The standard deviation of the noise on y", _known),
    resample_button(_sampling("seed"), tip="Draw the pairs again", visible=_known),
    Row(
        "new_pairs",
        (
            Button(
                "clear",
                "Clear",
                clear,
                tip=f"Remove every pair, to place your own ({key_name('Ctrl+N')})",
            ),
            Button(
                "own_pairs",
                "Type your own",
                _own_pairs,
                tip="Clear the pairs, and open a table in which to type or paste others",
            ),
        ),
    ),
)
