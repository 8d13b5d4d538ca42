"""The table of the view Columns: a row for each column of the file, and what each cell offers.

So `row` here is also the index of one of the file's columns, and `rows` are all that are selected.
A `Pick` is one entry of a cell's menu, with the edit that it makes.

A column's *kind* is number, word or date. Its *role* is what it is used for: a feature (an input of
k-NN), the label, an id that names the rows, a split that marks the test rows, or unused. A *gap* is
a missing value. A feature's *share of the distance* is the fraction of the distances between rows
that comes from that feature.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import get_args

from knngui.model.arrays import Floats
from knngui.model.data.diagnosis import Findings
from knngui.scene.data import DataSettings
from knngui.scene.scene import Scene
from knngui.table.column import Kind
from knngui.ui.panels.data.column_cells import ByClass, Chosen, TickBox
from knngui.ui.panels.data.query_columns import Bar
from knngui.ui.panels.data.role_edits import Role, role_of, with_kind, with_role
from knngui.ui.panels.data.summaries import Remarks, Summaries
from knngui.ui.plot.marks.table import Cell
from knngui.ui.plot.pick_table import Heading, Pick, PickTable
from knngui.ui.theme import Colours
from knngui.ui.theme.numbers import percent

_HEADINGS = (
    Heading("", 28),
    Heading("Column", 150),
    Heading("Kind", 88),
    Heading("Role", 88),
    Heading("Remark", 190),
    Heading("Gaps", 62),
    Heading("Values by class", 136),
    Heading("Share of the distance", 172),
)
_KIND = 2
_ROLE = 3
"""The places of the two cells that offer a choice."""
_FOR_MANY: tuple[Role, ...] = ("feature", "unused")
"""The roles that several columns can have at once."""


@dataclass(frozen=True)
class ColumnList(PickTable):
    """A table that lists the file's columns, and lets the user change their kinds and roles.

    Each result is None until it has been computed, and its cells are empty until then.
    """

    name = "Columns table"
    tip = "Tick the features. Click a kind or a role to change it, for all the selected rows"

    settings: DataSettings
    colours: Colours
    class_colours: tuple[str, ...]
    summaries: Summaries | None
    remarks: Remarks | None
    shares: Floats | None
    """Each feature's share of the distance, (d,)."""
    findings: Findings | None
    """What is wrong with the features, for the warnings."""

    @property
    def headings(self) -> Sequence[Heading]:
        return _HEADINGS

    def __len__(self) -> int:
        return len(self.settings.table.columns)

    @cached_property
    def _feature_at(self) -> dict[int, int]:
        """A map from each feature's index in the table to its index in the task.

        The task is what k-NN is given, and holds only the columns that are features.
        """
        return {place: feature for feature, place in enumerate(self.settings.roles_in_use.features)}

    def _role(self, row: int) -> Role:
        """Return what the file's column in this row is used for."""
        return role_of(self.settings.roles_in_use, row)

    def is_faint(self, row: int) -> bool:
        """Tell whether a row is drawn pale, which it is if its column is unused."""
        return self._role(row) == "unused"

    def cells(self, row: int) -> list[Cell]:
        """Return the cells of one row, in the order of the headings."""
        column = self.settings.columns[row]
        role = self._role(row)
        accent = self.colours.accent
        box: Cell = ""
        if role != "label":
            box = TickBox(
                "a feature" if role == "feature" else "no feature", accent, ticked=role == "feature"
            )
        return [
            box,
            column.title,
            Chosen(self._kind_name(row, column.kind), accent),
            Chosen(role, accent, strong=role == "label"),
            self._remark(row, role),
            *self._gaps_and_picture(row),
            self._share(row),
        ]

    def _kind_name(self, row: int, kind: Kind) -> str:
        """Return the word for a kind, which is "class" for a label of words.

        A label's classes are kept as words, even if they are written as 0 and 1.
        """
        return "class" if kind == "word" and self._role(row) == "label" else kind

    def _remark(self, row: int, role: Role) -> Cell:
        """Return the cell that explains a column's role, or warns about the column."""
        roles = self.settings.roles_in_use
        feature = self._feature_at.get(row)
        if role == "label":
            if roles.guessed:  # Neither the user nor the file said which column is the label.
                return Chosen("a guess", self.colours.accent, strong=True, arrow=False)
            return "a number to predict" if roles.regression else "classes"
        if role in ("id", "split"):
            return "names the rows" if role == "id" else "marks the test rows"
        if role == "unused":
            reason = self.remarks.reasons.get(row, "left out by choice") if self.remarks else ""
            # `given` counts the values that are not missing.
            has_values = self.settings.columns[row].given > 0
            return "mostly empty" if reason == "empty" and has_values else reason
        # A feature "gives the label away" if the label can be read from it, and "decides the
        # distance" if it outweighs all the other features.
        if findings := self.findings:
            if feature in findings.giving_away:
                return self._warning("gives the label away")
            if findings.deciding and findings.deciding.place == feature:
                return self._warning("decides the distance")
        # If the label was guessed, `candidates` are the other columns that could be the label.
        return "may be the label" if row in roles.candidates else ""

    def _warning(self, text: str) -> Cell:
        """Return a cell with bold text in the colour of alarm."""
        return Chosen(text, self.colours.alarm, strong=True, arrow=False)

    def _gaps_and_picture(self, row: int) -> list[Cell]:
        """Return two cells: the number of missing values, and the histogram by class."""
        if self.summaries is None:
            return ["", ""]
        gaps, counts = self.summaries.columns[row]
        picture = ByClass("", self.colours.ink, counts=counts, colours=self.class_colours)
        return [f"{gaps:,}" if gaps else "", picture]

    def _share(self, row: int) -> Cell:
        """Return the bar for a feature's share of the distance. Other columns have none."""
        if self.shares is None or row not in self._feature_at:
            return ""
        share = float(self.shares[self._feature_at[row]])
        # A share below 0.5% would be rounded to "0%".
        text = "<1%" if 0 < share < 0.005 else percent(share, 0)
        return Bar(text, self.colours.accent, share=share)

    def tick(self, row: int, rows: Sequence[int]) -> Pick:
        """Return the edit that a click on this row's box makes to all the selected rows."""
        role: Role = "unused" if self._role(row) == "feature" else "feature"
        # When many rows are ticked at once, only unused columns become features, so that an id
        # among them keeps its role.
        if role == "feature" and len(rows) > 1:
            rows = [other for other in rows if other == row or self._role(other) == "unused"]
        return Pick(role.capitalize(), _edit(partial(with_role, places=rows, role=role)))

    def picks(self, row: int, column: int, rows: Sequence[int]) -> list[Pick]:
        """Return the menu of a cell: the kinds or the roles. Other cells have none."""
        if column == _KIND:
            present_kind = self.settings.columns[row].kind
            return [
                Pick(
                    self._kind_name(row, kind).capitalize(),
                    _edit(partial(with_kind, places=rows, kind=kind)),
                    kind == present_kind,
                )
                for kind in get_args(Kind)
            ]
        if column == _ROLE:
            return [
                Pick(
                    role.capitalize(),
                    _edit(partial(with_role, places=rows, role=role)),
                    role == self._role(row),
                )
                for role in (get_args(Role) if len(rows) == 1 else _FOR_MANY)
            ]
        return []


def _edit(change: Callable[[DataSettings], DataSettings]) -> Callable[[Scene], Scene]:
    """Turn an edit of this panel's settings into an edit of the whole scene."""
    return lambda scene: scene.but(data=change(scene.data))
