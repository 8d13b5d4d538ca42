"""The playground's errors, in the headline at the present k and as curves over k.

The training error lets each point vote on itself, so it is too low. The other error is fair. It
*leaves out* each point in turn, which means that k-NN answers it without its own vote, or it leaves
out each *fold* (a group of points). The *headline* is the row of large numbers above the picture.
"""

from dataclasses import replace

import numpy as np

from knngui.model.knn.holding_out import Setup
from knngui.scene.base import MAX_K
from knngui.scene.playground import Playground
from knngui.scene.scene import Scene
from knngui.ui.jobs.pacing import SLOW
from knngui.ui.panels.common.classes import class_key
from knngui.ui.panels.common.loss_curve import Loss, best_k_range, caveat, loss_over_k
from knngui.ui.panels.common.metric import rule_note
from knngui.ui.plot.marks import Dots, Hint, Key, Text
from knngui.ui.plot.page import Area, Page, Plot
from knngui.ui.theme import SMALL
from knngui.ui.theme.numbers import percent
from knngui.workers.errors import Curves, ErrorsAtK, curves_up_to_k, errors_at_k
from knngui.workers.pool import pool

COUNTED = 30
"""Up to this many points, an error is given as a count: 3 of 10."""
CURVE_LENGTHS = (100, 300, MAX_K)
"""The curve runs to the first of these that reaches the present k."""
CURVE_TOPS = (0.4, 0.7, 1.04)
"""The heights that the curve's axis can have. With so few, it stays still through most drags."""


def method_of(playground: Playground) -> str:
    """Return how the error is estimated: "leave-one-out", or such as "5-fold"."""
    folds = playground.folds_in_use
    return f"{folds}-fold" if folds else "leave-one-out"


def errors_of(setup: Setup) -> ErrorsAtK:
    """Compute both errors at the rule's k, in a worker process."""
    return pool.call(errors_at_k, setup)


def curves_of(setup: Setup) -> Curves:
    """Compute both errors for every k up to the rule's, in a worker process."""
    return pool.call(curves_up_to_k, setup)


def _error_text(share: float, n: int) -> str:
    """Return an error as text: a count such as "3 of 10" for few points, or a percentage."""
    return f"{round(share * n)} of {n}" if n <= COUNTED else percent(share)


def headline_errors(page: Page, playground: Playground) -> ErrorsAtK | None:
    """Put both errors in the headline, and return them. They need at least two points."""
    errors = None
    left_out = "–"
    training = "–"
    if len(playground.points) >= 2:
        errors = page.ask("errors", errors_of, playground.setup, pace=SLOW)
        left_out = _error_text(errors.wrong.mean(), len(errors.wrong)) if errors else "…"
        training = _error_text(errors.training, len(errors.wrong)) if errors else "…"
    # `caveat` adds ", optimistic" if the two axes were picked to suit these points.
    label = f"{method_of(playground).capitalize()} error{caveat(playground)}"
    page.headline("leave_one_out_error", label, left_out, page.theme.colours.accent)
    page.headline("training_error", "Training error", training)
    return errors


def class_keys(page: Page, playground: Playground, errors: ErrorsAtK | None) -> list[Key]:
    """Return the legend's entry for each class. With Mistakes on, it is like "Blue: 4.0% wrong".

    A small class can be all wrong while the error over all points still looks good.
    """
    keys = [class_key(page.theme, style) for style in playground.classes]
    # Compare adds a second rule, the `rival`. The errors are for only one of its two pictures.
    if errors is None or not playground.layers.mistakes or playground.rival is not None:
        return keys
    if not (page.shows("mistakes") and page.shows("leave_one_out_error")):
        return keys
    scores = errors.scores
    # For each class: how many points it has, and what fraction of them is wrong.
    for label, rows, error in zip(scores.classes, scores.rows, scores.error, strict=True):
        if rows and label < len(keys):  # The errors may be from before a class was removed.
            few = len(errors.wrong) <= COUNTED
            wrong = _error_text(float(error), int(rows)) if few else percent(float(error))
            text = f"{keys[label].text}: {wrong} wrong"
            keys[label] = replace(keys[label], text=text)
    return keys


def draw_error_curve(page: Page, scene: Scene, area: Area) -> None:
    """Draw both errors over k, and mark the best k."""
    playground = scene.playground
    colours = page.theme.colours
    n = len(playground.points)
    losses = []
    top = CURVE_TOPS[0]
    best_ks: list[int] = []
    few = n <= COUNTED
    if n >= 2:
        greatest_k = next(length for length in CURVE_LENGTHS if length >= playground.rule.k)
        setup = playground.with_rule(k=greatest_k).setup
        if (curves := page.ask("curve", curves_of, setup, pace=SLOW)) is not None:
            training, errors, best_ks = curves
            if few:
                must_fit = np.append(training, errors)
            else:
                # The large errors at a large k would flatten the rest. So the axis fits only the
                # first third of the ks, or those up to the present k.
                must_fit = errors[: max(playground.rule.k, len(errors) // 3)]
            top = next(height for height in CURVE_TOPS if height > must_fit.max())
            losses = [
                Loss("training", training, colours.muted, dash="dash"),
                Loss(method_of(playground) + caveat(playground), errors, colours.accent),
            ]
    if n < 2:
        page.publish("best_k", "–")
    else:
        page.publish("best_k", str(best_ks[0]) if best_ks else None)
    marked = bool(best_ks) and page.shows("curve") and page.shows("best_k")
    # With few points the curve jumps up and down and leaves no room for a label, so the best k goes
    # in the title.
    finding = f"Best k = {_alternatives(best_ks)}" if marked and few else ""
    plot = loss_over_k(page, scene, "playground.rule.k", losses, area, top=top, finding=finding)
    if playground.rival is not None:  # Compare shows two rules, so say which one this is.
        plot.note(f"The curves are for the live rule: {rule_note(playground.rule)}")
    # `scale` holds the numbers that scale the axes, and `scaling` names the method.
    if playground.scale is not None:
        plot.note(f"The scaling is {playground.scaling}.")
    elif playground.units:  # The user has multiplied an axis by a factor.
        plot.note(f"Distance is measured with {playground.units}.")
    if marked:
        plot.note("The error at the best k is optimistic, because the same points chose that k.")
        _mark_best_k(plot, losses[1], best_ks, few)
    if n < 2:
        plot.add(Hint("Errors need at least two points."))


def _mark_best_k(plot: Plot, loss: Loss, best_ks: list[int], few: bool) -> None:
    """Ring the best k on the curve, and label it. With `few` points, ring each best k instead."""
    accent = plot.page.theme.colours.accent
    ringed = best_ks if few else best_ks[:1]
    places = [(k, float(loss.values[k - 1])) for k in ringed]
    plot.add(Dots(places, accent, size=1.15 if few else 1.5, hollow=True), layer="best_k")
    if not few:
        words = f"best k{best_k_range(len(loss.values))} = {_alternatives(best_ks)}"
        label = Text(
            places[0],
            words,
            accent,
            SMALL,
            bold=True,
            anchor=(0.5, 1),
            offset=(0, -13),
            backed=True,
        )
        plot.add(label, layer="best_k")


def _alternatives(ks: list[int]) -> str:
    """Return equally good values of k as text, such as "3", "5 or 6" and "1, 3–8 or 11"."""
    names: list[str] = []
    run_starts = np.flatnonzero(np.diff(ks) > 1) + 1
    for run in np.split(np.array(ks), run_starts):  # A run holds consecutive values.
        if len(run) > 2:
            names.append(f"{run[0]}–{run[-1]}")
        else:
            names.extend(str(k) for k in run)
    # A longer list would not fit, so it is written like "1 or 9 others".
    if len(names) > 3:
        return f"{ks[0]} or {len(ks) - 1} others"
    if len(names) == 1:
        return names[0]
    return f"{', '.join(names[:-1])} or {names[-1]}"
