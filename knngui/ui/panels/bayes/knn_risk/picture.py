"""Draws the view "k-NN against Bayes": the regions, a table of the vote, and the errors over k.

The points come from a known distribution P. The *true risk* is k-NN's chance of a wrong answer on a
new point from P, and the *Bayes error* is the least possible risk.

The table is for the *probe*, which is the place x under the cursor or a pinned place. It compares
each class's share of the vote with the *posterior* P(y|x), the true chance of that class there.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from knngui.model.bayes.maps import best_answers, evaluate_at
from knngui.model.bayes.mixture import GaussianMixture
from knngui.model.bayes.samples import TEST_POINTS, SampleErrors, errors_over_k
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task
from knngui.model.loss.losses import share_error
from knngui.scene.bayes import BayesSettings
from knngui.scene.classes import DEFAULT_CLASSES
from knngui.scene.scene import Scene
from knngui.ui.jobs.pacing import SLOW
from knngui.ui.panels.bayes import common, resamples
from knngui.ui.panels.bayes.knn_risk import captions
from knngui.ui.panels.bayes.knn_risk.controls import CURVE_LENGTHS
from knngui.ui.panels.bayes.overlays import draw_overlays
from knngui.ui.panels.common import metric
from knngui.ui.panels.common.classes import class_dots
from knngui.ui.panels.common.loss_curve import Loss, loss_over_k
from knngui.ui.panels.common.probe import Probe, draw_probe, probe_place
from knngui.ui.panels.common.votes import vote_sentence
from knngui.ui.plot.marks import CardTable, Dots, Hint, Key, Series
from knngui.ui.plot.marks.dots import dot_size
from knngui.ui.plot.marks.table import Cell
from knngui.ui.plot.page import HINTS, MAIN, SIDE, Area, Page
from knngui.ui.theme.numbers import counted, percent, with_error

_SPLIT = 0.24
"""The share of the side column's height that the table takes."""
_FLAT = 0.005
"""If all errors are below this (0.5%), the curves overlap and leave no room for labels."""


class Scores(NamedTuple):
    """The curves of error over k, and the Bayes error that lies under them."""

    errors: SampleErrors
    bayes_error: float


def scores_of(mixture: GaussianMixture, task: Task, rule: Rule, seed: int) -> Iterator[Scores]:
    """Yield ever more exact curves of error, from k = 1 up to the rule's k."""
    for errors in errors_over_k(mixture, task, rule, seed):
        yield Scores(errors, mixture.bayes_error())


def draw(scene: Scene, page: Page) -> None:
    """Draw the sample with its regions and the errors over k, or else many samples' boundaries."""
    settings = scene.bayes
    task = settings.points.task()
    size = 0.85 * dot_size(settings.n)
    page.publish("k", f"{settings.rule.k:,}")
    page.publish("n", f"{settings.n:,}")
    page.publish("p", metric.p_text(settings.rule.p))
    page.publish("weights", metric.WEIGHT_TEXTS[settings.rule.weights])
    # The curves end at one of a few fixed values, so that most changes of k need no new job.
    last_k = next(length for length in CURVE_LENGTHS if length >= settings.rule.k)
    # This runs in the background. `scores` is None until the first answer comes.
    scores = page.ask(
        "errors under P",
        scores_of,
        settings.mixture(),
        task,
        settings.rule.but(k=last_k),
        settings.seed,
        pace=SLOW,
    )
    page.progress = scores.errors.progress if scores and page.fresh("errors under P") else 0.0
    _publish(page, scores, settings.rule.k)
    page.note(f"Training uses a simulated sample of {counted(settings.n, 'point')}.")
    if settings.overlay == "resamples":  # The user chose to see many samples at once.
        resamples.draw(scene, page)
        return
    _headline(page)
    page.note(metric.rule_note(settings.rule))
    plot = common.mixture_plane(page, scene, "canvas", Area(right=_left_of_curves(page)))
    draw_overlays(plot, settings)
    plot.add(
        class_dots(page.theme, DEFAULT_CLASSES, task.points, task.targets, size), layer="sample"
    )
    at = probe_place(plot, scene, "bayes.probe")
    probe = draw_probe(plot, task, settings.rule, DEFAULT_CLASSES, at, size)
    verdict = _draw_shares(page, settings, probe)
    _draw_curves(page, scene, scores)
    if verdict:
        finding, more = verdict
    else:
        finding, more = captions.summary(page, settings)
        more = captions.remark(settings) or more
    page.caption(f"{finding}\n{more}")


def _left_of_curves(page: Page) -> float:
    """Return where the picture ends and the curves begin, as a share of the width.

    A lesson step that leaves out the probe is about the curves, so they get more room.
    """
    omitted = page.hidden_layers.omitted
    return 0.4 if "probe" in omitted and "vote_card" in omitted else MAIN.right


def _publish(page: Page, scores: Scores | None, k: int) -> None:
    """Store the errors at this k as text in `page.figures`, for the headline and for lessons."""
    risk = test = training = excess = None
    if scores is not None:
        errors = scores.errors
        index = min(k, len(errors.risk)) - 1
        risk = percent(errors.risk[index])
        training = percent(errors.training[index])
        # The standard error: how far an error measured on the test points may be off by chance.
        spread = float(share_error(min(errors.risk[index], 1), TEST_POINTS))
        # A risk that is written as 0% gets no ± beside the test error.
        ever_errs = percent(errors.risk[index]) != percent(0)
        test = with_error(errors.test[index], spread) if ever_errs else percent(errors.test[index])
        # The risk minus the Bayes error, in percentage points. Both are rounded first, so that
        # subtracting the two numbers in the headline gives the same result.
        excess = f"{round(100 * errors.risk[index], 1) - round(100 * scores.bayes_error, 1):.1f}"
    page.publish("risk", risk)
    page.publish("bayes_error", percent(scores.bayes_error) if scores else None)
    page.publish("test_error", test)
    page.publish("training_error", training)
    page.publish("excess", excess)


def _headline(page: Page) -> None:
    """Show the four published errors above the plots."""
    colours = page.theme.colours
    for name, label, colour in (
        ("risk", "True risk", colours.accent),
        ("bayes_error", "Bayes error", colours.best),
        ("test_error", "Test error, simulated", colours.accent),
        ("training_error", "Training error", colours.muted),
    ):
        page.headline(name, label, page.figures[name], colour)


def _draw_curves(page: Page, scene: Scene, scores: Scores | None) -> None:
    """Draw the training error and the true risk over k, and the test error at the chosen k."""
    under_table = page.shows("probe") and page.shows("vote_card")
    colours = page.theme.colours
    area = Area(_left_of_curves(page), _SPLIT if under_table else 0)
    if scores is None:
        loss_over_k(page, scene, "bayes.rule.k", [], area)
        return
    training, test, risk, _ = scores.errors
    # The curves are far apart at k = 1 and close together later, so their labels go to the left.
    losses = [
        Loss("training", training, colours.muted, dash="dash", layer="training_curve", label_at=0),
        Loss("true risk", risk, colours.accent, layer="risk_curve", label_at=0),
    ]
    peak = max(training.max(), risk.max())
    drawn = losses if peak >= _FLAT else [loss._replace(label="") for loss in losses]
    floors = [common.bayes_error_line(page, scores.bayes_error, label_at=1.0)]
    chart = loss_over_k(page, scene, "bayes.rule.k", drawn, area, floors=floors)
    ks = np.arange(1, len(risk) + 1)
    k = min(scene.bayes.rule.k, len(risk))
    # The test error is one marker. As a curve, it would lie on the risk that it estimates.
    if page.shows("test_curve"):
        chart.add(Dots([(k, test[k - 1])], colours.accent, hollow=True), Series("test", ks, test))
        chart.legend(Key("test", colours.accent, hollow=True))
        chart.note("The test error is simulated.")
    if peak < _FLAT:
        for loss in losses:  # A curve with no label is not exported, so add its numbers here.
            chart.add(Series(loss.label, ks, loss.values), layer=loss.layer)
        size = f"under {percent(_FLAT)}" if peak else "0"
        chart.add(Hint(f"Every error is {size}, at every k shown."), layer="risk_curve")


def _draw_shares(
    page: Page, settings: BayesSettings, probe: Probe | None
) -> tuple[str, str] | None:
    """Draw a table of each class's fraction of the vote, beside its true chance P(y|x).

    Return the caption's two lines, or None if there is no probe.
    """
    card = page.card("vote_card", SIDE._replace(bottom=_SPLIT))
    if not page.shows("probe"):
        return None
    if probe is None:
        card.add(Hint("Point at the picture to see the vote there."), layer=HINTS)
        return None
    posterior = evaluate_at(settings.mixture(), probe.at).posterior
    # The working is the record of the neighbours and their votes. Its first round is the count at
    # the full k, before any tie is broken.
    working = probe.working
    totals = probe.working.rounds[0].totals
    shares = np.array([totals.get(label, 0.0) for label in range(len(posterior))])
    shares /= working.votes.sum()
    # Only a few classes fit. Adding the two keeps those that either the vote or P(y|x) favours.
    labels = common.likeliest(settings, shares + posterior)
    rows: list[list[Cell]] = [
        [common.key_of(page, label), percent(shares[label], 0), percent(posterior[label], 0)]
        for label in labels
    ]
    strong = [row for row, label in enumerate(labels) if label == working.answer]
    card.add(CardTable(("class", "vote", "P(y|x)"), rows, align="lrr", strong=strong, size=16))
    # `best_answers` wants the shape (classes, places), so the probe becomes one column.
    best = int(best_answers(posterior[:, None])[0])
    name = DEFAULT_CLASSES[best].name
    verdict = "That is the best answer" if best == working.answer else f"The best answer is {name}"
    return f"{vote_sentence(working, DEFAULT_CLASSES)}.", f"{verdict} here."
