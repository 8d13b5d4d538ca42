"""Two kinds of drag: one that sets a value from the pointer, and one that moves what it holds.

The *scene* holds all the app's settings. A `Move` takes a scene and the mouse pointer, and returns
the changed scene. A `Gesture` is one press and drag, which can be undone as one step.
"""

from collections.abc import Callable

from numpy.typing import ArrayLike

from knngui.scene.scene import Scene
from knngui.ui.plot.gesture import Gesture, Move, Pointer, Press


def click_or_drag(text: str, move: Move) -> Press:
    """Return a handler by which a click or a drag does `move`, as one undo step called `text`.

    A right-click does nothing.
    """

    def press(scene: Scene, pointer: Pointer) -> Gesture | None:
        """Apply `move` at once, and again as the pointer moves. `delete` means a right-click."""
        return None if pointer.delete else Gesture(text, move(scene, pointer), move)

    return press


def dragged_place(press: Pointer, grabbed: ArrayLike) -> Callable[[Pointer], tuple[float, float]]:
    """Return a function that tells where the place `grabbed` at a press has been dragged to.

    The place keeps its offset from the pointer, and stays in the picture so that it is not lost.
    """
    # How far the grabbed place was from the pointer at the press, in pixels.
    dx, dy = (press.frame.to_pixels(grabbed)[0] - (press.x, press.y)).tolist()

    def place(pointer: Pointer) -> tuple[float, float]:
        """Return the dragged place in the plot's own units."""
        rect = pointer.frame.rect
        x = min(max(pointer.x + dx, rect.left()), rect.right())
        y = min(max(pointer.y + dy, rect.top()), rect.bottom())
        return pointer.frame.to_data(x, y)

    return place
