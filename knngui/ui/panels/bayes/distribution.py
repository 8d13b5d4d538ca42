"""The view "The distribution", which shows P itself.

P is the distribution that the points come from. The student drags its Gaussian *components*
(bell-shaped clouds) over a map of the classes. Where classes overlap, even the best answer is
sometimes wrong: that is the Bayes error.

The *probe* is the place x under the cursor, or one that a click has *pinned*. A table gives each
class's *prior* P(y), which is how common it is overall, and its *posterior* P(y|x) at the probe.
"""

import numpy as np

from knngui.model.bayes.maps import Evaluation, best_answers, centre_of, evaluate_at, evaluate_grid
from knngui.scene.bayes import BayesSettings
from knngui.scene.classes import DEFAULT_CLASSES
from knngui.scene.scene import Scene
from knngui.ui.panels.bayes import common, maps
from knngui.ui.panels.bayes.handles import draw_components
from knngui.ui.panels.common.probe import draw_query, probe_place
from knngui.ui.panels.view import Contents
from knngui.ui.plot.axis import Axis, round_up
from knngui.ui.plot.marks import Band, CardTable, Curve, Dots, Formula, InfiniteLine, Key, Series
from knngui.ui.plot.marks.table import Cell
from knngui.ui.plot.page import MAIN, SIDE, Page, Plot
from knngui.ui.theme.numbers import number, percent

_SPLIT = 0.42
"""The share of the side column's height that the table takes. The slice has the rest."""
_TABLE_TYPE = 16  # The size of the table's font.
_FORMULA_HEIGHT = 40
"""The room that the formula needs under the table, in pixels at scale 1."""
_SLICE_SAMPLES = 420  # At how many places along the slice the densities are computed.
_LOWEST_MARKED_PEAK = 0.03
"""A curve gets its class's marker only if it rises above this share of the axis."""
_SHADING_CAPTIONS = {
    "densities": "Where the classes overlap, even the best answer is sometimes wrong.",
    "posterior": "Colour is the likeliest class. The paler it is, the more often it is wrong.",
    "error": "Red marks where points are both common and in doubt.",
}

CONTENTS = Contents(
    plots={"canvas": "Distribution canvas", "posterior_card": "Posterior", "slice_chart": "Slice"},
    layers={
        "regions": "Shading",
        "boundary": "Bayes boundary",
        "components": "Components",
        "probe": "Probe",
        "slice": "Slice and its dotted line",
        "formula": "Formula",
    },
    headlines={"bayes_error": "Bayes error"},
    published={"answer": "Best answer at the probe", "wrong": "How often it errs there"},
)


def draw(scene: Scene, page: Page) -> None:
    """Draw the map of P with its components, and beside it the table and the slice."""
    settings = scene.bayes
    plot = common.mixture_plane(page, scene, "canvas", MAIN)
    shown = maps.ask_map(plot, settings.mixture(), settings.shading)
    common.headline_bayes_error(page, shown.bayes_error if shown else None, decimals=2)
    if shown is not None:
        maps.add_map(plot, shown)
    maps.add_bayes_boundary(plot, shown.best if shown else None)
    _legend(page, settings)
    at = probe_place(plot, scene, "bayes.probe")
    _draw_slice(plot, settings, at)
    draw_components(plot, settings)
    # Only a pinned probe gets a cross. A cross under the cursor would hide the grips by which a
    # component is stretched.
    if settings.probe:
        draw_query(plot, settings.probe)
    verdict = _draw_table(page, settings, at)
    page.caption(verdict or _summary(page, settings))


def _errors_key(page: Page) -> Key:
    """Return the legend's key for the area that stands for errors."""
    return Key("errors", page.theme.pale(page.theme.colours.alarm, 0.5), "area")


def _legend(page: Page, settings: BayesSettings) -> None:
    """Fill the legend: the errors, the meaning of pale and deep shading, and the classes."""
    theme = page.theme
    page.legend(_errors_key(page))
    if settings.shading == "posterior":
        for text, strength in (("in doubt", 0.12), ("certain", 0.55)):
            page.legend(Key(text, theme.pale(theme.colours.muted, strength), "area"))
    page.legend(*(common.key_of(page, label) for label in common.possible_labels(settings)))


def _summary(page: Page, settings: BayesSettings) -> str:
    """Return the caption that is shown while there is no probe."""
    if len(common.possible_labels(settings)) == 1:
        return "With one class the answer is never wrong. Give a component another class."
    if not page.shows("bayes_error"):  # A lesson hides that number, so do not quote it.
        return "Knowing P, the best answer at each place is the likeliest class there."
    bound = f"No classifier errs less than {page.figures['bayes_error']}."
    hint = page.hint(" Drag a component, and watch that follow.")
    return f"{_SHADING_CAPTIONS[settings.shading]}\n{bound}{hint}"


def _draw_table(page: Page, settings: BayesSettings, at: tuple[float, float] | None) -> str:
    """Draw P(y), and P(y|x) at the probe. Return a caption on it, or "" with no probe."""
    mixture = settings.mixture()
    at_probe = evaluate_at(mixture, at) if at and page.shows("probe") else None
    if at:
        title = f"At ({number(at[0])}, {number(at[1])})"
    else:
        title = page.title_hint("Point at the picture", "The classes")
    card = page.card("posterior_card", SIDE._replace(bottom=_SPLIT), title)
    labels = common.likeliest(settings, at_probe.posterior if at_probe else mixture.priors)
    rows: list[list[Cell]] = [
        [
            common.key_of(page, label),
            percent(mixture.priors[label]),
            percent(at_probe.posterior[label]) if at_probe else "–",
        ]
        for label in labels
    ]
    # `best_answers` wants the shape (classes, places), so the probe becomes one column.
    best = int(best_answers(at_probe.posterior[:, None])[0]) if at_probe else None
    answer = "–" if best is None else DEFAULT_CLASSES[best].name
    wrong = percent(float(at_probe.wrong)) if at_probe else "–"
    page.publish("answer", answer)  # A lesson's words can quote what is published.
    page.publish("wrong", wrong)
    rows.append(["Best answer errs", "", wrong])
    # The row of the best answer is in bold.
    strong = [row for row, label in enumerate(labels) if label == best]
    card.add(
        CardTable(("class", "P(y)", "P(y|x)"), rows, align="lrr", strong=strong, size=_TABLE_TYPE)
    )
    latex = r"\text{Bayes error} = \mathrm{E}\,[\,1 - \max_y P(y \mid x)\,]"
    table_height = (len(rows) + 1) * _TABLE_TYPE * CardTable.LEADING
    if card.frame.height > page.theme.px(table_height + _FORMULA_HEIGHT):
        card.add(Formula((0, card.frame.height), latex, anchor=(0, 1)), layer="formula")
    if at_probe is None:
        return ""
    how_often = "almost never wrong" if wrong == percent(0) else f"wrong {wrong} of the time"
    return (
        f"Here the best answer is {answer}, and it is {how_often}."
        "\nThe Bayes error is the mean of that chance over all x."
    )


def _draw_slice(plane: Plot, settings: BayesSettings, at: tuple[float, float] | None) -> None:
    """Draw the densities along a horizontal line through the probe: the slice."""
    page = plane.page
    mixture = settings.mixture()
    box = plane.frame.box
    if not page.shows("slice"):  # A lesson can hide it.
        return
    colours = page.theme.colours
    xs = plane.frame.grid._replace(columns=_SLICE_SAMPLES).xs
    # The slice runs at the probe's height, or through the centre of P if there is no probe.
    _, level = at or centre_of(mixture)
    along_slice = evaluate_grid(mixture, xs, np.array([level]))
    # Each class's prior times its density along the slice: shape (classes, places).
    joint = along_slice.joint[:, 0]
    # The axis holds the tallest peak of any slice, so that it stays still as the line moves.
    tallest = Evaluation(*mixture.evaluate(mixture.means)).joint.max()
    # The axis has 5% of room above the peak. 1e-9 keeps its top above 0.
    top = round_up(1.05 * max(tallest, joint.max()), least=1e-9)
    chart = page.chart(
        "slice_chart",
        Axis("x₁", box.left, box.right),
        Axis("How common each class is", 0, top),
        SIDE._replace(top=_SPLIT),
        "Along the dotted line",
    )
    plane.add(InfiniteLine("y", level, colours.muted, width=1.5, dash="dot"))
    chart.note(f"The slice runs along x₂ = {number(level)}.")
    chart.keys += [_errors_key(page), *plane.keys]
    chart.add(Band(xs, 0, along_slice.error_density[0], colours.alarm, opacity=0.5))
    for label in common.possible_labels(settings):
        chart.add(Curve(xs, joint[label], colours.classes[label]))
        chart.add(Series(DEFAULT_CLASSES[label].name, xs, joint[label]))  # For CSV export.
        peak = joint[label].argmax()
        if joint[label, peak] > _LOWEST_MARKED_PEAK * top:
            chart.add(
                Dots([(xs[peak], joint[label, peak])], colours.classes[label], label, size=0.8)
            )
    if at:
        chart.add(InfiniteLine("x", at[0], colours.accent, width=1.5, dash="solid"))
