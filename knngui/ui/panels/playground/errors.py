"""The playground's training error, and that of points left out: at the present k, and over k."""

from typing import NamedTuple

from knngui.model.arrays import Bools, Floats
from knngui.model.knn.scaling import Scaling
from knngui.model.knn.validation import Task, Validation, by_folds
from knngui.scene.base import MAX_K
from knngui.scene.knn import Knn
from knngui.scene.playground import Playground
from knngui.scene.scene import Scene
from knngui.ui.jobs.pacing import SLOW
from knngui.ui.panels.common.loss_curve import Loss, loss_over_k
from knngui.ui.plot.marks import Dots, Hint, Text
from knngui.ui.plot.page import Area, Page, Plot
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


def folds_of(playground: Playground) -> int | None:
    """None for leave-one-out, which is what more folds than points come to."""
    folds = playground.folds
    return folds if folds is not None and folds <= len(playground.points) else None


def method_of(playground: Playground) -> str:
    """How the error is estimated, as in "5-fold error"."""
    return f"{folds}-fold" if (folds := folds_of(playground)) else "leave-one-out"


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
        how = folds_of(playground), playground.scaling
        errors = page.ask("errors", errors_of, playground.knn, *how, pace=SLOW)
        left_out = _error_text(errors.wrong.mean(), len(errors.wrong)) if errors else "…"
        training = _error_text(errors.training, len(errors.wrong)) if errors else "…"
    label = f"{method_of(playground).capitalize()} error"
    page.headline("leave_one_out_error", label, left_out, page.theme.colours.accent)
    page.headline("training_error", "Training error", training)
    return errors


def draw_error_curve(page: Page, scene: Scene, area: Area) -> None:
    playground, c = scene.playground, page.theme.colours
    losses, top, enough = [], CURVE_TOPS[0], len(playground.points) >= 2
    if enough:
        most = next(length for length in CURVE_LENGTHS if length >= playground.k)
        how = folds_of(playground), playground.scaling
        curves = page.ask("curve", errors_over_k, playground.knn.with_k(most), *how, pace=SLOW)
        if curves is not None:
            peak = curves[1][: max(playground.k, len(curves[1]) // 3)].max()
            top = next(height for height in CURVE_TOPS if height > peak)
            losses = [
                Loss("training", curves[0], c.muted, "dash"),
                Loss(method_of(playground), curves[1], c.accent),
            ]
    plot = loss_over_k(page, scene, "playground.k", losses, area, top=top)
    page.publish("best_k", None if enough else "–")
    if losses:
        _mark_best(plot, losses[1].values)
    if not enough:
        plot.add(Hint("Errors need at least two points."))


def _mark_best(plot: Plot, errors: Floats) -> None:
    """The smallest k of least error."""
    k, colour = int(errors.argmin()) + 1, plot.page.theme.colours.accent
    plot.page.publish("best_k", str(k))
    at = k, float(errors[k - 1])
    if plot.page.shows("curve"):
        plot.add(
            Dots([at], colour, size=1.5, hollow=True),
            Text(at, f"best k = {k}", colour, SMALL, True, (0.5, 1), (0, -13), backed=True),
            layer="best_k",
        )
