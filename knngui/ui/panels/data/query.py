"""The query of the view Neighbours, and the job that finds its neighbours.

A query is drawn, typed, or picked from the rows. Its *working* is the record of the neighbours that
vote (the *voters*). A feature's *share* is the fraction of a distance that comes from it. The
`roles` say which columns of the table are the features and which is the label.
"""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats, Ints
from knngui.model.data.images import Images
from knngui.model.data.shares import column_shares, voter_shares
from knngui.model.knn.holding_out import LeftOut, work_out
from knngui.model.knn.plain import distance
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task
from knngui.model.knn.working import SMALL_TABLE, Working
from knngui.scene.data import DataSettings, Strokes
from knngui.table.roles import Roles, offered
from knngui.table.table import Table
from knngui.table.tasks import points_of, rows_of
from knngui.ui.panels.data.fitting import images_shown

_SHARED = 2_000
"""The columns' shares are those of the distances to this many rows at most."""


class Query(NamedTuple):
    """The thing that k-NN is asked about: drawn `strokes`, `typed` values, or a training `row`.

    An image has a value for every pixel, used or not. Any other query has one for each feature.
    `shift` moves an image right and down, in pixels.
    """

    table: Table
    roles: Roles
    images: Images | None
    strokes: Strokes = ()
    typed: tuple[float, ...] = ()
    row: int | None = None
    shift: tuple[int, int] = (0, 0)

    @classmethod
    def of(cls, settings: DataSettings) -> "Query":
        """Return the query on show. A drawing comes first, then typed values, then the row."""
        images = images_shown(settings)
        shift = settings.shift if images else (0, 0)
        query = cls(settings.table, settings.roles_in_use, images, shift=shift)
        if images and settings.strokes:
            return query._replace(strokes=settings.strokes)
        if settings.typed:
            return query._replace(typed=tuple(settings.typed_values(query.places).tolist()))
        return query._replace(row=min(settings.row, len(settings.rows.training) - 1))

    @property
    def places(self) -> tuple[int, ...]:
        """The indices of the query's columns: the features, or for an image all its pixels."""
        return offered(self.table, self.roles) if self.images else self.roles.features

    @property
    def kept(self) -> Ints:
        """The indices of the query's values that k-NN uses. An image may have unused pixels."""
        if self.images:
            return np.searchsorted(self.places, self.roles.features)
        return np.arange(len(self.roles.features))

    def of_rows(self, rows: Ints) -> Floats:
        """Return the values of the training rows with these indices, in the query's columns."""
        in_the_table = rows_of(self.table, self.roles).training[rows]
        return points_of(self.table, self.roles, self.places, in_the_table)

    def unshifted(self) -> Floats:
        """Return the query's values before any shift. A missing pixel is blank, like paper."""
        if self.images and self.strokes:
            return self.images.inked(self.strokes)
        values = np.array(self.typed) if self.row is None else self.of_rows(np.array([self.row]))[0]
        return np.nan_to_num(values, nan=self.images.paper) if self.images else values

    def values(self) -> Floats:
        """Return the query's values after any shift, as k-NN gets them."""
        values = self.unshifted()
        return self.images.shifted(values, *self.shift) if self.images else values


class Found(NamedTuple):
    """The result of a search: the query, its `values`, and the `working` of its answer."""

    task: Task
    query: Query
    values: Floats
    working: Working
    moved: float | None
    """How far a shifted image is from where it was."""
    shares: Floats | None
    """Each feature's share of the distances to the voters, and to all rows: (2, d)."""


def find(task: Task, rule: Rule, query: Query) -> Found:
    """Find the query's neighbours and answer, and how much each feature adds to the distances.

    A row does not vote on itself. Once shifted it is another image, so its original may vote.
    """
    values = query.values()
    kept = query.kept
    # The query as the distance sees it, with any scaling applied.
    point = task.measured(values[kept])
    moved = None
    if any(query.shift):
        # `gaps` are the differences in each feature. Huge ones become infinite, with no warning.
        with np.errstate(over="ignore"):
            gaps = task.gaps(point, task.measured(query.unshifted()[kept]))
            moved = float(distance(gaps, rule.p))
    asked: Floats | LeftOut = values[None, kept]
    if query.row is not None and moved is None and len(task) > 1:
        asked = LeftOut([query.row])
    (working,) = work_out(task, rule, asked, every_row=len(task) <= SMALL_TABLE)
    if query.images:
        return Found(task, query, values, working, moved, None)
    # A large table gives only every second row, or every third and so on, to keep this quick.
    stride = 1 + len(task) // _SHARED
    others = task.knn(rule).points[::stride]
    shares = voter_shares(working), column_shares(task.gaps(others, point), rule.p)
    return Found(task, query, values, working, moved, np.array(shares))
