"""The playground's training error, and that of points left out: at the present k, and over k."""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bools, Floats
from knngui.model.knn.scaling import Scaling
from knngui.model.knn.validation import Task, Validation, by_folds
from knngui.scene.base import MAX_K
from knngui.scene.knn import Knn
from knngui.scene.playground import Playground
from knngui.scene.scene import Scene
from knngui.ui.jobs.pacing import SLOW
from knngui.ui.panels.common.loss_curve import Loss, caveat, loss_over_k
from knngui.ui.plot.marks import Dots, Hint, Text
from knngui.ui.plot.page import Area, Page
from knngui.ui.theme import SMALL
from knngui.ui.theme.numbers import percent
from knngui.workers.pool import pool

COUNTED = 30
"""Up to this many points, an error is given as a count: 3 of 10."""
CURVE_LENGTHS = (100, 300, MAX_K)
"""The curve runs to the first of these that reaches the present k."""
CURVE_TOPS = (0.4, 0.7, 1.04)
"""Few heights for its axis, which then stays still through most drags and sweeps."""


class Errors(NamedTuple):
    """`wrong` (n,) marks the points that get the wrong class when they are left out."""

    training: float
    wrong: Bools


def method_of(playground: Playground) -> str:
    """How the error is estimated, as in "5-fold error"."""
    return f"{folds}-fold" if (folds := playground.folds_in_use) else "leave-one-out"


def _validation(knn: Knn, folds: int, scaling: Scaling) -> Validation:
    task = Task(knn.scale.measured(knn.points.xy), knn.points.labels, scaling=scaling)
    return pool.call(by_folds, task, knn.rule, folds, knn.rule.k)


def errors_of(knn: Knn, folds: int | None, scaling: Scaling) -> Errors:
    own, left_out = pool.call(knn.classifier().own_predictions)
    if folds is not None:
        left_out = _validation(knn, folds, scaling).answers()
    return Errors(float((own != knn.points.labels).mean()), left_out != knn.points.labels)


def errors_over_k(knn: Knn, folds: int | None, scaling: Scaling) -> tuple[Floats, Floats]:
    """Both errors for every k up to that of `knn`."""
    training, left_out = pool.call(knn.classifier().errors_over_k, knn.rule.k)
    return training, left_out if folds is None else _validation(knn, folds, scaling).errors


def _error_text(share: float, n: int) -> str:
    return f"{round(share * n)} of {n}" if n <= COUNTED else percent(share)


def headline_errors(page: Page, playground: Playground) -> Errors | None:
    """Put both errors in the headline. It takes two points to leave one out."""
    errors, left_out, training = None, "–", "–"
    if len(playground.points) >= 2:
        how = playground.folds_in_use, playground.scaling
        errors = page.ask("errors", errors_of, playground.knn, *how, pace=SLOW)
        left_out = _error_text(errors.wrong.mean(), len(errors.wrong)) if errors else "…"
        training = _error_text(errors.training, len(errors.wrong)) if errors else "…"
    label = f"{method_of(playground).capitalize()} error{caveat(playground)}"
    page.headline("leave_one_out_error", label, left_out, page.theme.colours.accent)
    page.headline("training_error", "Training error", training)
    return errors


def draw_error_curve(page: Page, scene: Scene, area: Area) -> None:
    playground, c = scene.playground, page.theme.colours
    n, losses, top, best = len(playground.points), [], CURVE_TOPS[0], []
    few = n <= COUNTED
    if n >= 2:
        most = next(length for length in CURVE_LENGTHS if length >= playground.k)
        how = playground.folds_in_use, playground.scaling
        curves = page.ask("curve", errors_over_k, playground.knn.with_k(most), *how, pace=SLOW)
        if curves is not None:
            training, errors = curves
            held = np.concatenate(curves) if few else errors[: max(playground.k, len(errors) // 3)]
            top = next(height for height in CURVE_TOPS if height > held.max())
            best = (np.flatnonzero(errors == errors.min()) + 1).tolist()
            losses = [
                Loss("training", training, c.muted, "dash"),
                Loss(method_of(playground) + caveat(playground), errors, c.accent),
            ]
    page.publish("best_k", str(best[0]) if best else None if n >= 2 else "–")
    marked = bool(best) and page.shows("curve") and page.shows("best_k")
    # A few points' curve jumps about, and leaves no room for words beside it.
    finding = f"Best k = {_alternatives(best)}" if marked and few else ""
    plot = loss_over_k(page, scene, "playground.k", losses, area, top=top, finding=finding)
    if marked:
        places = [(k, float(losses[1].values[k - 1])) for k in (best if few else best[:1])]
        plot.add(Dots(places, c.accent, size=1.15 if few else 1.5, hollow=True), layer="best_k")
        if not few:
            words = f"best k = {_alternatives(best)}"
            label = Text(places[0], words, c.accent, SMALL, True, (0.5, 1), (0, -13), backed=True)
            plot.add(label, layer="best_k")
    if n < 2:
        plot.add(Hint("Errors need at least two points."))


def _alternatives(ks: list[int]) -> str:
    """Equally good values of k, such as "3", "5 or 6" and "1, 3–8 or 11"."""
    names: list[str] = []
    for run in np.split(np.array(ks), np.flatnonzero(np.diff(ks) > 1) + 1):
        names += [f"{run[0]}–{run[-1]}"] if len(run) > 2 else map(str, run)
    if len(names) > 3:
        return f"{ks[0]} or {len(ks) - 1} others"
    return " or ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
