"""One try at reading a table, which the column dialog shows and lets the user mend."""

from typing import NamedTuple

from knngui.table.errors import FileError
from knngui.files.places import Request
from knngui.files.routing import Route, columns_for_label, route_table
from knngui.files.tables.choice import Choice
from knngui.files.tables.layout.cells import Cells
from knngui.files.tables.options import Options


class Attempt(NamedTuple):
    """A route whose columns and options can be changed. Its place stays the same."""

    route: Route
    options: Options
    """The options as they were asked for. The table keeps its old ones if these failed."""

    def with_choice(self, choice: Choice) -> "Attempt":
        if self.options != self.route.table.options:
            return self._replace(route=self.route._replace(choice=choice))
        return self._read(self.route.table, choice)

    def with_label(self, label: int) -> "Attempt":
        """The attempt with another label, and the features that are suggested for it."""
        route = self.route
        choice = columns_for_label(route.place, route.table, label, route.choice.features)
        return self.with_choice(choice)

    def with_options(self, options: Options) -> "Attempt":
        before = self.route.table
        try:
            table = before.with_options(options)
        except FileError as error:
            return Attempt(self.route._replace(outcome=error), options)
        same = table.sheet == before.sheet and len(table.header) == len(before.header)
        return self._read(table, self.route.choice if same else None)

    def _read(self, table: Cells, choice: Choice | None) -> "Attempt":
        request = Request((self.route.place,), choice=choice)
        return Attempt(route_table(table, request), table.options)
