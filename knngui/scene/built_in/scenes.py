"""Short ways to write a step's scene.

A step is one screen of the lesson, and its scene is all that the app shows there. A view is one
picture, such as "bayes.knn".
"""

from typing import Any

from knngui.scene.base import put
from knngui.scene.playground import Playground, with_example
from knngui.scene.scene import Scene


def showing(view: str, path: str = "", **fields: Any) -> Scene:
    """Return a scene that shows a view, with some fields changed in the settings at `path`.

    For example, `showing("bayes.knn", "bayes", n=50)` sets `scene.bayes.n` to 50.
    """
    scene = Scene(view)
    for name, value in fields.items():
        scene = put(scene, f"{path}.{name}", value)
    return scene


def example(name: str, view: str = "playground", **fields: Any) -> Scene:
    """Return a scene with one of the playground's examples, and some of its settings changed."""
    return Scene(view, with_example(Playground(), name).but(**fields))


def written(*lines: str) -> Scene:
    """Return the scene of a text step. Each line is a paragraph, a list item or a formula."""
    return showing("slides.text", "slides", text="\n".join(lines))
