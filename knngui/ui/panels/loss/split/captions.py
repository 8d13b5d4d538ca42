"""The captions of the view Split the data.

The *training* set votes, the *validation* set chooses k, and the *test* set judges the result,
which stays *covered* (hidden) until k is chosen. A set's *loss* is its fraction of wrong answers,
and `scores` holds those at every k. The *risk* is the loss over all of P, the distribution from
which the points are drawn.

Most captions have two lines: a `finding`, and `more` on what it means.
"""

import numpy as np

from knngui.model.knn.holding_out import Setup
from knngui.model.knn.rule import Rule
from knngui.model.loss.splits import Scores, SetName, sets_of
from knngui.scene.loss import MAX_LOSS_POINTS, Split
from knngui.scene.playground import why_optimistic
from knngui.scene.scene import Scene
from knngui.scene.split import sample_of
from knngui.ui.panels.common.loss_curve import best_k_range
from knngui.ui.panels.common.metric import k_remark
from knngui.ui.panels.loss.split.plane import classes_of
from knngui.ui.theme.numbers import counted, percent

_WITHOUT: dict[SetName, str] = {
    "training": "there is no classifier",
    "validation": "nothing can choose k fairly",
    "test": "nothing estimates the risk",
}
"""What follows if each set is empty."""


def why_empty(setup: Setup, name: SetName) -> str:
    """Return what follows if this set has no points, and what to do. Return "" if it has some."""
    sets = sets_of(setup)
    if not sets:
        return "The playground has no points to split. Add some there, or draw from P."
    if name in sets:
        return ""
    n = sum(map(len, sets.values()))
    # With fewer points than sets, some set is empty whatever the shares.
    advice = "Give it a larger share" if n >= len(_WITHOUT) else "Use more points"
    return f"The {name} set is empty, so {_WITHOUT[name]}. {advice}."


def remarks(scene: Scene, setup: Setup) -> list[str]:
    """Return remarks on what may puzzle a viewer about the training set and k, the worst first."""
    training = setup.task
    k = setup.rule.k
    sentences = []
    if scene.picked_from:  # The two axes were picked from a wider table, to suit these points.
        sentences.append(why_optimistic(scene.picked_from))
    # The classes that are in the whole sample, but not in the training set.
    if missing := np.setdiff1d(sample_of(scene).targets, training.targets).tolist():
        first = classes_of(scene)[missing[0]].name
        others = len(missing) - 1
        also = f" or {counted(others, 'other class', 'other classes')}" if others else ""
        sentences.append(
            f"The training set has no point of {first}{also}, so that is never the answer."
        )
    if k > len(training):
        who = f"all {len(training)} vote" if len(training) > 1 else "its one point votes alone"
        sentences.append(f"k = {k} is more than the training set holds, so {who}.")
    elif remark := k_remark(Rule(k), len(training), len(np.unique(training.targets))):
        sentences.append(remark)
    return sentences


def source_note(scene: Scene) -> str:
    """Return a note on where the points come from."""
    if scene.loss.split.source == "world":  # They are drawn from P, not from the playground.
        return "Shape P in the Bayes error panel."
    count = len(scene.playground.points)
    if count > MAX_LOSS_POINTS:
        return f"A random {MAX_LOSS_POINTS:,} of its {count:,} points."
    return f"{counted(count, 'point')}, with the distance set there, and equal votes."


def choosing(scene: Scene, setup: Setup, scores: Scores, risk: float | None) -> str:
    """Return the caption of the stage Choose k: what the losses say, and what may puzzle."""
    settings = scene.loss.split
    puzzles = [why_empty(setup, "validation"), why_empty(setup, "test"), *remarks(scene, setup)]
    puzzles = [puzzle for puzzle in puzzles if puzzle]
    if len(puzzles) > 1:
        return "\n".join(puzzles[:2])
    if settings.shown != "all":
        finding, more = _one_set(settings, scores, settings.shown)
    # `chosen` is the k at which the test was uncovered. An empty set is not in `scores`.
    elif settings.chosen is not None and "test" in scores:
        finding, more = _tested(settings, scores, risk)
    else:
        finding, more = _untested(settings.rule.k, scores)
    return f"{finding}\n{puzzles[0] if puzzles else more}"


def _one_set(settings: Split, scores: Scores, name: SetName) -> tuple[str, str]:
    """Return the two lines for one set that is shown alone."""
    if name not in scores:
        return "", ""
    wrong = scores[name].wrong(settings.rule.k)
    loss = scores[name].error(settings.rule.k)
    if name == "test" and not settings.is_uncovered:
        return "The test labels stay covered until k is chosen.", "So they play no part in it."
    return (
        f"k = {settings.rule.k} gets {int(wrong.sum()):,} of "
        f"{counted(len(wrong), name + ' point')} wrong: a mean loss of {percent(loss)}.",
        "A mistake, ringed, costs 1, and a right answer costs 0.",
    )


def _untested(k: int, scores: Scores) -> tuple[str, str]:
    """Return the two lines that compare this k with the best, while the test is covered."""
    training = percent(scores["training"].error(k))
    if "validation" not in scores:
        return f"k = {k} has a training loss of {training}.", ""
    best = scores["validation"].best_k
    among = best_k_range(len(scores["validation"].ks))
    loss_at_k = scores["validation"].error(k)
    least = scores["validation"].error(best)
    if loss_at_k <= least:
        return (
            f"No k{among} has less validation loss than k = {k}: {percent(loss_at_k)}.",
            "The least of many losses tends to be too low. Uncover the test for a fair one.",
        )
    better = f"k = {best}, the best{among}, loses only {percent(least)} there"
    if scores["training"].error(k) <= scores["training"].errors.min():
        return (
            f"k = {k} has the least training loss, {training}, "
            f"but {percent(loss_at_k)} in validation.",
            f"{better}: training loss is a bad guide.",
        )
    return (
        f"k = {k} loses {training} in training and {percent(loss_at_k)} in validation.",
        f"{better}.",
    )


def _tested(settings: Split, scores: Scores, risk: float | None) -> tuple[str, str]:
    """Return the two lines for a test that has been uncovered, at this k or at another."""
    k = settings.rule.k
    size = counted(len(scores["test"].truth), "test point")
    loss = percent(scores["test"].error(k))
    if k != settings.chosen:
        return (
            f"The test set was uncovered at k = {settings.chosen}, and k is now {k}.",
            "It is covered again: a test set that helps to choose k is no longer a fair test.",
        )
    finding = f"k = {k} loses {loss} on {size} that played no part in choosing it."
    aim = "the risk" if risk is None else f"the true risk, {percent(risk)}"
    # A loss of exactly 0% or 100% looks certain, so it gets a different warning.
    if 0 < scores["test"].error(k) < 1:
        return finding, f"That estimates {aim}, give or take the test set's luck."
    return finding, f"That estimates {aim}, though more points might not all fare alike."
