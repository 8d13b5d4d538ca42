"""Short ways to write a step's scene."""

from functools import reduce
from typing import Any

from knngui.scene.base import put
from knngui.scene.playground import Playground, with_example
from knngui.scene.scene import Scene


def showing(view: str, path: str = "", **fields: Any) -> Scene:
    """A view, with some fields of the settings at a dotted `path` changed."""
    return reduce(
        lambda scene, name: put(scene, f"{path}.{name}", fields[name]), fields, Scene(view)
    )


def example(name: str, view: str = "playground", **fields: Any) -> Scene:
    """One of the playground's examples, with some of its settings changed."""
    return Scene(view, with_example(Playground(), name).but(**fields))


def written(*lines: str) -> Scene:
    """The scene of a text step. Each line is a paragraph, an item of a list or a formula."""
    return showing("slides.text", "slides", text="\n".join(lines))
