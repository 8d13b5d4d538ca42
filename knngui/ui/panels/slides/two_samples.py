"""A lesson's picture of how much k-NN depends on its sample.

Two samples are drawn from one distribution P, which is given by its `components`. Each makes a
*model*: k-NN with that sample as its training points. The student sees the boundaries of both, with
stripes where their answers differ. There are many stripes at k = 1, and fewer at a larger k.
"""

from typing import NamedTuple

from knngui.model.arrays import Bools
from knngui.model.bayes.samples import disagreement
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task
from knngui.scene.bayes import drawn
from knngui.scene.classes import DEFAULT_CLASSES
from knngui.scene.mixtures import Components, mixture_of
from knngui.scene.scene import Scene
from knngui.ui.jobs.pacing import PICTURE, SLOW
from knngui.ui.panels.bayes.common import mixture_plane
from knngui.ui.panels.common.metric import k_control, rule_note
from knngui.ui.panels.common.pictures import Regions, regions_of
from knngui.ui.panels.common.regions import add_regions
from knngui.ui.panels.common.sampling import resample_button
from knngui.ui.panels.view import Contents, View
from knngui.ui.plot.frame import Grid
from knngui.ui.plot.marks import Hatch, Key
from knngui.ui.plot.marks.pixels import ink_width
from knngui.ui.plot.page import Area, Page
from knngui.ui.theme.numbers import percent


class TwoModels(NamedTuple):
    """A pair of pictures, one for each sample's regions, and the places where they differ."""

    regions: list[Regions]
    differs: Bools


def two_tasks(components: Components, n: int, seed: int) -> list[Task]:
    """Return two different random samples from P, of n points each."""
    return [drawn(components, n, seed, resample).task() for resample in (0, 1)]


def two_models(
    components: Components, n: int, seed: int, rule: Rule, grid: Grid, line: float, step: int = 1
) -> TwoModels:
    """Fit the rule to both samples, and compare the answers on a grid.

    `line` is the boundary's width. A `step` above 1 gives a quick draft from fewer pixels.
    """
    tasks = two_tasks(components, n, seed)
    first, second = (regions_of(task, rule, grid, line, step=step) for task in tasks)
    return TwoModels([first, second], first.labels != second.labels)


def share_in_dispute(components: Components, n: int, seed: int, rule: Rule) -> float:
    """Return the chance that the two samples' models give a new point different answers."""
    classifiers = [task.classifier(rule) for task in two_tasks(components, n, seed)]
    return disagreement(mixture_of(components), classifiers)


def draw(scene: Scene, page: Page) -> None:
    """Draw both samples' boundaries at k = 1 on the left, and at the chosen k on the right."""
    settings = scene.bayes
    colours = page.theme.colours
    sampling = settings.components, settings.n, settings.seed
    for id, figure, k, area in (
        ("one_canvas", "varies_1", 1, Area(right=0.5)),
        ("chosen_canvas", "varies", settings.rule.k, Area(left=0.5)),
    ):
        plot = mixture_plane(page, scene, id, area, f"k = {k}", axes=False)
        rule = settings.rule.but(k=k)
        line = ink_width(page.theme, page.ratio)
        plot.note(rule_note(rule))
        request = *sampling, rule, plot.frame.grid, line
        models = page.ask(f"two models on {id}", two_models, *request, pace=PICTURE)
        if models is not None:
            first, second = models.regions
            add_regions(plot, first, DEFAULT_CLASSES)
            add_regions(plot, second, DEFAULT_CLASSES, fill=False)
            plot.add(Hatch(first.grid, models.differs, colours.alarm), layer="regions")
        share = page.ask(f"dispute on {id}", share_in_dispute, *sampling, rule, pace=SLOW)
        text = None if share is None else percent(share, 0)
        page.headline(figure, f"New points in dispute at k = {k}", text, colours.alarm)
    page.publish("k", str(settings.rule.k))
    page.publish("n", f"{settings.n:,}")
    page.legend(Key("the two disagree", colours.alarm, "hatch"))
    page.note("The two samples are simulated.")
    page.caption("The stripes show where the models from two simulated samples disagree.")


CONTENTS = Contents(
    plots={"one_canvas": "Two samples at k = 1", "chosen_canvas": "Two samples at the chosen k"},
    layers={"regions": "Regions and stripes"},
    headlines={"varies_1": "Disagreement at k = 1", "varies": "Disagreement at the chosen k"},
    published={"k": "k", "n": "Number of points"},
)
CONTROLS = (k_control("bayes.rule.k"), resample_button("bayes.seed"))
VIEW = View("slides.two_samples", "Two samples", draw, CONTENTS, CONTROLS)
