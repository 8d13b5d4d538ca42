"""The sample that the view "Split the data" divides into a training, validation and test set.

Training points vote, validation points help to choose k, and test points judge that choice. So the
test set is "covered", which means hidden, until the user has chosen k.

The sample is the points that the user placed in the playground, or is drawn from the Bayes error
panel's distribution P. That is made of bell-shaped clouds, its components.
"""

from knngui.model.knn.holding_out import Setup
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task
from knngui.model.loss.splits import part_of, split_setup, thinned
from knngui.scene.bayes import drawn
from knngui.scene.loss import MAX_LOSS_POINTS
from knngui.scene.mixtures import Components
from knngui.scene.scene import Scene


def known_components(scene: Scene) -> Components | None:
    """Return the components of P, or None if the sample is the playground's points."""
    return scene.bayes.components if scene.loss.split.source == "world" else None


def sample_of(scene: Scene, as_plane: bool = True) -> Task:
    """Return the rows that are split.

    The playground's points may lie on a line. With `as_plane` they get y = 0 as a second
    coordinate, as the picture needs. Without it they have only x.
    """
    settings = scene.loss.split
    if components := known_components(scene):
        return drawn(components, settings.n, settings.seed).task()
    task = scene.playground.plane if as_plane else scene.playground.setup.task
    # If there are too many points, a fixed random choice of them is kept.
    return part_of(task, thinned(len(task), MAX_LOSS_POINTS))


def rule_of(scene: Scene) -> Rule:
    """Return the view's own k with equal votes. The playground's points keep its distance, p."""
    rule = scene.loss.split.rule
    return rule if known_components(scene) else rule.but(p=scene.playground.rule.p)


def three_sets(scene: Scene, as_plane: bool = True) -> Setup:
    """Return the training, validation and test sets, whether the test set is covered or not."""
    return split_setup(sample_of(scene, as_plane), rule_of(scene), scene.loss.split.shares)


def uncovered_sets(scene: Scene) -> Setup:
    """Return the sets for the command line. As in the window, a covered test set is left out."""
    setup = three_sets(scene, as_plane=False)  # Points on a line keep their one coordinate.
    if not scene.loss.split.is_uncovered:
        return setup._replace(hold_out=setup.hold_out.without_test)
    return setup
