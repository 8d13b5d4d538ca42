"""Split the data: choose k on the validation set, then test it, once or many times."""

from knngui.scene.scene import Scene
from knngui.ui.panels.loss.split import choosing, repeating
from knngui.ui.panels.loss.split.controls import CONTROLS, timeline
from knngui.ui.panels.view import View
from knngui.ui.plot.page import Page


def draw(scene: Scene, page: Page) -> None:
    page.publish("k", str(scene.loss.split.k))
    (choosing if scene.loss.split.stage == "choose" else repeating).draw(scene, page)


VIEW = View("loss.split", "Split the data", draw, CONTROLS, timeline)
