"""A new point among the playground's, which a click moves, and the vote on it in large type."""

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

POINT_SIZE, MOST_K = 1.7, 13
NEW_POINT = (0.0, 0.0)
"""Where it stands until it is first moved."""
MOVE_THE_POINT = click_or_drag(
    "Move the new point", lambda scene, pointer: put(scene, "playground.probe", pointer.at)
)
WEIGHTS = {"uniform": "1", "distance": "1/distance", "squared": "1/distance²"}
"""Spelled out, since in the lesson d is the number of coordinates."""
FIGURES = {
    "answer": "Answer",
    "score": "Votes",
    "deciding_k": "k that decides",
    "equal_answer": "Answer by equal votes",
}


def new_point_key(theme: Theme) -> Key:
    return Key("new point", theme.colours.accent, PLUS)


def equal_answer(task: Task, rule: Rule, at: tuple[float, float]) -> int:
    """The class that would win with no weights."""
    return int(task.knn(rule.but(weights="uniform")).predict(task.measured([at]))[0])


def vote_plane(page: Page, playground: Playground) -> Plot:
    """The playground's plane without axes. Views that share it keep their points still."""
    return page.plane("canvas", playground.camera, None, unit=playground.unit)


def draw(scene: Scene, page: Page) -> None:
    playground, theme = scene.playground, page.theme
    classes, points, at = playground.classes, playground.points, playground.probe or NEW_POINT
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


def _draw_vote(plot: Plot, scene: Scene, probe: Probe) -> None:
    page, classes, working = plot.page, scene.playground.classes, probe.working
    for voter, (x, y) in enumerate(probe.xy.tolist() if len(probe.xy) <= MOST_SPOKES else ()):
        dropped, side = voter >= working.deciding, 1 if x > probe.at[0] else -1
        if dropped or working.weighted:
            words = "drops out" if dropped else f"weight {working.votes[voter]:.2f}"
            colour = page.theme.colours.alarm if dropped else None
            anchor, offset = ((1 - side) / 2, 0.5), (24 * side, 0)
            plot.add(
                Text((x, y), words, colour, 22, True, anchor, offset, backed=True), layer="probe"
            )
    plot.add(share_bar(page.theme, working, classes, "left"), layer="probe")
    asked = scene.playground.plane, scene.playground.rule, probe.at
    equal = page.ask("answer by equal votes", equal_answer, *asked)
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
