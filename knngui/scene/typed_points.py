"""What typing and deleting in a table of points do to the scene.

A point is known by its index, and the index after the last point stands for a new point. A *field*
is a column that can be typed in: first the coordinates, of which there are `axes`, and then perhaps
a class. A `path`, such as "playground", leads to settings that have `points`, `selected` and
`camera`, which is the box of the plane that is in view.
"""

from collections.abc import Sequence
from typing import NamedTuple

from knngui.model.arrays import Ints
from knngui.scene.base import get, put
from knngui.scene.points import bounds, holding
from knngui.scene.scene import Scene
from knngui.table.errors import quoted
from knngui.table.typed_numbers import typed_number
from knngui.table.typed_rows import cells_of, is_number


class TypedFields(NamedTuple):
    """Texts for the fields of one point: one for `first_field`, and one for each field after it."""

    point: int
    first_field: int
    texts: Sequence[str]


def split_into_fields(text: str, point: int, field: int, axes: int, n: int) -> TypedFields:
    """Decide which point and which fields are meant by the `text` that was typed in one cell.

    The cell is that of `point` and `field`, in a table of `n` points with `axes` coordinates.
    A row's first cell can take the whole row, such as (1, 2) A. Coordinates that are typed in
    place of the last point's class begin the next point.
    """
    values = cells_of(text, axes)  # "(1, 2) dark red" gives ["1", "2", "dark red"].
    is_a_coordinate = field < axes
    if is_a_coordinate and len(values) == 1:
        return TypedFields(point, field, values)

    as_one_value = TypedFields(point, field, [text.strip()])
    if len(values) < 2:
        return as_one_value
    if is_a_coordinate and point < n and is_number(text):  # Such as 1,5 with a decimal comma.
        return as_one_value
    if point == n or field == 0:  # A new row, or a first cell, takes the values as a whole row.
        return TypedFields(point, 0, values)

    # The class is the field after the coordinates. This is the last point's class cell.
    in_the_last_class = point == n - 1 and field == axes
    if in_the_last_class and all(is_number(value) for value in values[:axes]):
        return TypedFields(n, 0, values)
    return as_one_value


def with_typed_coordinates(scene: Scene, path: str, typed: TypedFields, axes: int) -> Scene:
    """Return the scene with a point moved or added as it was typed, selected and in view.

    Only the first `axes` fields are read. Raises `ValueError` if one of them is not a number.
    """
    settings = get(scene, path)
    old_points = settings.points
    points = old_points
    if typed.point == len(old_points):
        label = getattr(settings, "label", 0)  # In regression, points have no class.
        points = old_points.added((0, 0), label)

    place = points.xy[typed.point].tolist()
    for axis, text in zip(range(typed.first_field, axes), typed.texts, strict=False):
        if not is_number(text):
            raise ValueError(f"{quoted(text)} is not a number.")
        place[axis] = typed_number(text)
    points = points.moved(typed.point, tuple(place))

    # If the view is just the box round the points, the user has not moved it, so it is fitted
    # again. Otherwise it changes only if the typed point would be out of sight.
    view_fits = len(old_points) == 0 or settings.camera == bounds(old_points.xy)
    camera = bounds(points.xy) if view_fits else holding(settings.camera, points.xy, place)
    return put(scene, path, settings.but(points=points, camera=camera, selected=typed.point))


def without_points(scene: Scene, path: str, indices: Ints) -> Scene:
    """Return the scene without the points at these `indices`, and with no point selected."""
    settings = get(scene, path)
    remaining = settings.points.without(indices)
    return put(scene, path, settings.but(points=remaining, selected=None))
