"""Decides where a table goes and which columns it takes, for the window and for every command."""

from typing import NamedTuple

from knngui.table.errors import FileError, NotForPlayground
from knngui.files.places import Place, Request
from knngui.files.tables.choice import Choice, choose
from knngui.files.tables.layout.cells import Cells
from knngui.files.tables.pairs import read_pairs
from knngui.files.tables.plane import choose_plane, is_obvious, read_plane
from knngui.files.tables.reading import Reading, read_dataset


class Route(NamedTuple):
    """Where a table goes, with which columns, and what those columns give there."""

    table: Cells
    place: Place
    choice: Choice
    outcome: Reading | FileError
    should_ask: bool = False
    """Whether the columns are in doubt, or the user could mend the error by choosing others."""

    @property
    def reading(self) -> Reading | None:
        return self.outcome if isinstance(self.outcome, Reading) else None

    def reading_or_raise(self) -> Reading:
        """The reading. If the table could not be read, this raises the error that says why."""
        if isinstance(self.outcome, FileError):
            raise self.outcome
        return self.outcome


def route_table(table: Cells, request: Request) -> Route:
    """The route to the first of the request's places that can take the table."""
    if Place.PAIRS in request.places and not request.names_columns:
        try:
            if pairs := read_pairs(table):
                return Route(table, Place.PAIRS, pairs.choice, pairs)
        except FileError as error:
            return Route(table, Place.PAIRS, _first_columns(table), error)
    if Place.PLAYGROUND in request.places:
        route = _route_to(Place.PLAYGROUND, table, request)
        does_not_fit = isinstance(route.outcome, NotForPlayground)
        if not (does_not_fit and Place.REAL_DATA in request.places):
            return route
    return _route_to(Place.REAL_DATA, table, request)


def columns_for_label(
    place: Place, table: Cells, label: int, otherwise: tuple[int, ...] = ()
) -> Choice:
    """A label with the features that are suggested for it, or `otherwise` if there are none."""
    try:
        return _choose(place, table, Request(label=str(label + 1)))
    except FileError:
        return Choice(otherwise, label)  # Reading these columns will say what is wrong.


def _route_to(place: Place, table: Cells, request: Request) -> Route:
    """The route to the playground or to Real data, whether or not the table can be read there."""
    read = read_plane if place is Place.PLAYGROUND else read_dataset
    choice = _first_columns(table)
    try:
        choice = request.choice or _choose(place, table, request)
        reading = read(table, choice)
    except FileError as error:
        return Route(table, place, choice, error, should_ask=len(table.header) > 1)
    in_doubt = not request.names_columns and not is_obvious(reading)
    return Route(table, place, choice, reading, should_ask=in_doubt)


def _choose(place: Place, table: Cells, request: Request) -> Choice:
    """The columns that the request names, with suggestions for the others."""
    x, y, label = request.x, request.y, request.label
    if place is Place.PLAYGROUND:
        return choose_plane(table, x, y, label, request.features)
    if x is None and y is None:
        return choose(table, request.features, label, request.regression)
    return choose_plane(table, x, y, label, (), request.regression)


def _first_columns(table: Cells) -> Choice:
    """The choice to show if nothing can be suggested: the first columns, and the last as label."""
    last = len(table.header) - 1
    return Choice((0, 1) if last > 1 else (0,), last)
