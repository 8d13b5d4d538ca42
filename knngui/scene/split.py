"""The sample that the view "Split the data" divides, and its three sets."""

from knngui.model.knn.holding_out import Setup
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task
from knngui.model.loss.splits import part_of, split_setup, thinned
from knngui.scene.bayes import drawn
from knngui.scene.loss import MAX_LOSS_POINTS
from knngui.scene.mixtures import Components
from knngui.scene.scene import Scene


def known_components(scene: Scene) -> Components | None:
    """The components of P, unless the sample is the playground's."""
    return scene.bayes.components if scene.loss.split.source == "world" else None


def sample_of(scene: Scene, as_plane: bool = True) -> Task:
    """The rows that are split. Points on a line have a second coordinate only `as_plane`."""
    settings, playground = scene.loss.split, scene.playground
    if components := known_components(scene):
        return drawn(components, settings.n, settings.seed).task()
    task = playground.plane if as_plane else playground.setup.task
    return part_of(task, thinned(len(task), MAX_LOSS_POINTS))


def rule_of(scene: Scene) -> Rule:
    """The view's own k with equal votes. The playground's points bring their distance along."""
    rule = scene.loss.split.rule
    return rule if known_components(scene) else rule.but(p=scene.playground.rule.p)


def three_sets(scene: Scene, as_plane: bool = True) -> Setup:
    """The training, validation and test sets, whether the test set is covered or not."""
    return split_setup(sample_of(scene, as_plane), rule_of(scene), scene.loss.split.shares)


def uncovered_sets(scene: Scene) -> Setup:
    """What a command may know of the three sets: it gets no test rows until k is chosen."""
    setup = three_sets(scene, as_plane=False)
    if not scene.loss.split.is_uncovered:
        return setup._replace(hold_out=setup.hold_out.without_test)
    return setup
