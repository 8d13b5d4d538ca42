"""The stage Choose k shows the training, validation and test sets, and their losses.

The *training* set votes, the *validation* set chooses k, and the *test* set judges the result. The
student sees each in a picture of its own, and picks k from the curves of loss. The test set stays
*covered* (grey, with no loss) until k is chosen.

A set's *loss* is its fraction of wrong answers, and `scores` holds those at every k. The *true
risk* is the loss on endless new points. It can be computed only if the points come from a known
distribution, which is given by its `components`.
"""

from knngui.model.arrays import Floats
from knngui.model.knn.holding_out import Setup
from knngui.model.loss.losses import estimate
from knngui.model.loss.splits import NAMES, Scores, SetName, sets_of
from knngui.scene.loss import Split
from knngui.scene.scene import Scene
from knngui.scene.split import known_components, three_sets
from knngui.ui.jobs.pacing import EAGER, SLOW
from knngui.ui.panels.common.classes import class_dots, class_key
from knngui.ui.panels.common.loss_curve import Loss, caveat, loss_over_k
from knngui.ui.panels.common.pictures import Regions
from knngui.ui.panels.common.regions import add_regions, draw_regions
from knngui.ui.panels.loss.shared import NOTHING, percent_with_error
from knngui.ui.panels.loss.split import captions
from knngui.ui.panels.loss.split.jobs import for_any_k, scores_of, true_risk
from knngui.ui.panels.loss.split.plane import JOBS, classes_of, colour_of, plane, ring_mistakes
from knngui.ui.plot.frame import Grid
from knngui.ui.plot.marks import CardTable, Dots, Hint, Key, Series, Text
from knngui.ui.plot.marks.context import Dash
from knngui.ui.plot.marks.dots import dot_size
from knngui.ui.plot.marks.table import Cell
from knngui.ui.plot.page import MAIN, SIDE, Area, Page, Plot
from knngui.ui.theme.numbers import percent

_DASHES: dict[SetName, Dash] = {"training": "dash", "validation": "solid"}
TABLE = SIDE._replace(bottom=0.22)
CURVES = SIDE._replace(top=0.22)
_IDS: dict[SetName, str] = {
    "training": "canvas",
    "validation": "validation_canvas",
    "test": "test_canvas",
}
"""The id of each set's plot."""
_BESIDE_CURVES = (
    MAIN._replace(bottom=0.55),
    Area(left=0, top=0.55, right=MAIN.right / 2, bottom=1),
    Area(left=MAIN.right / 2, top=0.55, right=MAIN.right, bottom=1),
)
"""The areas of the three sets when the curves stand on their right."""
_IN_A_ROW = tuple(Area(left=third / 3, right=(third + 1) / 3) for third in range(3))
"""The areas of the three sets when they have the whole page."""


def draw(scene: Scene, page: Page) -> None:
    """Draw the sets, their losses, the table of their sizes and the curves over k."""
    settings = scene.loss.split
    setup = three_sets(scene)
    components = known_components(scene)
    page.legend(*(class_key(page.theme, style) for style in classes_of(scene)))
    scores = risk = None
    # A sentence on why there are no losses, or "" if the training set has points.
    obstacle = captions.why_empty(setup, "training")
    if not obstacle:
        scores = page.ask("split scores", scores_of, for_any_k(setup), pace=SLOW)
    if page.shows("mistakes"):
        page.legend(Key("mistake", page.theme.colours.alarm, hollow=True))
    _draw_sets(page, scene, setup, scores)
    _headline(page, scene, setup, scores)
    if components is not None and settings.is_uncovered and not obstacle:
        risk = page.ask("split risk", true_risk, components, setup.task, setup.rule, pace=SLOW)
        # The job runs in the background, so drop a result that is for earlier settings.
        risk = risk if page.fresh("split risk") else None
        shown = None if risk is None else percent(risk)
        page.headline("risk", "True risk", shown, page.theme.colours.accent)
    _draw_table(page, settings, setup, scores)
    chart = _draw_curves(page, scene, scores)
    chart.note("The lowest validation loss is optimistic, because that set chooses k.")
    if obstacle:
        chart.add(Hint("Losses need a training set."))
        page.caption(obstacle)
    elif scores is not None:
        page.caption(captions.choosing(scene, setup, scores, risk if page.shows("risk") else None))


def _draw_sets(page: Page, scene: Scene, setup: Setup, scores: Scores | None) -> None:
    """Draw a plane for each set that is on show, with the training set's regions under it."""
    settings = scene.loss.split
    regions: dict[Grid, Regions | None] = {}  # Pictures of one size share their regions.
    for name, area in _areas(page, settings).items():
        plot_id = _IDS[name] if settings.shown == "all" else "canvas"
        plot = plane(page, scene, area, f"{name.capitalize()} set: {JOBS[name]}", plot_id)
        grid = plot.frame.grid
        if grid not in regions:
            pace = SLOW if regions else EAGER  # Only the first picture must keep up with a drag.
            regions[grid] = draw_regions(plot, setup.task, setup.rule, classes_of(scene), pace=pace)
        elif shared := regions[grid]:
            add_regions(plot, shared, classes_of(scene))
        _draw_set(plot, scene, setup, scores, name)


def _covered(settings: Split, name: SetName) -> bool:
    """Tell whether this is the test set, and its classes and loss are still hidden."""
    return name == "test" and not settings.is_uncovered


def _left_of_curves(page: Page, settings: Split) -> float:
    """Return where the pictures end, as a share of the page's width.

    A lesson step with one set and no table is about the curves, so they get more room.
    """
    is_about_curves = settings.shown != "all" and "sets_card" in page.hidden_layers.omitted
    return 0.45 if is_about_curves else MAIN.right


def _areas(page: Page, settings: Split) -> dict[SetName, Area]:
    """Return the area of each set that is on show. With no curves, the three fill the page."""
    has_curves = "loss_chart" not in page.hidden_layers.omitted  # A lesson can leave them out.
    if settings.shown != "all":
        return {settings.shown: Area(right=_left_of_curves(page, settings))}
    return dict(zip(NAMES, _BESIDE_CURVES if has_curves else _IN_A_ROW, strict=True))


def _draw_set(plot: Plot, scene: Scene, setup: Setup, scores: Scores | None, name: SetName) -> None:
    """Draw one set's points, and ring its mistakes. Covered test points are grey."""
    if (rows := sets_of(setup).get(name)) is None:
        return
    settings = scene.loss.split
    classes = classes_of(scene)
    page = plot.page
    size = 0.75 * dot_size(len(rows))
    layer = f"{name}_points"
    if _covered(settings, name):
        plot.add(Dots(rows.points, page.theme.colours.edge, size=size), layer=layer)
        return
    plot.add(class_dots(page.theme, classes, rows.points, rows.targets, size), layer=layer)
    may_ring = page.shows(layer) and page.shows(f"{name}_loss")
    if may_ring and scores is not None and page.fresh("split scores"):
        ring_mistakes(plot, rows.points, scores[name].wrong(settings.rule.k), size)


def _headline(page: Page, scene: Scene, setup: Setup, scores: Scores | None) -> None:
    """Put the three losses in the headline.

    The figure that matters now comes first: validation until k is chosen, then the test.
    """
    settings = scene.loss.split
    order: tuple[SetName, ...] = ("validation", "training", "test")
    if settings.is_uncovered:
        order = ("test", "validation", "training")
    for name in order:
        value = None
        if name not in sets_of(setup) or len(setup.task) == 0:
            value = NOTHING
        elif _covered(settings, name):
            value = "covered"
        elif scores is not None and name in scores:
            loss = estimate(scores[name].losses(settings.rule.k))
            value = percent_with_error(loss) if name == "test" else percent(loss.mean)
        colours = page.theme.colours
        colour = colours.muted if _covered(settings, name) else colour_of(page.theme, name)
        # `caveat` adds ", optimistic" if the two axes were picked to suit these points.
        label = f"{name.capitalize()} loss" + ("" if name == "training" else caveat(scene))
        page.headline(f"{name}_loss", label, value, colour)
    validation = scores.get("validation") if scores else None
    page.publish("best_k", str(validation.best_k) if validation else NOTHING)


def _draw_table(page: Page, settings: Split, setup: Setup, scores: Scores | None) -> None:
    """Draw the table of how many points each set has, and how many of them are wrong."""
    rows: list[list[Cell]] = []
    for name in NAMES:
        count = f"{len(sets_of(setup).get(name, ())):,}"
        wrong = NOTHING
        page.publish(f"{name}_size", count)
        if _covered(settings, name) or not page.shows(f"{name}_loss"):
            wrong = "?"
        elif scores is not None and name in scores:
            wrong = f"{scores[name].count(settings.rule.k):,}"
        rows.append([name, count, wrong])
    strong = [row for row, name in enumerate(NAMES) if name == settings.shown]
    page.card("sets_card", TABLE).add(
        CardTable(("set", "points", "wrong"), rows, align="lrr", strong=strong)
    )


def _draw_curves(page: Page, scene: Scene, scores: Scores | None) -> Plot:
    """Draw the training and validation losses over k, and return the chart."""
    # The curves are far apart at k = 1 and close together later, so their labels go to the left.
    losses = [
        Loss(
            name,
            set_scores.errors,
            colour_of(page.theme, name),
            _DASHES[name],
            f"{name}_curve",
            label_at=0,
        )
        for name, set_scores in (scores.items() if scores else ())
        if name != "test"
    ]
    area = CURVES if page.shows("sets_card") else Area(left=_left_of_curves(page, scene.loss.split))
    settings = scene.loss.split
    title = f"0-1 loss{caveat(scene)}"
    chart = loss_over_k(page, scene, "loss.split.rule.k", losses, area, title)
    if scores and "test" in scores and settings.is_uncovered:
        _mark_test_loss(chart, scores["test"].errors, settings.rule.k)
    return chart


def _mark_test_loss(chart: Plot, errors: Floats, k: int) -> None:
    """Mark the test loss at one k. A curve over k would invite choosing k by the test set."""
    k = min(k, len(errors))
    colour = colour_of(chart.page.theme, "test")
    at = (k, float(errors[k - 1]))
    is_near_left_edge = k < len(errors) / 3  # The name then stands on the right of the dot.
    anchor = (0, 1) if is_near_left_edge else (1, 1)
    offset = (8, -8) if is_near_left_edge else (-8, -8)
    name = Text(at, "test", colour, bold=True, anchor=anchor, offset=offset, backed=True)
    chart.add(Dots([at], colour, size=1.3), name, Series("test", *at), layer="test_curve")
