"""The caption of the view No free lunch.

A *world* is one way to label points. Its *level* runs from 0 (smooth labels), through ever finer
checkerboards, to `CHANCE` (coin tosses). In the *lattice* world the points are the *sites*
(squares) of a chessboard, so near points have opposite labels. `GUESSING` is the error of a
random answer.
"""

from knngui.model.knn.rule import Rule
from knngui.model.loss.losses import share_error
from knngui.model.loss.worlds import CHANCE, GUESSING, SQUARES, Outcome
from knngui.scene.loss import NoFreeLunch
from knngui.ui.panels.common.metric import k_remark
from knngui.ui.panels.loss.no_free_lunch.jobs import Worlds
from knngui.ui.theme.numbers import counted, number, percent

_CLEARLY_WORSE = 0.6
"""From this error on, k-NN is called worse than guessing, and not just a little worse."""


def caption(settings: NoFreeLunch, worlds: Worlds, outcome: Outcome) -> str:
    """Return two lines: k-NN's measured error in this world, and what the world is like."""
    training = outcome.world.training
    wrong = outcome.test.wrong()
    error = outcome.test.error()
    learner = f"{worlds.k}-NN"
    n = len(training)
    # This warns of a k that is larger than n, or is even. It is "" for any other k.
    remark = k_remark(Rule(worlds.k), n, len(set(training.targets)))
    if settings.world == "lattice":
        finding = (
            f"Near sites have opposite labels: {learner} gets {wrong.sum()} of "
            f"{counted(len(wrong), 'held-out site')} wrong."
        )
        return f"{finding}\n{remark or _lattice_remark(worlds, error)}"
    verdict = _verdict(settings.level, error, len(wrong))
    finding = f"{learner} errs on {percent(error)} of {len(wrong):,} new points, {verdict}."
    return f"{finding}\n{remark or _world(settings.level, n)}"


def _lattice_remark(worlds: Worlds, error: float) -> str:
    """Return a sentence on the lattice: how giving the opposite of k-NN's answer would do.

    The opposite answer is better only where k-NN does worse than guessing. Otherwise the sentence
    says why k-NN does well.
    """
    if error <= GUESSING:
        return "Its vote reaches past them, to farther sites that share the label."
    smooth = worlds.levels[0].test.error()
    return (
        f"The opposite answer errs on {percent(1 - error, 0)} here, but on "
        f"{percent(1 - smooth, 0)} in the smooth world."
    )


def _verdict(level: int, error: float, tests: int) -> str:
    """Return a phrase that compares the error on this number of `tests` with that of guessing.

    The standard error tells how far a measured error may be off by chance, so a difference of less
    than twice that may be luck. If the labels are coin tosses, every difference is luck.
    """
    if abs(error - GUESSING) < 2 * share_error(GUESSING, tests):
        return "as guessing would"
    if level == CHANCE:
        return f"which is off {percent(GUESSING, 0)} only by luck"
    if error > GUESSING:
        return "a little worse than guessing" if error < _CLEARLY_WORSE else "worse than guessing"
    return "far better than guessing" if error < GUESSING / 2 else "still better than guessing"


def _world(level: int, n: int) -> str:
    """Return a sentence on the world at this level, with `n` training points."""
    if level == 0:
        return "It assumes that near points share labels, and here they do."
    if level == CHANCE:
        return "When each label is a coin toss, no learner can beat guessing."
    # `SQUARES[level]` is the number of squares along one side of the checkerboard.
    per_square = n / SQUARES[level] ** 2
    if number(per_square, 2) == "1" or number(1 / per_square, 2) == "1":
        return "A square holds about one training point."
    if per_square < 1:
        return f"With one training point to {number(1 / per_square, 2)} squares, near says little."
    return f"A square holds {number(per_square, 2)} training points on average."
