"""No view and no built-in step writes the likes of "1 points"."""

import re

import pytest

from knngui.scene.base import put
from knngui.scene.panels import PANELS
from knngui.scene.points import Points
from knngui.scene.scene import Scene
from knngui.ui.lesson.player import built_in_lesson
from knngui.ui.panels.views import timeline_of, views_of
from knngui.ui.plot.marks import Hint, Text
from knngui.ui.plot.marks.paragraphs import filled_in
from knngui.ui.plot.page import HiddenLayers, Page
from knngui.ui.theme import Theme
from tests.ui.lesson.test_claims import WithoutSweeps

pytestmark = pytest.mark.usefixtures("qapp")
NOUNS = (
    "points|pairs|digits|rows|columns|pixels|coordinates|dimensions|neighbours|voters|picks|"
    "tosses|sites|samples|splits|sets|classes|folds|mistakes|squares|axes|subtractions"
)
ONE_AND_PLURAL = re.compile(rf"(?<![\d.,–])1 (?:(?:nearest|real|new|training|test) )?(?:{NOUNS})\b")
COUNTS = (
    "playground.rule.k",
    "bayes.rule.k",
    "bayes.coins.rule.k",
    "loss.regression.rule.k",
    "loss.split.rule.k",
    "loss.lunch.rule.k",
    "curse.rule.k",
    "curse.picks",
    "data.rule.k",
)
VIEWS = [
    view for panel in (*PANELS, "slides") for view in views_of(panel) if view.key != "bayes.data"
]
"""Risk over n is slow, and its counts start at 10."""


def test_no_step_puts_a_plural_after_a_count_that_can_be_1():
    ones = dict.fromkeys(["k", "d", "noise"], "1")
    for step in built_in_lesson():
        if step.scene.view == "data.neighbours":
            step = step.but(text=step.text.replace("{d}", "64"))
        words = filled_in(f"{step.question}\n{step.text}", ones)
        assert not ONE_AND_PLURAL.search(words), words


def words_of(view, scene):
    page = Page(900, 600, 1.0, Theme(), WithoutSweeps(), HiddenLayers(), None, view.contents.plots)
    view.draw(scene, page)
    words = [page.sentence, *(readout.label for readout in page.readouts)]
    for plot in page.plots:
        words.append(plot.title)
        words += [mark.text for mark in plot.marks if isinstance(mark, Text | Hint)]
    return "\n".join(words)


@pytest.mark.parametrize("view", VIEWS, ids=lambda view: view.key)
def test_a_view_counts_one_thing_in_the_singular(view):
    scene = Scene(view.key)
    for path in COUNTS:
        scene = put(scene, path, 1)
    scenes = [put(scene, "curse.d", 4.0)]
    if view.key.startswith("playground"):
        scenes.append(put(scene, "playground.points", Points([(0.0, 0.0)], [0])))
    if timeline := timeline_of(scene):
        scenes.append(put(scene, timeline.path, timeline.values[0]))
    for each in scenes:
        words = words_of(view, each)
        assert not ONE_AND_PLURAL.search(words), words
