"""The view of P itself: its components, its maps, and what it says at the cursor."""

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
_SHOWS = {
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
    if settings.probe:  # A mark under the cursor would hide the grips.
        draw_query(plot, settings.probe)
    verdict = _draw_table(page, settings, at)
    page.caption(verdict or _summary(page, settings))


def _errors_key(page: Page) -> Key:
    return Key("errors", page.theme.pale(page.theme.colours.alarm, 0.5), "area")


def _legend(page: Page, settings: BayesSettings) -> None:
    theme = page.theme
    page.legend(_errors_key(page))
    if settings.shading == "posterior":
        shades = (("in doubt", 0.12), ("certain", 0.55))
        page.legend(*(Key(text, theme.pale(theme.colours.muted, s), "area") for text, s in shades))
    page.legend(*(common.key_of(page, label) for label in common.possible_labels(settings)))


def _summary(page: Page, settings: BayesSettings) -> str:
    if len(common.possible_labels(settings)) == 1:
        return "With one class the answer is never wrong. Give a component another class."
    if not page.shows("bayes_error"):
        return "Knowing P, the best answer at each place is the likeliest class there."
    return (
        f"{_SHOWS[settings.shading]}\nNo classifier errs less than {page.figures['bayes_error']}."
    ) + page.hint(" Drag a component, and watch that follow.")


def _draw_table(page: Page, settings: BayesSettings, at: tuple[float, float] | None) -> str:
    """P(y), and P(y|x) at the probe. Returns what that means in words, if there is a probe."""
    mixture = settings.mixture()
    there = evaluate_at(mixture, at) if at and page.shows("probe") else None
    title = (
        f"At ({number(at[0])}, {number(at[1])})"
        if at
        else page.title_hint("Point at the picture", "The classes")
    )
    card = page.card("posterior_card", SIDE._replace(bottom=_SPLIT), title)
    labels = common.likeliest(settings, there.posterior if there else mixture.priors)
    rows: list[list[Cell]] = [
        [
            common.key_of(page, label),
            percent(mixture.priors[label]),
            percent(there.posterior[label]) if there else "–",
        ]
        for label in labels
    ]
    best = int(best_answers(there.posterior[:, None])[0]) if there else None
    answer = "–" if best is None else DEFAULT_CLASSES[best].name
    wrong = percent(float(there.wrong)) if there else "–"
    page.publish("answer", answer)
    page.publish("wrong", wrong)
    rows.append(["Best answer errs", "", wrong])
    strong = [row for row, label in enumerate(labels) if label == best]
    card.add(CardTable(("class", "P(y)", "P(y|x)"), rows, "lrr", strong, size=16))
    latex = r"\text{Bayes error} = \mathrm{E}\,[\,1 - \max_y P(y \mid x)\,]"
    if card.frame.height > page.theme.px((len(rows) + 1) * 16 * CardTable.LEADING + 40):
        card.add(Formula((0, card.frame.height), latex, anchor=(0, 1)), layer="formula")
    if there is None:
        return ""
    how_often = "almost never wrong" if wrong == percent(0) else f"wrong {wrong} of the time"
    return (
        f"Here the best answer is {answer}, and it is {how_often}."
        "\nThe Bayes error is the mean of that chance over all x."
    )


def _draw_slice(plane: Plot, settings: BayesSettings, at: tuple[float, float] | None) -> None:
    """The densities along a level line through the probe, as the layer "slice"."""
    page, mixture, box = plane.page, settings.mixture(), plane.frame.box
    if not page.shows("slice"):
        return
    colours, xs = page.theme.colours, plane.frame.grid._replace(columns=420).xs
    level = (at or centre_of(mixture))[1]
    found = evaluate_grid(mixture, xs, np.array([level]))
    joint = found.joint[:, 0]
    # The axis holds the tallest peak of any slice, so that it stays still as the line moves.
    tallest = Evaluation(*mixture.evaluate(mixture.means)).joint.max()
    top = round_up(1.05 * max(tallest, joint.max()), 1e-9)
    chart = page.chart(
        "slice_chart",
        Axis("x₁", box.left, box.right),
        Axis("How common each class is", 0, top),
        SIDE._replace(top=_SPLIT),
        "Along the dotted line",
    )
    plane.add(InfiniteLine("y", level, colours.muted, 1.5, "dot"))
    chart.note(f"The slice runs along x₂ = {number(level)}.")
    chart.keys += [_errors_key(page), *plane.keys]
    chart.add(Band(xs, 0, found.error_density[0], colours.alarm, 0.5))
    for label in common.possible_labels(settings):
        chart.add(Curve(xs, joint[label], colours.classes[label]))
        chart.add(Series(DEFAULT_CLASSES[label].name, xs, joint[label]))
        peak = joint[label].argmax()
        if joint[label, peak] > 0.03 * top:
            chart.add(
                Dots([(xs[peak], joint[label, peak])], colours.classes[label], label, size=0.8)
            )
    if at:
        chart.add(InfiniteLine("x", at[0], colours.accent, 1.5, "solid"))
