"""The playground's field Query, and the edits that leave a point out or put it back.

The query is a place or a point. For a place, the *probe* is *pinned* there, and no longer follows
the cursor. A point is *left out*: k-NN is asked about it, and it may not vote.
"""

import re

from knngui.scene.playground import Playground
from knngui.scene.points import holding
from knngui.table.queries import typed_point
from knngui.ui.theme import numbers


def left_out_row(playground: Playground) -> int | None:
    """Return the index of the point that is left out, or None if none is."""
    asked = playground.left_out and playground.probe is None and len(playground.points) > 1
    return playground.selection() if asked else None


def leaving_out(playground: Playground, row: int) -> Playground:
    """Make this point the query. Any pinned probe is remembered, for `put_back`."""
    pinned = put_back(playground).probe
    return playground.but(selected=row, left_out=True, probe=None, last_probe=pinned)


def put_back(playground: Playground) -> Playground:
    """Let every point vote again, and bring back the probe that was pinned before."""
    probe = playground.probe if left_out_row(playground) is None else playground.last_probe
    return playground.but(left_out=False, probe=probe, last_probe=None)


def text(playground: Playground) -> str:
    """Return what the field Query shows: a place such as "3, 2", or "point 5", or nothing."""
    if (row := left_out_row(playground)) is not None:
        return f"point {row + 1}"
    # On a line only the first coordinate is written.
    place = (playground.probe or ())[: len(playground.axes_in_use)]
    return ", ".join(numbers.typed(value, 10) for value in place)


def typed(playground: Playground, text: str) -> Playground:
    """Return the playground with the query that was typed: a place, "point 5" or "#5".

    The view moves to hold the query. The table opens to show the distances, unless the list of
    neighbours or Compare's second picture (the `rival`) needs that room. If the text is empty,
    the query is removed, and the probe follows the cursor again.
    """
    playground = playground.but(probe=None, left_out=False)
    if not text:
        return playground
    if named := re.fullmatch(r"(?:point|#)\s*(\d+)", text, re.IGNORECASE):
        n = len(playground.points)
        row = int(named[1]) - 1
        if n < 2:
            raise ValueError("It takes two points to leave one out.")
        if not 0 <= row < n:
            raise ValueError(f"The points have the numbers 1 to {n:,}.")
        asked = leaving_out(playground, row)
        place = playground.points.xy[row]
    else:
        axes = playground.axes_in_use
        coordinates = typed_point(text, axes).tolist()
        y = coordinates[1] if len(coordinates) > 1 else 0.0  # On a line, only x is typed.
        place = coordinates[0], y
        asked = playground.but(probe=place)
    layers = playground.layers.but(probe=True)  # This makes the probe visible.
    return asked.but(
        camera=holding(playground.camera, playground.points.xy, place),
        layers=layers,
        table=playground.table or not (layers.neighbours or playground.rival),
    )
