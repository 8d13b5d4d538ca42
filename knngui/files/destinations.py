"""The views in which an opened table can be shown, and what the user asks of a table.

These classes are not in `routing`, so that the app need not import the table reader when it starts
without a table.
"""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from knngui.scene.scene import Scene
from knngui.table.roles import Roles

PAIRS_VIEW_NAME = "loss.regression"
"""The view that shows regression on pairs (x, y)."""
COLUMNS_VIEW = "data.columns"
"""The view that a window shows first of a table in Real data."""


class Destination(Enum):
    """A part of the app that can hold a table. They are tried in this order."""

    PAIRS = auto()
    """The regression view takes a table of just two columns of numbers."""
    PLAYGROUND = auto()
    """The playground draws points. It takes one or two columns of numbers, and a few classes."""
    REAL_DATA = auto()
    """The Real data panel takes any number of features."""


Destinations = tuple[Destination, ...]
"""The destinations that a table is allowed to go to."""


class Request(NamedTuple):
    """The user's wishes for a table: where it may go, and any columns by name or number from 1."""

    places: Destinations = (Destination.PLAYGROUND,)
    x: str | None = None
    """The column for the horizontal axis. `y` is the one for the vertical axis."""
    y: str | None = None
    label: str | None = None
    features: Sequence[str] = ()
    regression: bool | None = None
    """Whether the label is a number to predict. With None, the label's values decide."""
    roles: Roles | None = None
    """Columns that are already chosen, so that nothing is left to suggest."""
    id: str | None = None
    """The column that names the rows."""
    skip_gaps: bool = False
    """Whether a row with a missing value is skipped. Otherwise the value is filled in."""
    test_header: Sequence[str] | None = None
    """The names in a test file, if there is one. The one column that it lacks is the label."""

    @property
    def names_columns(self) -> bool:
        """Whether the user has chosen any feature or the label."""
        return any([self.x, self.y, self.label, self.features, self.roles])


def places_for(scene: Scene) -> Destinations:
    """Return where a table may go if it is opened in the view that the scene has on show."""
    if scene.shows_data:  # The view belongs to the Real data panel.
        return (Destination.REAL_DATA,)
    if scene.view == PAIRS_VIEW_NAME:
        return (Destination.PAIRS, Destination.PLAYGROUND, Destination.REAL_DATA)
    return (Destination.PLAYGROUND, Destination.REAL_DATA)
