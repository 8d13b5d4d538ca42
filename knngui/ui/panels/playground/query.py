"""The playground's query as text: a place, or a point that is left out."""

import re

from knngui.scene.playground import Playground
from knngui.scene.points import holding
from knngui.table.queries import typed_point
from knngui.ui.theme import numbers


def left_out_row(playground: Playground) -> int | None:
    """The index of the point that has been left out, if one has."""
    asked = playground.left_out and playground.probe is None and len(playground.points) > 1
    return playground.selection() if asked else None


def leaving_out(playground: Playground, row: int) -> Playground:
    """With this point as the query, in place of any that is pinned."""
    pinned = put_back(playground).probe
    return playground.but(selected=row, left_out=True, probe=None, last_probe=pinned)


def put_back(playground: Playground) -> Playground:
    """With every point voting, and the query that was pinned before one was left out."""
    probe = playground.probe if left_out_row(playground) is None else playground.last_probe
    return playground.but(left_out=False, probe=probe, last_probe=None)


def text(playground: Playground) -> str:
    if (row := left_out_row(playground)) is not None:
        return f"point {row + 1}"
    place = (playground.probe or ())[: len(playground.axes_in_use)]
    return ", ".join(numbers.typed(value, 10) for value in place)


def typed(playground: Playground, text: str) -> Playground:
    """With the query in view, and its distances in the table unless that has no room."""
    playground = playground.but(probe=None, left_out=False)
    if not text:
        return playground
    if named := re.fullmatch(r"(?:point|#)\s*(\d+)", text, re.IGNORECASE):
        n, row = len(playground.points), int(named[1]) - 1
        if n < 2:
            raise ValueError("It takes two points to leave one out.")
        if not 0 <= row < n:
            raise ValueError(f"The points have the numbers 1 to {n:,}.")
        asked, place = leaving_out(playground, row), playground.points.xy[row]
    else:
        axes = playground.axes_in_use
        place = (*typed_point(text, axes).tolist(), 0.0)[:2]
        asked = playground.but(probe=place)
    layers = playground.layers.but(probe=True)
    return asked.but(
        camera=holding(playground.camera, playground.points.xy, place),
        layers=layers,
        table=playground.table or not (layers.neighbours or playground.rival),
    )
