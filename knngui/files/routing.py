"""Decides where a table goes and which columns it takes, for the window and for every command.

A table goes to one of three *destinations*, here called `place`: the regression view of pairs of
numbers, the playground (points on a plane), or the Real data panel (any number of features). The
*roles* say which columns are the features, the label, the id and the split (which marks the test
rows). `Cells` are the file's texts, and a *reading* is the checked table with notes for the user.
"""

from typing import NamedTuple

from knngui.files.destinations import Destination, Request
from knngui.files.tables.layout.cells import Cells
from knngui.files.tables.reading import Reading, read
from knngui.files.tables.roles.choice import choose
from knngui.files.tables.roles.finding import find_columns
from knngui.files.tables.roles.pairs import choose_pairs
from knngui.files.tables.roles.plane import check_plane, choose_plane, is_obvious
from knngui.table.errors import FileError, NotForPlayground, about
from knngui.table.roles import Roles
from knngui.table.table import Table


class Route(NamedTuple):
    """A decision on a table: where it goes, with which columns, and its reading or the error."""

    cells: Cells
    place: Destination
    roles: Roles
    outcome: Reading | FileError
    should_ask: bool = False
    """Whether the columns are in doubt, or the user could mend the error by choosing others."""

    @property
    def reading(self) -> Reading | None:
        """The table as it was read, or None if that failed."""
        return self.outcome if isinstance(self.outcome, Reading) else None

    def reading_or_raise(self) -> Reading:
        """Return the reading. If the table could not be read, raise the error that says why."""
        if isinstance(self.outcome, FileError):
            raise self.outcome
        return self.outcome


def route_table(cells: Cells, request: Request) -> Route:
    """Return the route to the first of the request's destinations that can take the table."""
    # A table is taken as pairs if it has just two columns of numbers, and the user named none.
    may_be_pairs = Destination.PAIRS in request.places and not request.names_columns
    pairs = choose_pairs(cells.table) if may_be_pairs else None
    if pairs:
        try:
            return Route(cells, Destination.PAIRS, pairs, read(cells, pairs, with_unused=False))
        except FileError as error:
            return Route(cells, Destination.PAIRS, pairs, error)
    if Destination.PLAYGROUND in request.places:
        route = _route_to(Destination.PLAYGROUND, cells, request)
        does_not_fit = isinstance(route.outcome, NotForPlayground)
        if not (does_not_fit and Destination.REAL_DATA in request.places):
            return route
    return _route_to(Destination.REAL_DATA, cells, request)


def columns_for_label(
    place: Destination, cells: Cells, label: int, otherwise: tuple[int, ...] = ()
) -> Roles:
    """Return roles with the column at the index `label` as the label, and suggested features.

    The window needs this when the user picks another label. If no features can be suggested, the
    columns in `otherwise` are taken.
    """
    try:
        # A request gives a column by its name or its number from 1, and a header may have the names
        # 0, 1, 2. So the number gets a zero in front: "02" cannot be taken for the name "2".
        return _choose(place, cells.table, Request(label=f"0{label + 1}"))
    except FileError:
        return Roles(otherwise, label)  # Reading these columns will say what is wrong.


def _route_to(place: Destination, cells: Cells, request: Request) -> Route:
    """Return the route to the playground or to Real data. An error becomes its outcome."""
    table = cells.table
    roles = _first_columns(table)  # These roles are kept if choosing better ones fails.
    try:
        roles = request.roles or _choose(place, table, request)
        if place is Destination.PLAYGROUND:
            # The playground has only classes and no test set, and cannot draw a missing value.
            roles = roles.but(regression=False, skip_gaps=True, id=None, split=None)
            with about(table.name):
                check_plane(table, roles)
        # A plane uses only two features, so the user needs no note on the unused columns.
        is_plane = place is Destination.PLAYGROUND or bool(request.x or request.y)
        reading = read(cells, roles, with_unused=not is_plane)
    except FileError as error:
        return Route(cells, place, roles, error, should_ask=len(table.columns) > 1)
    in_doubt = not request.names_columns and _is_in_doubt(place, reading)
    return Route(cells, place, roles, reading, should_ask=in_doubt)


def _is_in_doubt(place: Destination, reading: Reading) -> bool:
    """Tell whether the user should check the columns before the table is shown.

    That is so after a guess that the user can overrule, such as which sheet to read, or if the
    playground's columns are not obvious. Real data always shows which columns it has taken.
    """
    if any(note.option in ("sheet", "encoding", "labels", "missing") for note in reading.notes):
        return True
    return place is Destination.PLAYGROUND and not is_obvious(reading.table, reading.roles)


def _choose(place: Destination, table: Table, request: Request) -> Roles:
    """Return the roles of the columns that the request names, with suggestions for the others."""
    x, y = request.x, request.y
    label = request.label
    regression = request.regression
    if place is Destination.PLAYGROUND:
        return choose_plane(table, x, y, label, request.features)
    if x is not None or y is not None:  # With a named axis, Real data takes a plane's columns too.
        with about(table.name):
            (id_place,) = find_columns(table, [request.id])
        return choose_plane(table, x, y, label, features=(), regression=regression).but(id=id_place)
    header = request.test_header
    roles = choose(table, request.features, label, regression, request.id, header or ())
    # A test file takes the place of a split column.
    return roles.but(skip_gaps=request.skip_gaps, split=roles.split if header is None else None)


def _first_columns(table: Table) -> Roles:
    """Return roles to show if none can be suggested: the first columns, and the last as label."""
    last = len(table.columns) - 1
    return Roles((0, 1) if last > 1 else (0,), last)
