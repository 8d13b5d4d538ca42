"""The stages that a lesson step goes through, both in the window and in the PDF.

A *scene* is one frozen value with all data and settings, and a *step* is a scene with words. A
*press* is Page Down or a click on Next. A step has up to three stages: its question, a wait before
its animation plays or its test set is uncovered, and its end.

A step with `play` has an animation, whose *timeline* lists the values of one field of the scene.
A `plain` step comes from an old file (format 1 or 2). Its words have no markup (signs such as **
for bold), and its animation starts without a press.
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
"""The field for the k that was chosen on the validation set. While it is None, the view of
training, validation and test sets keeps the test set covered."""


class Stage(NamedTuple):
    """A step as it looks between two presses."""

    step: Step
    asking: bool
    """Whether the question is open."""
    waiting: bool = False
    """Whether the caption is shown, and the next press plays the animation or uncovers the test."""
    printed: bool = False
    """Whether the stage is a page of the PDF, which leaves invitations out."""

    @property
    def words(self) -> str:
        """The words under the picture: the question while it is open, and then the caption."""
        question = self.step.question or "What do you expect?"
        words = question if self.asking else self.step.text
        if self.step.plain:
            return words
        # Nobody can click on paper, so an invitation is removed there. On screen, its words stay.
        replacement = "" if self.printed else r"\1\2"
        return _INVITATION.sub(replacement, words).strip()

    @property
    def hidden_layers(self) -> HiddenLayers:
        """The parts of the picture that are covered until the answer, and those never shown.

        There is room for only one caption. If the step has words, they replace the usual one.
        """
        omitted = (*self.step.omitted, CAPTION) if self.words else self.step.omitted
        return HiddenLayers(self.step.hidden if self.asking else (), omitted)


def stages(step: Step) -> list[Stage]:
    """Return a step's stages in order: its question and its wait, if it has them, and its end."""
    before_end = []
    if step.asks:
        before_end.append(Stage(step, asking=True))
    # After a question, the press that reveals the answer uncovers the test set too, with no wait.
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

    That is so if the step shows how k is chosen on a validation set, offers the control "uncover",
    plays nothing and is not `plain`.
    """
    is_split = view_for(step.scene.view).key == "loss.split"
    is_choosing = is_split and step.scene.loss.split.stage == "choose"
    if step.plain or step.play:
        return False
    return is_choosing and "uncover" in step.controls


def staged(stage: Stage, scene: Scene) -> Scene:
    """Return `scene` as it should look at a stage.

    The test set is uncovered only at the end. An animation stands at its first value during the
    wait, and at its last value at the end. With `from_start`, it runs from the timeline's start to
    the step's own value. Otherwise it runs from the step's own value to the timeline's end.
    """
    step = stage.step
    is_end = not (stage.asking or stage.waiting)
    if uncovers_at_a_press(step):
        scene = put(scene, _CHOSEN_K, scene.loss.split.rule.k if is_end else None)
    timeline = timeline_of(step.scene)
    if timeline is None or not step.play:
        return scene
    if step.plain and not stage.printed:
        return scene  # On screen, the animation of a plain step runs by itself.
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
