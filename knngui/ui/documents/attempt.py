"""One try at reading a table, which the column dialog shows and lets the user correct.

A try makes a *route* (see `files/routing.py`). That holds the file's texts (`cells`), the panel
that they go to (`place`), which columns are the features and the label (`roles`), and the table or
the error (`outcome`). *Options* say how to read the texts, such as with which decimal mark.
"""

from typing import NamedTuple

from knngui.files.destinations import Request
from knngui.files.routing import Route, columns_for_label, route_table
from knngui.files.tables.layout.cells import Cells
from knngui.files.tables.options import Options
from knngui.table.errors import FileError
from knngui.table.roles import Roles


class RouteAttempt(NamedTuple):
    """A table's route, whose columns and reading options can be changed. Its destination stays."""

    route: Route
    options: Options
    """The options that the user asked for. If reading with them failed, the cells have others."""

    def with_roles(self, roles: Roles) -> "RouteAttempt":
        """Return the attempt with other roles for the columns."""
        if self.options != self.route.cells.options:
            # The options failed, and their error must stay on show until they are corrected.
            return self._replace(route=self.route._replace(roles=roles))
        return self._read(self.route.cells, roles)

    def with_label(self, label: int) -> "RouteAttempt":
        """Return the attempt with another label, and the features that are suggested for it."""
        route = self.route
        roles = columns_for_label(route.place, route.cells, label, route.roles.features)
        return self.with_roles(roles)

    def with_options(self, options: Options) -> "RouteAttempt":
        """Read the file again with other options, such as another sheet.

        If that fails, the new attempt has the old cells, and the error as its outcome.
        """
        before = self.route.cells
        try:
            cells = before.with_options(options)
        except FileError as error:
            return RouteAttempt(self.route._replace(outcome=error), options)
        # Roles name columns by their index, so they can stay only if the columns are the same.
        same_columns = cells.sheet == before.sheet and len(cells.header) == len(before.header)
        return self._read(cells, self.route.roles if same_columns else None)

    def _read(self, cells: Cells, roles: Roles | None) -> "RouteAttempt":
        """Route these cells to the same destination. With no `roles`, they are suggested anew."""
        request = Request((self.route.place,), roles=roles)
        return RouteAttempt(route_table(cells, request), cells.options)
