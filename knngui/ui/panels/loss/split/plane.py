"""The plane of the view Split the data, and how it tells the three sets apart.

The sets are the training, validation and test points. They come from the playground, or from the
distribution of the panel Bayes error.
"""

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
"""What each set is for, as the titles say it."""


def colour_of(theme: Theme, name: SetName) -> str:
    """Return the colour in which a set's loss is shown."""
    colours = theme.colours
    return {"training": colours.muted, "validation": colours.ink, "test": colours.accent}[name]


def classes_of(scene: Scene) -> Classes:
    """Return the names, colours and markers of the classes of the points that are split."""
    if scene.loss.split.source == "playground":
        return scene.playground.classes
    return DEFAULT_CLASSES[: scene.bayes.mixture().classes]


def plane(page: Page, scene: Scene, area: Area, title: str, id: str = "canvas") -> Plot:
    """Add an empty plane to the page. It zooms and pans with the panel that the data come from.

    `camera` is the path of the setting that holds the part of the plane in view. `home` is a
    function that gives the part to show when the zoom is reset. `unit` holds a step in x and a step
    in y that are drawn equally long, or is None to stretch the picture to fill the plot.
    """
    playground = scene.playground
    camera = "bayes.camera"
    home = partial(extent, scene.bayes.components)
    unit: tuple[float, float] | None = (1.0, 1.0)
    if scene.loss.split.source == "playground":
        camera = "playground.camera"
        home = partial(bounds, playground.points.xy)
        unit = playground.unit
    plot = page.plane(id, get(scene, camera), titles=None, area=area, title=title, unit=unit)
    plot.camera = camera
    plot.home = home
    return plot


def ring_mistakes(plot: Plot, points: Floats, wrong: Bools, size: float) -> None:
    """Draw a ring around each of the `points` (n, 2) for which `wrong` (n,) is true.

    `size` is that of the points' own markers. A lesson can hide the rings by the name "mistakes".
    """
    rings = Dots(points[wrong], plot.page.theme.colours.alarm, size=2 * size, hollow=True)
    plot.add(rings, layer="mistakes")
