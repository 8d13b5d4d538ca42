"""The one value that holds everything the app shows, and the steps of a lesson.

A panel is one tab of the window, such as the playground, where the user places points by hand. A
"view" is one picture of a panel. A "layer" is a named part of that picture, and a "figure" is a
named value that it shows, such as an error. `Settings` in base.py explains `fleeting`.
"""

from typing import Annotated

from msgspec import Meta, field

from knngui.scene.base import Name, Settings
from knngui.scene.bayes import BayesSettings
from knngui.scene.curse import CurseSettings
from knngui.scene.data import DataSettings
from knngui.scene.loss import LossSettings
from knngui.scene.playground import Playground, scaled
from knngui.scene.slides import Slides

MAX_STEPS = 200
MAX_CAPTION = 600

Caption = Annotated[str, Meta(max_length=MAX_CAPTION)]
Names = Annotated[tuple[Name, ...], Meta(max_length=100)]


class Slip(Settings, frozen=True):
    """A usual mistake: the wrong `answer` that it gives, and a `sentence` that explains it."""

    answer: Name
    sentence: Caption


class Step(Settings, frozen=True):
    """One step of a lesson: a live scene, and the words that go with it.

    In `text` and `question`, `{name}` stands for the view's figure of that name. Both may
    hold the markup that `knngui.scene.markup` describes.
    """

    scene: "Scene"
    title: Name = ""
    text: Caption = ""
    formula: Name = ""
    """LaTeX mathematics, typeset beside the text."""
    question: Caption = ""
    """A question that replaces the text, and covers the `hidden` layers, until it is answered."""
    hidden: Names = ()
    """The layers and figures that are covered until the question is answered."""
    omitted: Names = ()
    """The layers, figures and side plots that the step never shows."""
    controls: Names = ()
    """The names of the controls that stay on screen."""
    play: bool = False
    """Whether the step plays the view's animation, once nothing is covered.

    The animation waits for a press, but in a `plain` step it starts by itself."""
    from_start: bool = False
    """Whether the animation runs from its start up to `scene`, and not from `scene` to its end."""
    chapter: Name = ""
    """The title of the chapter that begins at this step, if one does."""
    changed: "Scene | None" = None
    """The user's edits to `scene`, not yet kept. Only the copy saved against crashes has them."""
    plain: bool = False
    """Whether `text` and `question` are never read as markup, as in files of formats 1 and 2."""
    extra: bool = False
    """Whether the step is optional, so that a lecture may skip it."""
    answer_figure: Name = ""
    """The figure that answers the question. With one, a student's answer is marked right or not."""
    kind: Name = ""
    """The kind of exercise, if the step was made from a seed."""
    hint: Caption = ""
    """What a student is told after a wrong answer, in plain words."""
    slips: Annotated[tuple[Slip, ...], Meta(max_length=20)] = ()

    def __post_init__(self) -> None:
        if self.scene.lesson or (self.changed and self.changed.lesson):
            raise ValueError("a lesson step cannot hold a lesson of its own")

    @property
    def asks(self) -> bool:
        """Whether the step begins with a question."""
        return bool(self.question or self.hidden)

    @property
    def is_marked(self) -> bool:
        """Whether the step asks a question, and names the figure that answers it."""
        return self.asks and bool(self.answer_figure)


class Scene(Settings, frozen=True):
    """Every panel's settings, the view on screen, and the user's own lesson."""

    fleeting = ("view", "keeps_unused")

    view: Name = "playground"
    """A view's key, such as "bayes.distribution". A panel's name means its first view."""
    playground: Playground = field(default_factory=Playground)
    bayes: BayesSettings = field(default_factory=BayesSettings)
    curse: CurseSettings = field(default_factory=CurseSettings)
    loss: LossSettings = field(default_factory=LossSettings)
    data: DataSettings = field(default_factory=DataSettings)
    slides: Slides = Slides()
    lesson: Annotated[tuple[Step, ...], Meta(max_length=MAX_STEPS)] = ()
    keeps_unused: bool = False
    """Whether the user chose that this file holds the data that no view and no step uses."""

    @property
    def shows_data(self) -> bool:
        """Whether the view is one of the Real data panel's."""
        return self.view.partition(".")[0] == "data"

    @property
    def shows_pairs(self) -> bool:
        """Whether the view is regression on pairs (x, y)."""
        return self.view == "loss.regression"

    @property
    def uses_playground(self) -> bool:
        """Whether the view shows the playground's points, or works on them."""
        if self.view in ("loss", "loss.split"):  # The split is the first view of its panel.
            return self.loss.split.source == "playground"
        if self.view == "slides.page":  # A page of a PDF.
            return False
        if self.view == "curse.failure":
            return self.curse.source == "playground"
        if self.view == "slides.text":  # A text, which may have the playground's picture beside it.
            return self.slides.beside_regions
        return self.view.partition(".")[0] in ("playground", "slides")

    @property
    def picked_from(self) -> int:
        """If the axes in use were picked as a table's two best columns, out of how many. Else 0."""
        return self.playground.picked_from if self.uses_playground else 0


def finished(scene: Scene) -> Scene:
    """Return the scene as it should be when an edit ends.

    If the playground scales its axes, the scale is computed again from the present points. If that
    changes nothing, the very same scene is returned.
    """
    playground = scaled(scene.playground, scene.playground.scaling)
    return scene if playground == scene.playground else scene.but(playground=playground)
