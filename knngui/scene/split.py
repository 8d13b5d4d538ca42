"""The sample that the view "Split the data" divides into a training, validation and test set.

The sample is drawn from the Bayes error panel's distribution P, or is the playground's points. The
test set is "covered", which means hidden, until the user has chosen k.

Training points vote, validation points help to choose k, and test points judge that choice. P is a
probability distribution made of bell-shaped clouds, its components. The playground is the panel in
which the user places points. The rule is k, the weights and p, the exponent of the distance.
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
    """Return the rows that are split. With `as_plane`, points on a line get a second coordinate."""
    settings = scene.loss.split
    if components := known_components(scene):
        return drawn(components, settings.n, settings.seed).task()
    task = scene.playground.plane if as_plane else scene.playground.setup.task
    # Keep at most `MAX_LOSS_POINTS` of them.
    return part_of(task, thinned(len(task), MAX_LOSS_POINTS))


def rule_of(scene: Scene) -> Rule:
    """Return the view's own k with equal votes.

    For the playground's points, p is the playground's.
    """
    rule = scene.loss.split.rule
    return rule if known_components(scene) else rule.but(p=scene.playground.rule.p)


def three_sets(scene: Scene, as_plane: bool = True) -> Setup:
    """Return the training, validation and test sets, whether the test set is covered or not."""
    return split_setup(sample_of(scene, as_plane), rule_of(scene), scene.loss.split.shares)


def uncovered_sets(scene: Scene) -> Setup:
    """Return the sets that a command may use: there are no test rows until k is chosen."""
    setup = three_sets(scene, as_plane=False)
    if not scene.loss.split.is_uncovered:
        return setup._replace(hold_out=setup.hold_out.without_test)
    return setup
