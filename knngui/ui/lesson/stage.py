"""A step at one of its two stages, the question or the answer, for the window and the PDF alike."""

from typing import NamedTuple

from knngui.scene.scene import Step
from knngui.ui.plot.page import CAPTION, HiddenLayers


class Stage(NamedTuple):
    """`asking` holds until the answer is revealed."""

    step: Step
    asking: bool

    @property
    def words(self) -> str:
        return (self.step.question or "What do you expect?") if self.asking else self.step.text

    @property
    def hidden_layers(self) -> HiddenLayers:
        """There is one caption, so the view's own shows only where the step has no words."""
        omitted = (*self.step.omitted, CAPTION) if self.words else self.step.omitted
        return HiddenLayers(self.step.hidden if self.asking else (), omitted)


def stages(step: Step) -> list[Stage]:
    """The question, if the step asks one, and then the answer."""
    return [Stage(step, True)] * step.asks + [Stage(step, False)]
