"""Adding, dragging and deleting single points."""

from knngui.scene.base import get, put
from knngui.scene.points import Points
from knngui.scene.scene import Scene
from knngui.ui.panels.common.dragging import dragged_place
from knngui.ui.plot.gesture import Gesture, Pointer, Snap
from knngui.ui.plot.marks.dots import dot_size
from knngui.ui.plot.marks.markers import RADIUS


def grab_reach(points: Points) -> float:
    """Return how near a press must be to a point to take it, in pixels at scale 1."""
    return 3 + 1.2 * RADIUS * dot_size(len(points))


def place_points(
    scene: Scene,
    pointer: Pointer,
    path: str,
    label: int = 0,
    selection: str | None = None,
    snap: Snap = lambda at: at,
) -> Gesture | None:
    """Answer a press on the `Points` at `path`: add one of class `label`, drag or delete one.

    `selection` is the path of a field that gets the index of the point that was touched. `snap`
    moves a place to the nearest one that is allowed.
    """
    points: Points = get(scene, path)
    index = pointer.nearest(points.xy, grab_reach(points))

    def showing(points: Points, selected: int | None) -> Scene:
        """Return the scene with these points, and with this one selected."""
        changed = put(scene, path, points)
        return put(changed, selection, selected) if selection else changed

    if pointer.delete:
        if index is None:
            return None
        return Gesture("Delete a point", showing(points.without(index), None))
    if index is None:  # A press that snaps onto a point takes it, and hides no copy under it.
        is_there = (points.xy == snap(pointer.at)).all(axis=1)
        if is_there.any():
            index = int(is_there.argmax())
    picked = index is not None
    if index is None:
        index = len(points)
        points = points.added(snap(pointer.at), label)
    count = len(points)
    held = index
    carried = dragged_place(pointer, points.xy[index])

    def move(scene: Scene, pointer: Pointer) -> Scene:
        """Carry the point that is held to the pointer's present position."""
        current: Points = get(scene, path)
        if len(current) != count:  # A key has replaced the points in mid-drag.
            return scene
        return put(scene, path, current.moved(held, snap(carried(pointer))))

    text = "Move a point" if picked else "Add a point"
    return Gesture(text, showing(points, index), move, holds=picked)
