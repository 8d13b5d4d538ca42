"""The sentences under the split."""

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


def why_empty(setup: Setup, name: SetName) -> str:
    """What follows if a set has no points, and what to do; nothing, if it has some."""
    sets = sets_of(setup)
    if not sets:
        return "The playground has no points to split. Add some there, or draw from P."
    if name in sets:
        return ""
    n = sum(map(len, sets.values()))
    advice = "Give it a larger share" if n >= len(_WITHOUT) else "Use more points"
    return f"The {name} set is empty, so {_WITHOUT[name]}. {advice}."


def remarks(scene: Scene, setup: Setup) -> list[str]:
    """What would puzzle a viewer about the training set and k, the gravest first."""
    training, k, said = setup.task, setup.rule.k, []
    if scene.picked_from:
        said.append(why_optimistic(scene.picked_from))
    if missing := np.setdiff1d(sample_of(scene).targets, training.targets).tolist():
        first, others = classes_of(scene)[missing[0]].name, len(missing) - 1
        also = f" or {counted(others, 'other class', 'other classes')}" if others else ""
        said.append(f"The training set has no point of {first}{also}, so that is never the answer.")
    if k > len(training):
        who = f"all {len(training)} vote" if len(training) > 1 else "its one point votes alone"
        said.append(f"k = {k} is more than the training set holds, so {who}.")
    elif remark := k_remark(Rule(k), len(training), len(np.unique(training.targets))):
        said.append(remark)
    return said


def source_note(scene: Scene) -> str:
    """Where the data come from."""
    if scene.loss.split.source == "world":
        return "Shape P in the Bayes error panel."
    count = len(scene.playground.points)
    if count > MAX_LOSS_POINTS:
        return f"A random {MAX_LOSS_POINTS:,} of its {count:,} points."
    return f"{counted(count, 'point')}, with the distance set there, and equal votes."


def choosing(scene: Scene, setup: Setup, scores: Scores, risk: float | None) -> str:
    """What the losses say about the present k, and then whatever would puzzle a viewer."""
    settings = scene.loss.split
    puzzles = [why_empty(setup, "validation"), why_empty(setup, "test"), *remarks(scene, setup)]
    puzzles = [puzzle for puzzle in puzzles if puzzle]
    if len(puzzles) > 1:
        return "\n".join(puzzles[:2])
    if settings.shown != "all":
        finding, more = _one_set(settings, scores, settings.shown)
    elif settings.chosen is not None and "test" in scores:
        finding, more = _tested(settings, scores, risk)
    else:
        finding, more = _untested(settings.rule.k, scores)
    return f"{finding}\n{puzzles[0] if puzzles else more}"


def _one_set(settings: Split, scores: Scores, name: SetName) -> tuple[str, str]:
    if name not in scores:
        return "", ""
    wrong, loss = scores[name].wrong(settings.rule.k), scores[name].error(settings.rule.k)
    if name == "test" and not settings.is_uncovered:
        return "The test labels stay covered until k is chosen.", "So they play no part in it."
    return (
        f"k = {settings.rule.k} gets {int(wrong.sum()):,} of "
        f"{counted(len(wrong), name + ' point')} wrong: a mean loss of {percent(loss)}.",
        "A mistake, ringed, costs 1, and a right answer costs 0.",
    )


def _untested(k: int, scores: Scores) -> tuple[str, str]:
    training = percent(scores["training"].error(k))
    if "validation" not in scores:
        return f"k = {k} has a training loss of {training}.", ""
    best, among = scores["validation"].best_k, best_k_range(len(scores["validation"].ks))
    here, least = scores["validation"].error(k), scores["validation"].error(best)
    if here <= least:
        return (
            f"No k{among} has less validation loss than k = {k}: {percent(here)}.",
            "The least of many losses tends to be too low. Uncover the test for a fair one.",
        )
    better = f"k = {best}, the best{among}, loses only {percent(least)} there"
    if scores["training"].error(k) <= scores["training"].errors.min():
        return (
            f"k = {k} has the least training loss, {training}, but {percent(here)} in validation.",
            f"{better}: training loss is a bad guide.",
        )
    return f"k = {k} loses {training} in training and {percent(here)} in validation.", f"{better}."


def _tested(settings: Split, scores: Scores, risk: float | None) -> tuple[str, str]:
    k, size = settings.rule.k, counted(len(scores["test"].truth), "test point")
    loss = percent(scores["test"].error(k))
    if k != settings.chosen:
        return (
            f"The test set was uncovered at k = {settings.chosen}, and k is now {k}.",
            "It is covered again: a test set that helps to choose k is no longer a fair test.",
        )
    finding = f"k = {k} loses {loss} on {size} that played no part in choosing it."
    aim = "the risk" if risk is None else f"the true risk, {percent(risk)}"
    if 0 < scores["test"].error(k) < 1:
        return finding, f"That estimates {aim}, give or take the test set's luck."
    return finding, f"That estimates {aim}, though more points might not all fare alike."
