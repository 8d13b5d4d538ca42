"""Draws the sample and its regions, the vote beside the posterior, and the errors over k."""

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
_FLAT = 0.005
"""Curves that stay under this lie on one another, and leave no room for a label each."""


class Scores(NamedTuple):
    """The curves over k, and the floor under them."""

    errors: SampleErrors
    bayes_error: float


def scores_of(mixture: GaussianMixture, task: Task, rule: Rule, seed: int) -> Iterator[Scores]:
    """Ever finer curves, up to the rule's k."""
    for errors in errors_over_k(mixture, task, rule, seed):
        yield Scores(errors, mixture.bayes_error())


def draw(scene: Scene, page: Page) -> None:
    settings = scene.bayes
    task, size = settings.points.task(), 0.85 * dot_size(settings.n)
    for name, value in (("k", settings.rule.k), ("n", settings.n)):
        page.publish(name, f"{value:,}")
    page.publish("p", metric.p_text(settings.rule.p))
    page.publish("weights", metric.WEIGHT_TEXTS[settings.rule.weights])
    most = next(length for length in CURVE_LENGTHS if length >= settings.rule.k)
    scores = page.ask(
        "errors under P",
        scores_of,
        settings.mixture(),
        task,
        settings.rule.but(k=most),
        settings.seed,
        pace=SLOW,
    )
    page.progress = scores.errors.progress if scores and page.fresh("errors under P") else 0.0
    _publish(page, scores, settings.rule.k)
    page.note(f"Training uses a simulated sample of {counted(settings.n, 'point')}.")
    if settings.overlay == "resamples":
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
    finding, more = verdict or captions.summary(page, settings)
    page.caption(f"{finding}\n{more if verdict else captions.remark(settings) or more}")


def _left_of_curves(page: Page) -> float:
    """Where the picture ends. A step that leaves out the probe is about the curves."""
    omitted = page.hidden_layers.omitted
    return 0.4 if "probe" in omitted and "vote_card" in omitted else MAIN.right


def _publish(page: Page, scores: Scores | None, k: int) -> None:
    risk = test = training = excess = None
    if scores is not None:
        errors = scores.errors
        at = min(k, len(errors.risk)) - 1
        risk, training = percent(errors.risk[at]), percent(errors.training[at])
        spread = float(share_error(min(errors.risk[at], 1), TEST_POINTS))
        errs = percent(errors.risk[at]) != percent(0)
        test = with_error(errors.test[at], spread) if errs else percent(errors.test[at])
        # From the rounded figures, so that the caption's sum can be checked against the headline.
        excess = f"{round(100 * errors.risk[at], 1) - round(100 * scores.bayes_error, 1):.1f}"
    page.publish("risk", risk)
    page.publish("bayes_error", percent(scores.bayes_error) if scores else None)
    page.publish("test_error", test)
    page.publish("training_error", training)
    page.publish("excess", excess)


def _headline(page: Page) -> None:
    colours = page.theme.colours
    for name, label, colour in (
        ("risk", "True risk", colours.accent),
        ("bayes_error", "Bayes error", colours.best),
        ("test_error", "Test error, simulated", colours.accent),
        ("training_error", "Training error", colours.muted),
    ):
        page.headline(name, label, page.figures[name], colour)


def _draw_curves(page: Page, scene: Scene, scores: Scores | None) -> None:
    under_table = page.shows("probe") and page.shows("vote_card")
    colours, area = page.theme.colours, Area(_left_of_curves(page), _SPLIT if under_table else 0)
    if scores is None:
        loss_over_k(page, scene, "bayes.rule.k", [], area)
        return
    training, test, risk, _ = scores.errors
    # The curves part at k = 1 and bunch later on, so their labels go to the left.
    losses = [
        Loss("training", training, colours.muted, "dash", "training_curve", label_at=0),
        Loss("true risk", risk, colours.accent, layer="risk_curve", label_at=0),
    ]
    peak = max(training.max(), risk.max())
    drawn = losses if peak >= _FLAT else [loss._replace(label="") for loss in losses]
    floors = [common.bayes_error_line(page, scores.bayes_error, 1.0)]
    chart = loss_over_k(page, scene, "bayes.rule.k", drawn, area, floors=floors)
    ks, k = np.arange(1, len(risk) + 1), min(scene.bayes.rule.k, len(risk))
    # As a curve, the test error would lie on the risk that it estimates.
    if page.shows("test_curve"):
        chart.add(Dots([(k, test[k - 1])], colours.accent, hollow=True), Series("test", ks, test))
        chart.legend(Key("test", colours.accent, hollow=True))
        chart.note("The test error is simulated.")
    if peak < _FLAT:
        for loss in losses:
            chart.add(Series(loss.label, ks, loss.values), layer=loss.layer)
        size = f"under {percent(_FLAT)}" if peak else "0"
        chart.add(Hint(f"Every error is {size}, at every k shown."), layer="risk_curve")


def _draw_shares(
    page: Page, settings: BayesSettings, probe: Probe | None
) -> tuple[str, str] | None:
    """The vote's shares beside P(y|x). Returns both answers in words, if there is a probe."""
    card = page.card("vote_card", SIDE._replace(bottom=_SPLIT))
    if not page.shows("probe"):
        return None
    if probe is None:
        card.add(Hint("Point at the picture to see the vote there."), layer=HINTS)
        return None
    posterior = evaluate_at(settings.mixture(), probe.at).posterior
    working, totals = probe.working, probe.working.rounds[0].totals
    shares = np.array([totals.get(label, 0.0) for label in range(len(posterior))])
    shares /= working.votes.sum()
    labels = common.likeliest(settings, shares + posterior)
    rows: list[list[Cell]] = [
        [common.key_of(page, label), percent(shares[label], 0), percent(posterior[label], 0)]
        for label in labels
    ]
    strong = [row for row, label in enumerate(labels) if label == working.answer]
    card.add(CardTable(("class", "vote", "P(y|x)"), rows, "lrr", strong, size=16))
    best = int(best_answers(posterior[:, None])[0])
    name = DEFAULT_CLASSES[best].name
    verdict = "That is the best answer" if best == working.answer else f"The best answer is {name}"
    return f"{vote_sentence(working, DEFAULT_CLASSES)}.", f"{verdict} here."
