"""Draw the view No free lunch: one world's labels, its training points and k-NN's mistakes.

A *world* is one way to label the points of a square. Its *level* runs from smooth labels, through
ever finer checkerboards, to `CHANCE` (coin tosses), and the student sees k-NN's error rise to that
of guessing. It is even higher on the *lattice*: a chessboard whose near *sites* (squares) have
opposite labels. Some sites are *held out* of the training, for the test.
"""

import numpy as np

from knngui.model.loss.losses import estimate
from knngui.model.loss.worlds import CHANCE, GUESSING, SQUARES, Outcome
from knngui.scene.base import Box
from knngui.scene.classes import DEFAULT_CLASSES, MARKER_NAMES
from knngui.scene.loss import NoFreeLunch
from knngui.scene.scene import Scene
from knngui.ui.jobs.pacing import EAGER
from knngui.ui.panels.common.classes import class_dots, class_key
from knngui.ui.panels.common.metric import rule_note
from knngui.ui.panels.common.regions import add_class_areas, draw_regions
from knngui.ui.panels.loss.no_free_lunch.captions import caption
from knngui.ui.panels.loss.no_free_lunch.charts import draw_levels, draw_three_worlds
from knngui.ui.panels.loss.no_free_lunch.controls import level_name
from knngui.ui.panels.loss.no_free_lunch.jobs import Worlds, truth_on, worlds_of
from knngui.ui.panels.loss.shared import percent_with_error
from knngui.ui.panels.view import Contents
from knngui.ui.plot.frame import Grid
from knngui.ui.plot.marks import Dots, Key, Shape
from knngui.ui.plot.marks.dots import dot_size
from knngui.ui.plot.marks.markers import RADIUS
from knngui.ui.plot.page import Area, Page, Plot
from knngui.ui.theme.numbers import percent

CANVAS = "canvas"
CROSS = MARKER_NAMES.index("Cross")
CLASSES = DEFAULT_CLASSES[:2]
SQUARE = Box(0.0, 1.0, 0.0, 1.0)
LEFT, RIGHT = Area(right=0.54), Area(left=0.54)

CONTENTS = Contents(
    plots={"canvas": "World canvas", "error_chart": "Error by world"},
    layers={
        "regions": "Regions",
        "points": "Training points",
        "test_points": "Held-out sites",
        "mistakes": "Test mistakes",
        "training_curve": "Training curve",
        "test_curve": "Test curve",
    },
    headlines={
        "test_error": "Test error",
        "training_error": "Training error",
        "guessing": "Error of guessing",
    },
    published={"k": "k", "labels": "Pattern of the labels"},
)


def draw(scene: Scene, page: Page) -> None:
    """Draw the chosen world on the left, and the errors in the other worlds on the right."""
    settings = scene.loss.lunch
    colours = page.theme.colours
    on_lattice = settings.world == "lattice"
    arguments = settings.n, settings.side, settings.rule.k, settings.seed
    worlds = page.ask("worlds", worlds_of, *arguments, pace=EAGER)
    page.publish("k", str(settings.rule.k))
    page.note(rule_note(settings.rule), "The worlds are simulated.")
    page.publish("labels", "lattice" if on_lattice else level_name(settings.level))
    plot = page.plane(
        CANVAS, Box(-0.02, 1.02, -0.02, 1.02), titles=None, area=LEFT, title=_title(settings)
    )
    test = training = None
    if worlds is not None:
        outcome = worlds.lattice if on_lattice else worlds.levels[settings.level]
        _draw_background(plot, settings, worlds, outcome)
        _draw_points(plot, settings, worlds.side, outcome)
        test = percent_with_error(estimate(outcome.test.losses()))
        # The lattice's test sites are not a random sample of a larger population, so their error
        # gets no ± for chance.
        if on_lattice:
            test = percent(outcome.test.error())
        training = percent(outcome.training.error())
        page.caption(caption(settings, worlds, outcome))
    label = "Test error" if on_lattice else "Test error, simulated"
    page.headline("test_error", label, test, colours.accent)
    page.headline("training_error", "Training error", training, colours.muted)
    page.headline("guessing", "Guessing", percent(GUESSING, 0), colours.muted)
    if on_lattice:
        draw_three_worlds(page, worlds, RIGHT)
    else:
        draw_levels(page, settings.level, worlds, RIGHT)


def _title(settings: NoFreeLunch) -> str:
    """Return the title that says what the square's colours show."""
    if settings.background == "answers":
        return f"Training points on {settings.rule.k}-NN's answers"
    if settings.world == "lattice":
        return "A chessboard, with some sites held out"
    if settings.level == CHANCE:
        return "Each label is a coin toss"
    return f"Training points on the true labels: {level_name(settings.level)}"


def _pixels(plot: Plot) -> int:
    """Return how many of the screen's pixels run along a side of the square.

    The side has length 1. `frame.pixel[0]` is one pixel's width in the plot's units, and
    `frame.ratio` is the number of real pixels in that pixel, such as 2 on a sharp screen.
    """
    return max(1, round(plot.frame.ratio / float(plot.frame.pixel[0])))


def _draw_background(plot: Plot, settings: NoFreeLunch, worlds: Worlds, outcome: Outcome) -> None:
    """Colour the square by k-NN's answers, or by the true labels unless they are random."""
    page = plot.page
    theme = plot.page.theme
    grid = Grid(SQUARE, _pixels(plot), _pixels(plot))
    squares = worlds.side if settings.world == "lattice" else SQUARES[settings.level]
    if settings.background == "answers":
        draw_regions(plot, outcome.world.training, settings.rule, CLASSES, grid=grid)
    # Pure chance counts as infinitely many squares, and has no pattern to draw.
    elif np.isfinite(squares):
        truth = page.ask("truth", truth_on, grid, int(squares))
        if truth:
            truth_grid, labels = truth
            add_class_areas(plot, truth_grid, labels, CLASSES)
    plot.add(
        Shape([(0, 0), (1, 0), (1, 1), (0, 1)], fill=None, outline=theme.colours.edge, width=1)
    )


def _draw_points(plot: Plot, settings: NoFreeLunch, side: int, outcome: Outcome) -> None:
    """Draw the training points and the test's mistakes, and on the lattice the held-out sites."""
    page = plot.page
    theme = plot.page.theme
    training, test = outcome.world
    missed = test.points[outcome.test.wrong()]
    size = 0.9 * dot_size(len(training))
    alarm = theme.colours.alarm
    page.legend(*(class_key(theme, style) for style in CLASSES))
    if settings.world == "lattice":
        # A site's radius is 22% of its square's side, so that a ring of twice that still fits.
        radius = 0.22 * _pixels(plot) / page.ratio / side
        size = round(min(1.2, radius / theme.stroke(RADIUS)), 2)
        plot.add(
            class_dots(theme, CLASSES, test.points, test.targets, size, hollow=True),
            layer="test_points",
        )
        # In print a hollow circle would look like the ring of a mistake.
        marker = CLASSES[1].marker if theme.printed else 0
        page.legend(Key("held out", theme.colours.muted, marker, hollow=True))
        mistakes = Dots(missed, alarm, size=2 * size, hollow=True)
        key = Key("test mistake", alarm, hollow=True)
    else:
        # In print only its shape tells a mistake from a black point, so it is larger.
        mistakes = Dots(missed, alarm, CROSS, size=0.7 if theme.printed else 0.38)
        key = Key("test mistake", alarm, CROSS)
    if settings.mistakes:
        plot.add(mistakes, layer="mistakes")
        page.legend(key)
    plot.add(class_dots(theme, CLASSES, training.points, training.targets, size), layer="points")
