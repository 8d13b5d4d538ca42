"""Adding, dragging and deleting single points.

The *scene* holds all the app's settings, and a *path* such as "playground.points" names one of
them. A `Gesture` is one press and drag of the mouse, which can be undone as one step.
"""

from knngui.scene.base import get, put
from knngui.scene.points import Points
from knngui.scene.scene import Scene
from knngui.ui.panels.common.dragging import dragged_place
from knngui.ui.plot.gesture import Gesture, Pointer, Snap
from knngui.ui.plot.marks.dots import dot_size
from knngui.ui.plot.marks.markers import RADIUS


def grab_reach(points: Points) -> float:
    """Return how near a press must be to a point to take it, in pixels at scale 1.

    That is a little more than the radius of a point's marker, so that small points are easy to hit.
    """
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

    # `delete` is true for a right-click.
    if pointer.delete:
        if index is None:
            return None
        return Gesture("Delete a point", showing(points.without(index), None))
    # If `snap` moves the press onto an existing point, take that point. Adding one would hide a
    # second point at the same place.
    if index is None:
        is_there = (points.xy == snap(pointer.at)).all(axis=1)
        if is_there.any():
            index = int(is_there.argmax())  # The index of the first True.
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
        # The user changed the points with the keyboard during the drag, so stop moving.
        if len(current) != count:
            return scene
        return put(scene, path, current.moved(held, snap(carried(pointer))))

    text = "Move a point" if picked else "Add a point"
    # `holds` lets the keyboard carry a point that was picked up, until the next Enter.
    return Gesture(text, showing(points, index), move, holds=picked)
