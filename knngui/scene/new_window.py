"""What a new window begins with, where that differs from a scene's defaults."""

from knngui.scene.data import OWN
from knngui.scene.scene import Scene


def for_a_new_window(scene: Scene) -> Scene:
    """Return the scene with MNIST in place of the 8×8 digits. It must not come from a saved file.

    MNIST reads drawings better, but files and commands that name no table mean the digits.
    The digits stay if some of their columns were chosen, or a test table was matched to them.
    """
    data = scene.data
    if data.source == OWN or data.roles or data.test:
        return scene
    return scene.but(data=data.but(source="mnist"))
