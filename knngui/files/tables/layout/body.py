"""Judges a row by how it compares with the rest of the table."""

from collections import Counter
from itertools import pairwise

from knngui.files.tables.formats.rows import Rows, check_limits, spread, trimmed
from knngui.files.tables.layout.notations import usual_unit
from knngui.files.tables.layout.numbered import has_index_column, is_pandas_header
from knngui.files.tables.names import SURE_LABEL, label_strength
from knngui.files.tables.options import Guide
from knngui.table.cells import bare, is_missing, number

_FEWEST_IDS = 5
"""Fewer numbers may rise by chance."""


class Body:
    """What a data row is like, as a sample of the rows shows it."""

    def __init__(self, rows: Rows, guide: Guide | None = None, pasted: bool = False) -> None:
        self._guide, self._pasted = guide, pasted
        widest = max(len(rows[index]) for index in spread(len(rows), 5))
        check_limits(columns=widest)
        sample = [rows[index] for index in spread(len(rows), max(30, 600 // (widest + 1)))]
        numbers = [min(2, sum(number(cell) is not None for cell in row)) for row in sample]
        # Rows of numbers count for more. Of two equal widths, the later is the data's.
        weights: Counter[int] = Counter()
        for row, count in reversed(list(zip(sample, numbers, strict=True))):
            weights[len(row)] += 8**count
        self.width = weights.most_common(1)[0][0]
        fitting = [pair for pair in zip(sample, numbers, strict=True) if len(pair[0]) == self.width]
        usual = sorted(count for _, count in fitting)[len(fitting) * 3 // 4]
        self.sample = [row for row, count in fitting if count >= usual]
        self.filled_width = max(len(trimmed(row)) for row in self.sample)
        self.columns = list(zip(*self.sample, strict=True))
        self.margin = next((at for at, cells in enumerate(self.columns) if any(cells)), 0)
        """How many empty columns lie to the left of the table."""
        self.units = [usual_unit(column) for column in self.columns]
        """Each column's unit: empty for plain numbers, and None for a column of words."""
        self._has_ids = _are_ids([row[0] for row, count in fitting if count])
        self._starts_with_numbers = self.units[:1] != [None] and not self._has_ids
        self.all_words = all(unit is None for unit in self.units)

    def surely_heads(self, row: list[str]) -> bool | None:
        """True if a row is surely the header, False if it is surely data, and else None."""
        if len(row) != self.width:
            return None
        known = self._guide.heads(row) if self._guide else None
        # pandas' header outweighs the guide only in a file, and only if a few rows speak for it.
        enough = len(self.sample) > 3 and not self._pasted
        may_overrule = known is None or enough or has_index_column(row)
        if may_overrule and is_pandas_header(row, self.sample):
            return True
        return known

    def is_comment(self, row: list[str]) -> bool:
        """Whether a row is a code fence or a remark, unlike "#N/A,2,a" or "#ff0000,1,2"."""
        first = row[0].lstrip() if row else ""
        if not first.startswith(("#", "```")) or is_missing(first):
            return False
        # A row commented out, as "#1,2,a" is where the first column holds measurements.
        switched_off = self._starts_with_numbers and number(first[1:]) is not None
        return first.split()[0] == "#" or switched_off or not self.is_data(row)

    def is_data(self, row: list[str]) -> bool:
        """Whether a row is a data row, though perhaps a faulty one."""
        if self.surely_heads(row) is False:
            return True
        numbers, words = self.tally(row)
        if self.all_words:
            # It may end in empty cells, if most hold a value. "Source:" is none.
            mostly = 2 * sum(cell.strip()[-1:] not in ("", ":") for cell in row) > self.filled_width
            return len(row if mostly else trimmed(row)) >= self.filled_width
        usual = numbers > words or (numbers >= words - 1 and self.has_usual_class(row))
        return usual and len(row) >= self.filled_width

    def tally(self, row: list[str]) -> tuple[int, int]:
        """How many numbers and how many words a row has in the columns of numbers."""
        numbers = words = 0
        for cell, unit in zip(row, self.units, strict=False):
            if unit is not None and not is_missing(cell):
                found = number(cell.removeprefix("#") if self._has_ids else cell)
                fits = found is not None and found.unit in (unit, "")
                numbers, words = numbers + fits, words + (not fits)
        return numbers, words

    def has_usual_class(self, row: list[str]) -> bool:
        """Whether one of a row's words is in the same column of other rows."""
        own = int(row in self.sample)  # The row is no witness for itself.
        return any(
            unit is None and not is_missing(cell) and column.count(cell) > own
            for cell, unit, column in zip(row, self.units, self.columns, strict=False)
        )

    def is_numbered_header(self, row: list[str]) -> bool:
        """Whether a row that passes for data names its columns 0, 1, 2 or by year."""
        if (sure := self.surely_heads(row)) is not None:
            return sure
        values = {at: value for at, cell in enumerate(row) if (value := bare(cell)) is not None}
        if len(row) != self.width or len(values) < 2 or self.has_usual_class(row):
            return False
        if not all(row[at].strip().isdigit() for at in values):
            return False
        others = [other for other in self.sample if other != row]
        texts = [cell for cell in row if bare(cell) is None and cell.strip()]
        if any(label_strength(cell) >= SURE_LABEL for cell in texts):
            return True
        below = [bare(other[at]) for other in others for at in values]
        if all(1900 <= value <= 2100 for value in values.values()):
            return len(others) > 2 and not any(1000 <= (value or 0) <= 3000 for value in below)
        counting = list(values.values()) in ([*range(len(values))], [*range(1, len(values) + 1)])
        unlike = len(values) > 9 or 4 * sum(v is None or v % 1 != 0 for v in below) > len(below)
        named_numbers = any(self.units[row.index(cell)] is not None for cell in texts)
        from_one = min(values.values()) == 1  # `is_pandas_header` has judged a count from 0.
        return counting and (named_numbers or (from_one and not texts and unlike))


def _are_ids(cells: list[str]) -> bool:
    """Whether some cells number their rows in rising order, as "#1", "#2", "3" and "4" do."""
    unmarked = [cell.strip().removeprefix("#") for cell in cells]
    digits = [each for each in unmarked if number(each) is not None]
    if len(digits) < _FEWEST_IDS or not all(each.isdecimal() for each in digits):
        return False
    return all(float(first) < float(second) for first, second in pairwise(digits))
