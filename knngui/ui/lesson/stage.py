"""The stages that presses take a step through, for the window and the PDF alike.

A press is Page Down or a click on Next. A step has up to three stages: its question, a wait before
its animation plays or its test set is uncovered, and its end. A `plain` step comes from a file of
format 1 or 2: its words have no markup, and its animation starts by itself.
"""

import re
from typing import NamedTuple

from knngui.scene.base import get, put
from knngui.scene.scene import Scene, Step
from knngui.ui.panels.views import timeline_of, view_for
from knngui.ui.plot.page import CAPTION, HiddenLayers

_INVITATION = re.compile(r"( *)(?<!\\)\[((?:[^\[\]\n]|\[[^\[\]\n]*\])*)\]\(hint\)")
"""Matches words that invite a click, written `[words](hint)`, with the spaces before them.

Group 1 is the spaces, and group 2 is the words, which may hold one more level of brackets.
"""
_CHOSEN_K = "loss.split.chosen"
"""The path of the k that was chosen in the data split. None keeps the test set covered."""


class Stage(NamedTuple):
    """A step as it looks between two presses."""

    step: Step
    asking: bool
    """Whether the question is open."""
    waiting: bool = False
    """Whether the text is on show, and the next press plays the animation or uncovers the test."""
    printed: bool = False
    """Whether the stage is a page of the PDF, which leaves invitations out."""

    @property
    def words(self) -> str:
        """The words under the picture: the question while it is open, and then the caption."""
        question = self.step.question or "What do you expect?"
        words = question if self.asking else self.step.text
        if self.step.plain:
            return words
        # Paper cannot be clicked, so it drops an invitation. The screen drops only its markup.
        replacement = "" if self.printed else r"\1\2"
        return _INVITATION.sub(replacement, words).strip()

    @property
    def hidden_layers(self) -> HiddenLayers:
        """The parts of the page that this stage covers, and those that it leaves out.

        There is only one caption, so the view's own is left out if the step has words.
        """
        omitted = (*self.step.omitted, CAPTION) if self.words else self.step.omitted
        return HiddenLayers(self.step.hidden if self.asking else (), omitted)


def stages(step: Step) -> list[Stage]:
    """Return a step's stages in order: its question and its wait, if it has them, and its end."""
    before_end = []
    if step.asks:
        before_end.append(Stage(step, asking=True))
    if plays_at_a_press(step) or (uncovers_at_a_press(step) and not step.asks):
        before_end.append(Stage(step, asking=False, waiting=True))
    return [*before_end, Stage(step, asking=False)]


def printed_stages(step: Step) -> list[Stage]:
    """Return the stages that have a page in the PDF: the question, if there is one, and the end."""
    return [stage._replace(printed=True) for stage in stages(step) if not stage.waiting]


def plays_at_a_press(step: Step) -> bool:
    """Tell whether the step has an animation that waits for a press before it plays."""
    return step.play and not step.plain and timeline_of(step.scene) is not None


def uncovers_at_a_press(step: Step) -> bool:
    """Tell whether a press uncovers the step's test set.

    That is so if the step shows the data split, keeps the control "uncover", and plays nothing.
    """
    is_split = view_for(step.scene.view).key == "loss.split"
    is_choosing = is_split and step.scene.loss.split.stage == "choose"
    return is_choosing and "uncover" in step.controls and not (step.plain or step.play)


def staged(stage: Stage, scene: Scene) -> Scene:
    """Return `scene` as a stage leaves it: with the test covered or not, and the animation in
    place.
    """
    step = stage.step
    is_end = not (stage.asking or stage.waiting)
    if uncovers_at_a_press(step):
        scene = put(scene, _CHOSEN_K, scene.loss.split.rule.k if is_end else None)
    timeline = timeline_of(step.scene)
    if timeline is None or not step.play or (step.plain and not stage.printed):
        return scene
    value = get(step.scene, timeline.path)
    if stage.waiting and step.from_start:
        value = timeline.values[0]
    elif is_end and not step.from_start:
        value = timeline.values[-1]
    return put(scene, timeline.path, value)


def at_end(step: Step, scene: Scene) -> Scene:
    """Return `scene` as the step's last press leaves it."""
    return staged(Stage(step, asking=False), scene)


def as_written(step: Step, scene: Scene) -> Scene:
    """Return `scene` without what the stages did to it, so that only the user's changes remain.

    The stages may have uncovered the test set, or rewound the animation.
    """
    if uncovers_at_a_press(step):
        scene = put(scene, _CHOSEN_K, step.scene.loss.split.chosen)
    timeline = timeline_of(step.scene)
    rewinds = plays_at_a_press(step) and step.from_start
    if timeline and rewinds and get(scene, timeline.path) == timeline.values[0]:
        scene = put(scene, timeline.path, get(step.scene, timeline.path))
    return scene
