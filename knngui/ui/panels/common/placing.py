"""Adding, dragging and deleting single points."""

from knngui.scene.base import get, put
from knngui.scene.points import Points
from knngui.scene.scene import Scene
from knngui.ui.panels.common.dragging import dragged_place
from knngui.ui.plot.gesture import Gesture, Pointer, Snap
from knngui.ui.plot.marks.dots import dot_size
from knngui.ui.plot.marks.markers import RADIUS


def grab_reach(points: Points) -> float:
    """How near a press must be to a point to take it, in pixels at scale 1."""
    return 3 + 1.2 * RADIUS * dot_size(len(points))


def place_points(
    scene: Scene,
    pointer: Pointer,
    path: str,
    label: int = 0,
    selection: str | None = None,
    snap: Snap = lambda at: at,
) -> Gesture | None:
    """A press on the `Points` at `path`: add one of class `label`, pick one up, or delete one.

    `selection` is the path of a field that gets the index of the point that was touched.
    """
    points: Points = get(scene, path)
    index = pointer.nearest(points.xy, grab_reach(points))

    def showing(points: Points, selected: int | None) -> Scene:
        changed = put(scene, path, points)
        return put(changed, selection, selected) if selection else changed

    if pointer.delete:
        if index is None:
            return None
        return Gesture("Delete a point", showing(points.without(index), None))
    if index is None:  # A press that snaps onto a point takes it, and hides no copy under it.
        index = next(iter((points.xy == snap(pointer.at)).all(axis=1).nonzero()[0].tolist()), None)
    picked = index is not None
    if index is None:
        index, points = len(points), points.added(snap(pointer.at), label)
    count, held = len(points), index
    carried = dragged_place(pointer, points.xy[index])

    def move(scene: Scene, pointer: Pointer) -> Scene:
        now: Points = get(scene, path)
        if len(now) != count:  # A key has replaced the points in mid-drag.
            return scene
        return put(scene, path, now.moved(held, snap(carried(pointer))))

    return Gesture(
        "Move a point" if picked else "Add a point", showing(points, index), move, picked
    )
