"""The three sets on one picture, and the loss on each over k."""

from dataclasses import replace

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont

from knngui.model.loss.losses import estimate
from knngui.scene.loss import SetName, Split
from knngui.scene.scene import Scene
from knngui.ui.jobs.pacing import SLOW
from knngui.ui.panels.common.classes import class_dots, class_key
from knngui.ui.panels.common.loss_curve import Loss, loss_over_k
from knngui.ui.panels.common.regions import draw_regions
from knngui.ui.panels.loss.shared import CROSS, NOTHING, percent_with_error
from knngui.ui.panels.loss.split import captions
from knngui.ui.panels.loss.split.data import (
    NAMES,
    Scores,
    SplitData,
    scores_of,
    sets_of,
    split_data_of,
    true_risk,
)
from knngui.ui.panels.loss.split.plane import classes_of, plane, ring_mistakes
from knngui.ui.plot.marks import Dots, Hint, Key, Table
from knngui.ui.plot.marks.context import Dash, PaintContext
from knngui.ui.plot.marks.dots import dot_size
from knngui.ui.plot.marks.markers import glyph
from knngui.ui.plot.marks.table import Cell
from knngui.ui.plot.page import MAIN, SIDE, Page, Plot
from knngui.ui.theme import BODY
from knngui.ui.theme.numbers import percent

_DASHES: dict[SetName, Dash] = {"training": "dash", "validation": "solid", "test": "solid"}
TABLE, CURVES = SIDE._replace(bottom=0.22), SIDE._replace(top=0.22)
_FRAME, _FRAMED = 1.45, 0.8
"""The sizes of a test point's frame and of the marker in it, over that of other points."""


class _FramedKey(Key):
    """A hollow key with a solid marker inside."""

    def paint_in(self, context: PaintContext, rect: QRectF, font: QFont, colour: str) -> None:
        super().paint_in(context, rect, font, colour)
        em, theme = font.pixelSize(), context.theme
        inner = glyph(theme, theme.colours.muted, 0, 0.44 * em / theme.stroke(BODY))
        inner.paint(context.painter, [[rect.left() + 0.62 * em, rect.center().y()]])


def draw(scene: Scene, page: Page) -> None:
    settings, data = scene.loss.split, split_data_of(scene)
    plot = plane(page, scene, MAIN)
    page.legend(*(class_key(page.theme, style) for style in classes_of(scene)))
    scores = risk = None
    if not (obstacle := captions.why_empty(data, "training")):
        draw_regions(plot, data.knn(settings.k), classes_of(scene))
        scores = page.ask("split scores", scores_of, data, pace=SLOW)
    _draw_sets(plot, scene, data, scores)
    _headline(page, settings, data, scores)
    if data.components is not None and settings.chosen is not None and not obstacle:
        risk = page.ask("split risk", true_risk, data.components, data.knn(settings.k), pace=SLOW)
        risk = risk if page.fresh("split risk") else None
        shown = None if risk is None else percent(risk)
        page.headline("risk", "True risk", shown, page.theme.colours.best)
    _draw_table(page, settings, data, scores)
    chart = _draw_curves(page, scene, scores)
    if obstacle:
        chart.add(Hint("Losses need a training set."))
        page.caption(obstacle)
    elif scores is not None:
        page.caption(captions.choosing(scene, data, scores, risk if page.shows("risk") else None))


def _covered(settings: Split, name: SetName) -> bool:
    return name == "test" and settings.chosen is None


def _draw_sets(plot: Plot, scene: Scene, data: SplitData, scores: Scores | None) -> None:
    """Training points are solid, validation points hollow, and test points framed.

    Each has its class's shape, but for a covered test point: its class is a secret.
    """
    settings, theme, classes = scene.loss.split, plot.page.theme, classes_of(scene)
    shown = [name for name in NAMES if settings.shown in ("all", name)]
    size = 0.85 * dot_size(sum(len(sets_of(data)[name]) for name in shown))
    for name in shown:
        points = sets_of(data)[name]
        dots = class_dots(theme, classes, points.xy, points.labels, size, name == "validation")
        if _covered(settings, name):
            dots = Dots(points.xy, theme.colours.edge, CROSS, size=1.1 * size)
        elif name == "test":
            inks = (theme.colours.ink,) * len(classes)
            frames = replace(dots, colour=inks, size=_FRAME * size, hollow=True)
            plot.add(frames, layer="test_points")
            dots = replace(dots, size=_FRAMED * size)
        plot.add(dots, layer=f"{name}_points")
        scored = scores is not None and scores.data == data and name in scores.wrong
        if scores and scored and len(shown) == 1 and not _covered(settings, name):
            ring = 1.25 * size if name == "test" else size
            ring_mistakes(plot, points, scores.mistakes(name, settings.k), ring)
            plot.page.legend(Key("mistake", theme.colours.alarm, hollow=True))


def _headline(page: Page, settings: Split, data: SplitData, scores: Scores | None) -> None:
    """The figure that matters now comes first: validation until k is chosen, then the test."""
    order = NAMES[::-1] if settings.chosen is not None else (NAMES[1], NAMES[0], NAMES[2])
    for name in order:
        value = None
        if len(sets_of(data)[name]) == 0 or len(sets_of(data)["training"]) == 0:
            value = NOTHING
        elif _covered(settings, name):
            value = "covered"
        elif scores is not None and name in scores.wrong:
            found = estimate(scores.mistakes(name, settings.k))
            value = percent_with_error(found) if name == "test" else percent(found.mean)
        colours = page.theme.colours
        colour = colours.muted if _covered(settings, name) else _colour(page, name)
        page.headline(f"{name}_loss", f"{name.capitalize()} loss", value, colour)
    known = scores is not None and "validation" in scores.loss
    page.publish("best_k", str(scores.best_k("validation")) if scores and known else NOTHING)


def _colour(page: Page, name: SetName) -> str:
    colours = page.theme.colours
    return {"training": colours.muted, "validation": colours.accent, "test": colours.ink}[name]


def _draw_table(page: Page, settings: Split, data: SplitData, scores: Scores | None) -> None:
    rows: list[list[Cell]] = []
    colours = page.theme.colours
    for name, job in zip(NAMES, ("votes", "chooses k", "judges"), strict=True):
        count, wrong = f"{len(sets_of(data)[name]):,}", NOTHING
        page.publish(f"{name}_size", count)
        if _covered(settings, name) or not page.shows(f"{name}_loss"):
            wrong = "?"
        elif scores is not None and name in scores.wrong:
            wrong = f"{scores.mistakes(name, settings.k).sum():,}"
        key = Key(name, colours.muted, hollow=name == "validation")
        if _covered(settings, name):
            key = Key(name, colours.edge, CROSS)
        elif name == "test":
            key = _FramedKey(name, colours.ink, hollow=True)
        rows.append([key, job, count, wrong])
    strong = [row for row, name in enumerate(NAMES) if name == settings.shown]
    page.card("sets_card", TABLE).add(
        Table(("set", "its job", "points", "wrong"), rows, "llrr", strong)
    )


def _draw_curves(page: Page, scene: Scene, scores: Scores | None) -> Plot:
    # The curves part at k = 1 and bunch later on, so their labels go to the left.
    losses = [
        Loss(name, loss, _colour(page, name), _DASHES[name], f"{name}_curve", label_at=0)
        for name, loss in (scores.loss.items() if scores else ())
        if not _covered(scene.loss.split, name)
    ]
    return loss_over_k(page, scene, "loss.split.k", losses, CURVES, "0-1 loss")
