"""The plane in which the sets lie, and how each set is told from the others."""

from functools import partial

from knngui.model.arrays import Bools, Floats
from knngui.model.loss.splits import SetName
from knngui.scene.base import get
from knngui.scene.classes import DEFAULT_CLASSES
from knngui.scene.mixtures import extent
from knngui.scene.points import bounds
from knngui.scene.scene import Scene
from knngui.ui.panels.common.classes import Classes
from knngui.ui.plot.marks import Dots
from knngui.ui.plot.page import Area, Page, Plot
from knngui.ui.theme import Theme

JOBS: dict[SetName, str] = {"training": "votes", "validation": "chooses k", "test": "judges"}


def colour_of(theme: Theme, name: SetName) -> str:
    """That of a set's loss."""
    colours = theme.colours
    return {"training": colours.muted, "validation": colours.ink, "test": colours.accent}[name]


def classes_of(scene: Scene) -> Classes:
    if scene.loss.split.source == "playground":
        return scene.playground.classes
    return DEFAULT_CLASSES[: scene.bayes.mixture().classes]


def plane(page: Page, scene: Scene, area: Area, title: str, id: str = "canvas") -> Plot:
    """It shares its view with the panel that the data come from."""
    playground = scene.playground
    camera, home = "bayes.camera", partial(extent, scene.bayes.components)
    unit: tuple[float, float] | None = (1.0, 1.0)
    if scene.loss.split.source == "playground":
        camera = "playground.camera"
        home = partial(bounds, playground.points.xy)
        unit = playground.unit
    plot = page.plane(id, get(scene, camera), None, area, title, unit)
    plot.camera, plot.home = camera, home
    return plot


def ring_mistakes(plot: Plot, points: Floats, wrong: Bools, size: float) -> None:
    """Ring the points (n, 2) whose 0-1 loss is 1, as the layer "mistakes"."""
    rings = Dots(points[wrong], plot.page.theme.colours.alarm, size=2 * size, hollow=True)
    plot.add(rings, layer="mistakes")
