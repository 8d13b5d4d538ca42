"""What k-NN is given in the view that a scene has on show."""

from collections.abc import Callable

from knngui.model.knn.holding_out import Setup
from knngui.scene.scene import Scene

_SETUPS: dict[str, Callable[[Scene], Setup]] = {
    "playground": lambda scene: scene.playground.setup,
    "bayes.knn": lambda scene: scene.bayes.setup,
    "loss.regression": lambda scene: scene.loss.regression.setup,
    "data": lambda scene: scene.data.setup,
}
"""For a view, or else for all the views of a panel, where the set-up comes from."""
VIEWS_WITH_DATA = tuple(_SETUPS)
_OF_THE_PLAYGROUND = ("slides.vote", "slides.code", "slides.two_ks", "slides.three_ps")


def setup_on_show(scene: Scene) -> Setup | None:
    """The task, the rule and the held-out rows of the scene's view, if that has any rows."""
    view = "playground" if scene.view in _OF_THE_PLAYGROUND else scene.view
    find = _SETUPS.get(view) or _SETUPS.get(view.partition(".")[0])
    return find(scene) if find else None
