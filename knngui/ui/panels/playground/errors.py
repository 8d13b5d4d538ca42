"""The playground's training and leave-one-out errors: at the present k, and over k."""

from typing import NamedTuple

from knngui.model.arrays import Bools, Floats
from knngui.scene.base import MAX_K
from knngui.scene.knn import Knn
from knngui.scene.playground import Playground
from knngui.scene.scene import Scene
from knngui.ui.jobs.pacing import SLOW
from knngui.ui.panels.common.loss_curve import Loss, loss_over_k
from knngui.ui.plot.marks import Hint
from knngui.ui.plot.page import Area, Page
from knngui.ui.theme.numbers import percent
from knngui.workers.pool import pool

CURVE_LENGTHS = (100, 300, MAX_K)
"""The curve runs to the first of these that reaches the present k."""
CURVE_TOPS = (0.4, 0.7, 1.04)
"""Few heights for its axis, which then stays still through most drags and sweeps."""


class Errors(NamedTuple):
    """`wrong` (n,) marks the points that leave-one-out gets wrong."""

    training: float
    wrong: Bools


def errors_of(knn: Knn) -> Errors:
    own, left_out = pool.call(knn.classifier().own_predictions)
    return Errors(float((own != knn.points.labels).mean()), left_out != knn.points.labels)


def errors_over_k(knn: Knn) -> tuple[Floats, Floats]:
    """Both errors for every k up to that of `knn`."""
    return pool.call(knn.classifier().errors_over_k, knn.rule.k)


def headline_errors(page: Page, playground: Playground) -> Errors | None:
    """Put both errors in the headline. It takes two points to leave one out."""
    errors, left_out, training = None, "–", "–"
    if len(playground.points) >= 2:
        errors = page.ask("errors", errors_of, playground.knn, pace=SLOW)
        left_out = percent(errors.wrong.mean()) if errors else "…"
        training = percent(errors.training) if errors else "…"
    page.headline("leave_one_out_error", "Leave-one-out error", left_out, page.theme.colours.accent)
    page.headline("training_error", "Training error", training)
    return errors


def draw_error_curve(page: Page, scene: Scene, area: Area) -> None:
    playground, c = scene.playground, page.theme.colours
    losses, top, enough = [], CURVE_TOPS[0], len(playground.points) >= 2
    if enough:
        most = next(length for length in CURVE_LENGTHS if length >= playground.k)
        curves = page.ask("curve", errors_over_k, playground.knn.with_k(most), pace=SLOW)
        if curves is not None:
            peak = curves[1][: max(playground.k, len(curves[1]) // 3)].max()
            top = next(height for height in CURVE_TOPS if height > peak)
            losses = [
                Loss("training", curves[0], c.muted, "dash"),
                Loss("leave-one-out", curves[1], c.accent),
            ]
    plot = loss_over_k(page, scene, "playground.k", losses, area, top=top)
    if not enough:
        plot.add(Hint("Errors need at least two points."))
