"""A lesson's picture of what k-NN assumes: that near points share labels.

The student sees k-NN in two *worlds*, which are ways of labelling the same places. Where near
points share labels it does well. Where each label is a coin toss, it does no better than guessing.
"""

from knngui.model.loss.losses import estimate
from knngui.model.loss.worlds import CHANCE, scattered
from knngui.scene.base import Box
from knngui.scene.classes import DEFAULT_CLASSES
from knngui.scene.scene import Scene
from knngui.ui.panels.common.classes import class_dots, class_key
from knngui.ui.panels.common.metric import rule_note
from knngui.ui.panels.common.regions import draw_regions
from knngui.ui.panels.common.sampling import resample_button
from knngui.ui.panels.view import Contents, View
from knngui.ui.plot.marks.dots import dot_size
from knngui.ui.plot.page import Area, Page
from knngui.ui.theme.numbers import with_error

WORLDS = {
    "smooth": (0, "Near points share labels", Area(right=0.5)),
    "chance": (CHANCE, "Each label is a coin toss", Area(left=0.5)),
}
"""For each world: its level of randomness, its title and its place on the page."""
CLASSES = DEFAULT_CLASSES[:2]
SQUARE = Box(-0.03, 1.03, -0.03, 1.03)


def draw(scene: Scene, page: Page) -> None:
    """Draw k-NN's regions in both worlds, with its error on test points in each."""
    settings = scene.loss.lunch
    theme = page.theme
    # One result for each level of randomness. This is None until the background job is done.
    levels = page.ask("two worlds", scattered, settings.n, settings.rule.k, settings.seed)
    for name, side in zip(WORLDS, ("left", "right"), strict=True):
        level, title, area = WORLDS[name]
        plot = page.plane(f"{name}_canvas", SQUARE, titles=None, area=area, title=title)
        error = None
        if levels is not None:
            task = levels[level].world.training
            test_error = estimate(levels[level].test.losses())
            draw_regions(plot, task, settings.rule, CLASSES)
            plot.add(class_dots(theme, CLASSES, task.points, task.targets, dot_size(len(task))))
            # The standard error tells how far the measured error may be off by chance.
            error = with_error(test_error.mean, test_error.standard_error)
        page.headline(name, f"Simulated error, {side}", error, theme.colours.accent)
    page.legend(*(class_key(theme, style) for style in CLASSES))
    page.note(rule_note(settings.rule), "The worlds are simulated.")
    page.caption("The same places and the same learner, under two kinds of labels.")


CONTENTS = Contents(
    plots={f"{name}_canvas": title for name, (_, title, _) in WORLDS.items()},
    layers={"regions": "Regions"},
    headlines={"smooth": "Error on smooth labels", "chance": "Error on labels by chance"},
)
VIEW = View(
    "slides.two_worlds", "Two worlds", draw, CONTENTS, (resample_button("loss.lunch.seed"),)
)
