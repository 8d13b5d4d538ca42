"""The sentences under the split."""

import numpy as np

from knngui.model.knn.rule import Rule
from knngui.scene.loss import MAX_LOSS_POINTS, SetName, Split
from knngui.scene.playground import why_optimistic
from knngui.scene.scene import Scene
from knngui.ui.panels.common.metric import k_remark
from knngui.ui.panels.loss.split.data import Scores, SplitData, missing_classes, sets_of
from knngui.ui.panels.loss.split.plane import classes_of
from knngui.ui.theme.numbers import counted, percent

_WITHOUT: dict[SetName, str] = {
    "training": "there is no classifier",
    "validation": "nothing can choose k fairly",
    "test": "nothing estimates the risk",
}


def why_empty(data: SplitData, name: SetName) -> str:
    """What follows if a set has no points, and what to do; nothing, if it has some."""
    if len(data.points) == 0:
        return "The playground has no points to split. Add some there, or draw from P."
    if len(sets_of(data)[name]):
        return ""
    advice = "Give it a larger share" if len(data.points) >= len(_WITHOUT) else "Use more points"
    return f"The {name} set is empty, so {_WITHOUT[name]}. {advice}."


def remarks(scene: Scene, data: SplitData) -> list[str]:
    """What would puzzle a viewer about the training set and k, the gravest first."""
    training, k, said = sets_of(data)["training"], scene.loss.split.rule.k, []
    if scene.picked_from:
        said.append(why_optimistic(scene.picked_from))
    if missing := missing_classes(data):
        first, others = classes_of(scene)[missing[0]].name, len(missing) - 1
        also = f" or {counted(others, 'other class', 'other classes')}" if others else ""
        said.append(f"The training set has no point of {first}{also}, so that is never the answer.")
    if k > len(training):
        who = f"all {len(training)} vote" if len(training) > 1 else "its one point votes alone"
        said.append(f"k = {k} is more than the training set holds, so {who}.")
    elif remark := k_remark(Rule(k), len(training), len(np.unique(training.labels))):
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


def choosing(scene: Scene, data: SplitData, scores: Scores, risk: float | None) -> str:
    """What the losses say about the present k, and then whatever would puzzle a viewer."""
    settings = scene.loss.split
    puzzles = [why_empty(data, "validation"), why_empty(data, "test"), *remarks(scene, data)]
    puzzles = [puzzle for puzzle in puzzles if puzzle]
    if len(puzzles) > 1:
        return "\n".join(puzzles[:2])
    if settings.shown != "all":
        finding, more = _one_set(settings, scores, settings.shown)
    elif settings.chosen is not None and "test" in scores.loss:
        finding, more = _tested(settings, scores, risk)
    else:
        finding, more = _untested(settings.rule.k, scores)
    return f"{finding}\n{puzzles[0] if puzzles else more}"


def _one_set(settings: Split, scores: Scores, name: SetName) -> tuple[str, str]:
    if name not in scores.wrong:
        return "", ""
    wrong = scores.mistakes(name, settings.rule.k)
    if name == "test" and settings.chosen is None:
        return "The test labels stay covered until k is chosen.", "So they play no part in it."
    return (
        f"k = {settings.rule.k} gets {int(wrong.sum()):,} of "
        f"{counted(len(wrong), name + ' point')} wrong: a mean loss of {percent(wrong.mean())}.",
        "A mistake, ringed, costs 1, and a right answer costs 0.",
    )


def _untested(k: int, scores: Scores) -> tuple[str, str]:
    training = percent(scores.at("training", k))
    if "validation" not in scores.loss:
        return f"k = {k} has a training loss of {training}.", ""
    best = scores.best_k("validation")
    here, least = scores.at("validation", k), scores.at("validation", best)
    if here == least:
        return (
            f"No k has less validation loss than k = {k}: {percent(here)}.",
            "The least of many losses tends to be too low. Uncover the test for a fair one.",
        )
    better = f"k = {best} loses only {percent(least)} there"
    if scores.at("training", k) == scores.loss["training"].min():
        return (
            f"k = {k} has the least training loss, {training}, but {percent(here)} in validation.",
            f"{better}: training loss is a bad guide.",
        )
    return f"k = {k} loses {training} in training and {percent(here)} in validation.", f"{better}."


def _tested(settings: Split, scores: Scores, risk: float | None) -> tuple[str, str]:
    k, size = settings.rule.k, counted(len(scores.wrong["test"]), "test point")
    loss = percent(scores.at("test", k))
    if k != settings.chosen:
        return (
            f"The test set was uncovered at k = {settings.chosen}, and k is now {k}.",
            "A test set that helps to choose k is no longer a fair test.",
        )
    finding = f"k = {k} loses {loss} on {size} that played no part in choosing it."
    aim = "the risk" if risk is None else f"the true risk, {percent(risk)}"
    if 0 < scores.at("test", k) < 1:
        return finding, f"That estimates {aim}, give or take the test set's luck."
    return finding, f"That estimates {aim}, though more points might not all fare alike."
