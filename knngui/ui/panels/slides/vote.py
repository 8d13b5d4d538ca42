"""A lesson's picture of one vote, in large type.

The student moves a new point (the *probe*) among the playground's points, and sees how its k
nearest neighbours vote. Its *working* is the record of those *voters*. If they tie, the *tie rule*
drops the farthest until one class leads. A lesson can quote the figures that are *published*.
"""

from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task
from knngui.scene.base import put
from knngui.scene.playground import Playground
from knngui.scene.scene import Scene
from knngui.ui.controls import Choice, Option
from knngui.ui.panels.common.classes import class_dots, class_key
from knngui.ui.panels.common.dragging import click_or_drag
from knngui.ui.panels.common.metric import k_control, rule_note
from knngui.ui.panels.common.probe import MOST_SPOKES, PLUS, Probe, draw_probe
from knngui.ui.panels.common.share_bar import share_bar
from knngui.ui.panels.common.votes import score, vote_sentence
from knngui.ui.panels.view import Contents, View
from knngui.ui.plot.marks import Dots, Key, Text
from knngui.ui.plot.page import Page, Plot
from knngui.ui.theme import Theme

POINT_SIZE = 1.7
MOST_K = 13
NEW_POINT = (0.0, 0.0)
"""Where the new point stands until it is first moved."""
MOVE_THE_POINT = click_or_drag(
    "Move the new point", lambda scene, pointer: put(scene, "playground.probe", pointer.at)
)
WEIGHTS = {"uniform": "1", "distance": "1/distance", "squared": "1/distance²"}
"""The weight of a vote, in full words, since in the lesson d is the number of coordinates."""
FIGURES = {
    "answer": "Answer",
    "score": "Votes",
    "deciding_k": "k that decides",
    "equal_answer": "Answer by equal votes",
}


def new_point_key(theme: Theme) -> Key:
    """Return the legend's key for the new point."""
    return Key("new point", theme.colours.accent, PLUS)


def equal_answer(task: Task, rule: Rule, at: tuple[float, float]) -> int:
    """Return the class that equal votes would choose, for a lesson to compare with weights."""
    return int(task.knn(rule.but(weights="uniform")).predict(task.measured([at]))[0])


def vote_plane(page: Page, playground: Playground) -> Plot:
    """Add the playground's plane without axes. Views that share it keep their points still."""
    return page.plane("canvas", playground.camera, titles=None, unit=playground.unit)


def draw(scene: Scene, page: Page) -> None:
    """Draw the points, the new point, its neighbours and their vote."""
    playground = scene.playground
    theme = page.theme
    classes = playground.classes
    points = playground.points
    at = playground.probe or NEW_POINT
    plot = vote_plane(page, playground)
    plot.on_press = MOVE_THE_POINT
    plot.add(class_dots(theme, classes, points.xy, points.labels, POINT_SIZE))
    probe = draw_probe(plot, playground.plane, playground.rule, classes, at, POINT_SIZE)
    plot.add(Dots([probe.at if probe else at], theme.colours.accent, PLUS, size=1.4 * POINT_SIZE))
    page.note(rule_note(playground.rule))
    page.headline("k", "Neighbours k", str(playground.rule.k))
    page.headline("weights", "Weight of a vote", WEIGHTS[playground.rule.weights])
    page.legend(*(class_key(theme, style) for style in classes), new_point_key(theme))
    for name in FIGURES:
        page.publish(name, None)
    if probe is not None:
        _draw_vote(plot, scene, probe)


def _label_voters(plot: Plot, probe: Probe) -> None:
    """Write beside each voter its weight, if it has one, or that the tie rule drops it."""
    working = probe.working
    for voter, (x, y) in enumerate(probe.xy.tolist()):
        # The voters are nearest first, and `deciding` of them are left when the tie is broken.
        dropped = voter >= working.deciding
        if dropped or working.weighted:
            words = "drops out" if dropped else f"weight {working.votes[voter]:.2f}"
            colour = plot.page.theme.colours.alarm if dropped else None
            side = 1 if x > probe.at[0] else -1  # The words stand on the side away from the query.
            anchor = (1 - side) / 2, 0.5
            offset = 24 * side, 0
            text = Text(
                (x, y), words, colour, size=22, bold=True, anchor=anchor, offset=offset, backed=True
            )
            plot.add(text, layer="probe")


def _draw_vote(plot: Plot, scene: Scene, probe: Probe) -> None:
    """Draw the bar of the vote, publish its figures, and put it into words in the caption."""
    page = plot.page
    classes = scene.playground.classes
    working = probe.working
    if len(probe.xy) <= MOST_SPOKES:  # The voters are few enough to have a line to each.
        _label_voters(plot, probe)
    plot.add(share_bar(page.theme, working, classes, "left"), layer="probe")
    asked = scene.playground.plane, scene.playground.rule, probe.at
    equal = page.ask("answer by equal votes", equal_answer, *asked)
    # The answer comes from the background, and may name a class that has just been removed.
    if equal is not None and equal < len(classes):
        page.publish("equal_answer", classes[equal].name)
    page.publish("answer", classes[working.answer].name)
    page.publish("score", score(working))
    page.publish("deciding_k", str(working.rounds[-1].k))
    page.caption(f"{vote_sentence(working, classes)}. {page.hint('Click to move the new point.')}")


CONTENTS = Contents(
    plots={"canvas": "New point and its neighbours"},
    layers={"probe": "Neighbours and their vote"},
    headlines={"k": "k", "weights": "Weights"},
    published=FIGURES,
)
_OPTIONS = [Option(name, text, f"Each vote weighs {text}") for name, text in WEIGHTS.items()]
CONTROLS = (
    k_control("playground.rule.k", MOST_K),
    Choice("weights", "Weights", "playground.rule.weights", _OPTIONS, columns=3),
)
VIEW = View("slides.vote", "One vote", draw, CONTENTS, CONTROLS)
