"""Finds the `Setup` of the view on show: its rows, its rule, and how rows are held out.

The command line uses this to work on the same data as a saved scene shows. A view is one picture of
a panel, and its key is "panel.view". The rule is k-NN's k, distance and weights. Held-out rows do
not vote, and are used to measure the error.
"""

from collections.abc import Callable

from knngui.model.knn.holding_out import Setup
from knngui.scene.dimensions import noisy_setup
from knngui.scene.failure import padded_setup
from knngui.scene.scene import Scene
from knngui.scene.split import uncovered_sets

_SETUPS: dict[str, Callable[[Scene], Setup]] = {
    "playground": lambda scene: scene.playground.setup,
    "bayes.knn": lambda scene: scene.bayes.setup,
    "bayes.line": lambda scene: scene.bayes.line.setup,
    "loss.split": uncovered_sets,
    "loss.regression": lambda scene: scene.loss.regression.setup,
    "loss.lunch": lambda scene: scene.loss.lunch.setup,
    "curse.failure": padded_setup,
    "data.dimensions": lambda scene: noisy_setup(scene.data),
    "data": lambda scene: scene.data.setup,
}
"""For a view, or else for all the views of a panel, where the set-up comes from."""
VIEWS_WITH_DATA = tuple(_SETUPS)
_SAME_ROWS_AS = {
    "loss": "loss.split",
    "slides.vote": "playground",
    "slides.code": "playground",
    "slides.two_ks": "playground",
    "slides.three_ps": "playground",
}
"""The views that use the set-up of another view."""


def setup_on_show(scene: Scene) -> Setup | None:
    """Return the task, rule and held-out rows of the scene's view, or None if it has no rows."""
    view = _SAME_ROWS_AS.get(scene.view, scene.view)
    panel = view.partition(".")[0]
    find = _SETUPS.get(view) or _SETUPS.get(panel)
    return find(scene) if find else None
