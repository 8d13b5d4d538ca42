"""Show the mean losses of the view Regression: in the headline, and as curves over k.

The *training loss* is measured on the pairs (x, y) that vote. The *held-out* loss is measured on
new pairs from the known curve, or else by *leave-one-out*: each pair is predicted from all the
rest. The *noise floor* is the least mean loss on new pairs that any model can have, because y is
noisy. It is known only if the curve is.
"""

from knngui.model.knn.holding_out import Setup
from knngui.model.loss.losses import estimate
from knngui.model.loss.regression import Losses, losses_of
from knngui.scene.loss import MAX_LOSS_K, Regression
from knngui.scene.scene import Scene
from knngui.ui.jobs.pacing import SLOW
from knngui.ui.panels.common.loss_curve import Loss, loss_over_k
from knngui.ui.panels.loss.shared import NOTHING
from knngui.ui.plot.axis import round_up
from knngui.ui.plot.marks import InfiniteLine
from knngui.ui.plot.page import Area, Page
from knngui.ui.theme.numbers import number, with_spread
from knngui.workers.pool import pool


def curves_of(setup: Setup, floor: float | None) -> Losses:
    """Compute the mean losses at every k.

    This runs all through a drag. On a thread it would hold up the painting, so it goes to a worker
    process.
    """
    return pool.call(losses_of, setup, MAX_LOSS_K, floor)


def _ask_curves(page: Page, settings: Regression) -> Losses | None:
    """Ask for the mean losses at every k. Return None until they come, or if there are no pairs."""
    if len(settings.points) == 0:
        return None
    # One search answers every k, so that a change of k alone costs nothing.
    setup = settings.setup._replace(rule=settings.rule.but(k=1))
    distribution = settings.distribution
    floor = None if distribution is None else distribution.noise_floor(settings.loss)
    return page.ask("regression curves", curves_of, setup, floor, pace=SLOW)


def draw_losses(page: Page, scene: Scene, area: Area) -> Losses | None:
    """Put the losses in the headline and draw them over k. Return them once they are ready.

    With no known curve there are no fresh pairs, so leave-one-out stands in for the test.
    """
    settings = scene.loss.regression
    colours = page.theme.colours
    curves = _ask_curves(page, settings)
    # A headline of None shows that the figure is on its way. With no pairs, none will come.
    placeholder = None if len(settings.points) else NOTHING
    knows_curve = settings.distribution is not None
    if curves is not None:  # They may be for earlier settings, and the words must match them.
        knows_curve = curves.floor is not None
    losses = []
    floors = []
    top = 1.0
    training_text = held_out_text = floor_text = placeholder
    if curves is not None:
        training = curves.training.error(settings.rule.k)
        training_text = number(training)
        held_out_text = NOTHING
        losses.append(
            Loss(
                "training",
                curves.training.errors,
                colours.muted,
                dash="dash",
                layer="training_curve",
                label_at=0.2,
            )
        )
        if curves.held_out is not None:  # Leave-one-out needs at least two pairs.
            held_out = estimate(curves.held_out.losses(settings.rule.k))
            held_out_text = number(held_out.mean)
            if knows_curve:  # Leave-one-out losses are not independent, so they get no ±.
                held_out_text = with_spread(held_out.mean, held_out.standard_error)
            name = "test" if knows_curve else "leave-one-out"
            mean_losses = curves.held_out.errors
            losses.append(Loss(name, mean_losses, colours.accent, layer="test_curve", label_at=0))
            # The axis holds the least loss, and the losses at k = 1 and at the present k. The
            # large losses at a large k are cut off, since they would flatten the rest.
            peak = max(2.5 * mean_losses.min(), 1.1 * max(mean_losses[0], held_out.mean, training))
            top = round_up(peak if peak else 1.0, least=1e-12)  # Even tiny losses fill the axis.
        if curves.floor is not None:
            floor_text = number(curves.floor)
            floors.append(InfiniteLine("y", curves.floor, colours.best, label="noise floor"))
    label = "Simulated test loss" if knows_curve else "Leave-one-out loss"
    page.headline("test_loss", label, held_out_text, colours.accent)
    page.headline("training_loss", "Training loss", training_text, colours.muted)
    if knows_curve:
        page.headline("floor", "Noise floor", floor_text, colours.best)
    loss_name = curves.training.task.loss if curves else settings.loss
    y_title = f"Mean {loss_name} loss"
    path = "loss.regression.rule.k"
    loss_over_k(page, scene, path, losses, area, y_title, floors, percent=False, top=top)
    return curves
