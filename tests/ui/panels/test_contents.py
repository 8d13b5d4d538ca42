"""Every view draws just what it declares, and a scene's unknown names are found without drawing."""

import re
from itertools import islice

import pytest

from knngui.model.bayes.convergence import convergence
from knngui.scene.base import put
from knngui.scene.panels import PANELS
from knngui.scene.scene import Scene, Step
from knngui.table.roles import Roles
from knngui.text.speech import latex_in_words, signs_in_words
from knngui.ui.controls import Choice, Toggle
from knngui.ui.controls.base import binding, walk
from knngui.ui.export.offscreen import Output, offscreen_page
from knngui.ui.lesson.player import built_in_lesson
from knngui.ui.panels.bayes import risk_over_n
from knngui.ui.panels.loss.split import averaging
from knngui.ui.panels.unknown_names import unknown_names
from knngui.ui.panels.views import SLIDES, views_of
from knngui.ui.plot.marks import CardTable, Formula
from knngui.ui.plot.marks.table import cell_text
from knngui.ui.plot.page import CAPTION, HINTS, SIDE_PLOTS
from knngui.ui.theme import Theme
from tests.ui.listener import description, name_heard

VIEWS = {view.key: view for panel in (*PANELS, SLIDES) for view in views_of(panel)}
PROBES = dict.fromkeys(("playground.probe", "bayes.probe", "loss.regression.probe"), (0, 0))
START = {"curse.n": 30, "bayes.n": 30, "playground.layers.neighbours": True, **PROBES}
START |= {"data.source": "iris"}
RARE = {"curse": {"curse.rule.k": 30}, "playground": {"playground.probe": None}}
RARE |= {"data": {"data.source": "digits", "data.cancelled": True}}
RARE |= {"slides": {"slides.beside_regions": True, "playground.layers.voronoi": True}}
"""States that no switch or short choice leads to."""


def changed(scene, values):
    for path, value in values.items():
        scene = put(scene, path, value)
    return scene


def scenes_of(view):
    """The view as it starts, and after one use of each switch and each short choice."""
    start = changed(Scene(view=view.key), START)
    yield start
    yield changed(start, RARE.get(view.key.split(".")[0], {}))
    yield put(start, "curse.d", 20.0)
    if view.key == "curse.surface":
        yield from (put(start, "curse.near_surface", each) for each in ("shell", "ball", "nearest"))
    if view.key.startswith("data."):  # A number to predict, with test rows.
        numbers = start.data.with_roles(Roles((0, 1, 2), 3, regression=True))
        yield start.but(data=numbers.with_share(0.2).uncovering())
    for control in walk(view.controls):
        if isinstance(control, Toggle | Choice):
            read, write = binding(control.target)
            if isinstance(control, Toggle):
                yield write(start, not read(start))
            elif not callable(control.options) and len(control.options) <= 3:
                yield from (write(start, option.value) for option in control.options)


def assert_is_spoken(canvas):
    """A plot gives a screen reader its formulas in words, and the cells of its tables."""
    heard = description(canvas)
    assert name_heard(canvas) == canvas.shown.name
    assert not re.search(r"[\\^]", heard)
    for mark in canvas.shown.marks:
        if isinstance(mark, Formula):
            assert latex_in_words(mark.latex) in heard
        if isinstance(mark, CardTable) and mark.rows and not canvas.shown.description:
            assert all(signs_in_words(cell_text(cell)) in heard for cell in mark.rows[0])


@pytest.mark.usefixtures("short_sweeps")
@pytest.mark.parametrize("key", VIEWS)
def test_a_view_draws_all_that_it_declares_and_nothing_else(qapp, monkeypatch, key):
    monkeypatch.setattr(risk_over_n, "convergence", lambda *given: islice(convergence(*given), 1))
    monkeypatch.setattr(averaging, "SAMPLES", 10)
    contents, layers, figures = VIEWS[key].contents, {CAPTION, HINTS, SIDE_PLOTS}, set()
    with offscreen_page(Output((500, 320), Theme())) as offscreen:
        for scene in scenes_of(VIEWS[key]):
            page = offscreen.settle(scene)
            layers |= {*page.layers, page.plots[0].id}
            figures |= {*page.figures}
            for canvas in offscreen.page_widget.canvases:
                assert_is_spoken(canvas)
    assert layers == set(contents.hideable)
    assert figures == set(contents.figures)


@pytest.mark.parametrize("key", VIEWS)
def test_ids_are_distinct_and_are_not_labels(key):
    contents = VIEWS[key].contents
    hideable = [*contents.plots, *contents.layers, *contents.headlines]
    assert len(set(hideable)) == len(hideable)
    ids = [*hideable, *contents.published, *(each.name for each in walk(VIEWS[key].controls))]
    assert all(re.fullmatch("[a-z0-9_]+", each) for each in ids), ids


def test_the_built_in_lesson_knows_all_its_names():
    assert unknown_names(Scene(lesson=built_in_lesson())) == []


def test_each_misspelt_name_is_reported_with_its_step_and_the_likely_spelling():
    steps = (
        Step(Scene(view="bayes"), hidden=("controls", "slice"), controls=("playback", "preset")),
        Step(Scene(), hidden=("regoins",), omitted=("regoins", "slice"), controls=("metrik",)),
        Step(Scene(), text="{k} of {n}, {a set}, {trainig_error}", question="{zzz}?"),
        Step(Scene(view="bayes.twise"), hidden=("tosses",)),
    )
    assert unknown_names(Scene(view="playgound", lesson=steps)) == [
        "There is no view “playgound”. Did you mean “playground”?",
        "Step 2: there is no layer “regoins”. Did you mean “regions”?",
        "Step 2: there is no layer “slice”.",
        "Step 2: there is no control “metrik”. Did you mean “metric”?",
        "Step 3: there is no figure {zzz}.",
        "Step 3: there is no figure {trainig_error}. Did you mean {training_error}?",
        "Step 4: there is no view “bayes.twise”. Did you mean “bayes.twice”?",
    ]
