"""What a new window begins with, where that differs from a scene's defaults.

A scene is the one value that holds all that the app shows.
"""

from knngui.scene.data import OWN
from knngui.scene.scene import Scene


def for_a_new_window(scene: Scene) -> Scene:
    """Return the scene with the table MNIST in place of the default table of 8×8 digits.

    Both hold handwritten digits, and k-NN reads the user's drawings better with MNIST. The default
    itself stays, because files and commands that name no table mean the 8×8 digits. So do not call
    this on a scene from a saved file.

    Nothing changes if the user has a table of their own, has chosen columns (`roles`), or has a
    test table, which must match the columns.
    """
    data = scene.data
    if data.source == OWN or data.roles or data.test:
        return scene
    return scene.but(data=data.but(source="mnist"))
