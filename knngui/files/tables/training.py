"""What a training table tells of its test file, which is often too small to speak for itself."""

from collections.abc import Sequence

from knngui.files.tables.formats.separators import splitter
from knngui.files.tables.roles.reasons import is_blank, is_named_id, looks_like_id
from knngui.table.cells import bare, folded, number, tidy
from knngui.table.column import Column
from knngui.table.dates import is_date
from knngui.table.roles import Roles, columns_of
from knngui.table.table import Table

Form = list[int]
"""For each column of a test file, its place in the training table."""


class Training:
    """A table with its roles, as a `Guide` to its test file."""

    def __init__(self, table: Table, roles: Roles) -> None:
        self.columns, self.encoding = columns_of(table, roles), table.encoding
        self.features, self.label = list(roles.features), roles.label
        self.width = 1 + max(at for at, each in enumerate(self.columns) if not is_blank(each))
        self._used = {*roles.features, roles.label}
        self._words = {
            at: set(map(_key, words)) for at in self._used if (words := self.columns[at].words)
        }
        unused = [at for at in range(self.width) if at not in self._used]
        self._ids = {
            at for at in unused if is_named_id(table, at) or looks_like_id(self.columns[at])
        }

    def is_id(self, at: int) -> bool:
        """Whether a column of the training table only names its rows."""
        return at in self._ids

    def forms(self, width: int) -> list[Form]:
        """The ways to take so many columns by place, beginning with the most usual."""
        whole = list(range(self.width))
        less_label = [at for at in whole if at != self.label]
        less_ids = [at for at in whole if at not in self._ids]
        every = map(tuple, [whole, less_label, self.features, less_ids, sorted(self._used)])
        return [list(form) for form in dict.fromkeys(every) if len(form) == width]

    def suits(self, form: Form, columns: Sequence[Column]) -> bool:
        """Whether most cells of each column are such as training has in its place."""
        for at, column in zip(form, columns, strict=True):
            counts = column.spellings.counts
            given = [text for text in counts if not self.columns[at].notation.is_gap(text)]
            fitting = [text for text in given if self._fits(at, text)]
            if 2 * sum(counts[text] for text in fitting) < sum(counts[text] for text in given):
                return False
        return True

    def heads(self, row: list[str]) -> bool | None:
        cells = [folded(tidy(cell)) for cell in row]
        names = {at: folded(self.columns[at].title) for at in self._used}
        if {names[at] for at in self.features} <= {*cells}:
            placed = (zip(form, cells, strict=True) for form in self.forms(len(row)))
            return any(all(names.get(at, c) == c for at, c in each) for each in placed) or None
        if len(row) > 3 and cells == [*map(str, range(len(row)))]:  # As pandas numbers columns.
            return None
        return False if any(self._is_data(form, row) for form in self.forms(len(row))) else None

    def is_one_column(self, lines: list[str], separator: str) -> bool:
        at, *others = self.features
        cut = [line for line in lines if separator in line.strip() and not line.startswith("#")]
        if others or not cut or not all(self._fits(at, line) for line in cut):
            return False
        numeric = [column for column in self.columns if column.kind == "number"]
        if separator == "," and any("," in text for column in numeric for text in column.texts):
            return True
        rows = map(splitter(separator), cut)
        paired = any(self._is_data(form, row) for row in rows for form in self.forms(len(row)))
        return not paired or bool(self.heads(lines[:1]))

    def _is_data(self, form: Form, row: list[str]) -> bool:
        """Whether a row has numbers where they belong, and a new word only beside a known one."""
        found = [
            (at in self._words, self._fits(at, cell))
            for at, cell in zip(form, row, strict=True)
            if at in self._used and not self.columns[at].notation.is_gap(cell)
        ]
        if 2 * len(found) < len(self.features) + 1 or (False, False) in found:  # Or a title.
            return False
        return (True, True) in found or (True, False) not in found

    def _fits(self, at: int, cell: str) -> bool:
        """Whether a cell could stand in a column of the training table."""
        if at in self._words:
            return _key(cell) in self._words[at]
        found, column = number(cell), self.columns[at]
        if column.kind != "number":
            return is_date(cell) if column.kind == "date" else bare(cell) is None
        if found is None or (at in self._ids and found.value % 1 and not found.two_ways):
            return False
        return not found.unit or column.notation.takes_unit_of(found)


def _key(cell: str) -> str | float:
    value = bare(cell)
    return folded(tidy(cell)).removesuffix(".") if value is None else value
