"""Judges a row by comparing it with the *body* of its table: the data rows.

This tells data from titles, headers and comments. A *word* is any cell that is not a number and is
not missing. `number(cell)` reads a number that may have a unit, such as "4 cm", and `bare(cell)`
reads only one with no unit. Both give None for other cells.
"""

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
_FEWEST_SAMPLE_ROWS = 30
_SAMPLE_CELLS = 600
"""A narrow table's sample has more rows, up to about so many cells."""
_WEIGHT_OF_A_NUMBER = 8
"""How many times more a row counts towards the usual width, for each of its first two numbers."""
_FEWEST_TO_OVERRULE = 4
"""With fewer sample rows than this, the guide is trusted more than a comparison of the rows."""
_MANY_COLUMNS = 10
"""A data row is unlikely to count 1, 2, 3 through so many columns."""


class Body:
    """A description of a table's usual data row, made from a sample of the rows."""

    def __init__(self, rows: Rows, guide: Guide | None = None, pasted: bool = False) -> None:
        """Take a sample of the rows, and work out what a data row looks like.

        A `guide` gives hints from another file with the same columns. `pasted` is True if the rows
        come from the clipboard and not from a file.
        """
        self._guide = guide
        self._pasted = pasted
        counted = [(row, _numbers_up_to_two(row)) for row in _sample_of(rows)]
        self.width = _usual_width(counted)
        """How many cells a data row usually has."""
        fitting = [(row, count) for row, count in counted if len(row) == self.width]
        # Find how many numbers (0, 1, or 2 for more) a data row has. Titles and notes have fewer,
        # so they sort first. The count three quarters along belongs to a data row, even if many
        # rows are titles or notes.
        counts = sorted(count for _, count in fitting)
        usual_count = counts[len(counts) * 3 // 4]
        self.sample = [row for row, count in fitting if count >= usual_count]
        """Some rows that are very likely data."""
        self.filled_width = max(len(trimmed(row)) for row in self.sample)
        """The width without the empty columns at the right."""
        self.columns = list(zip(*self.sample, strict=True))
        """The sample's cells, column by column."""
        self.margin = next((place for place, cells in enumerate(self.columns) if any(cells)), 0)
        """How many empty columns lie to the left of the table."""
        self.units = [usual_unit(column) for column in self.columns]
        """Each column's unit: empty for plain numbers, and None for a column of words."""
        self.all_words = all(unit is None for unit in self.units)
        self._has_ids = _are_ids([row[0] for row, count in fitting if count > 0])
        """Whether the first column numbers the rows, as 1, 2, 3 or #1, #2, #3."""
        starts_with_words = bool(self.units) and self.units[0] is None
        self._starts_with_numbers = not starts_with_words and not self._has_ids
        """Whether the first column holds measurements, and not words or ids."""

    def surely_heads(self, row: list[str]) -> bool | None:
        """Return True if a row is surely the header, False if it is surely data, and else None."""
        if len(row) != self.width:
            return None
        known = self._guide.heads(row) if self._guide else None
        # The library pandas writes the header 0,1,2 above unnamed columns, which the guide may take
        # for data. The guide is overruled only if there are enough rows to compare with, and they
        # are not pasted. The header ",0,1,2", which pandas writes above an index column, may always
        # overrule it.
        enough = len(self.sample) >= _FEWEST_TO_OVERRULE and not self._pasted
        may_overrule = known is None or enough or has_index_column(row)
        if may_overrule and is_pandas_header(row, self.sample):
            return True
        return known

    def is_comment(self, row: list[str]) -> bool:
        """Tell whether a row is a comment such as "# by Ann", or Markdown's ``` line.

        Rows such as "#N/A,2,a" and "#ff0000,1,2" are data.
        """
        first = row[0].lstrip() if row else ""
        if not first.startswith(("#", "```")) or is_missing(first):
            return False
        # If the first column holds measurements, "#1,2,a" is a row that was turned into a comment.
        switched_off = self._starts_with_numbers and number(first[1:]) is not None
        return first.split()[0] == "#" or switched_off or not self.is_data(row)

    def is_data(self, row: list[str]) -> bool:
        """Tell whether a row is a data row, though perhaps a faulty one such as "1.5,oops,red"."""
        # False means "surely data". None would mean "not sure".
        if self.surely_heads(row) is False:
            return True
        if self.all_words:
            # In a table of words, only a row's length can show that it is data. Empty cells at its
            # end count towards that length if most cells hold a value. A cell such as "Source:"
            # does not count as a value, because it starts a note.
            values = [cell for cell in row if cell.strip() and not cell.strip().endswith(":")]
            is_mostly_filled = 2 * len(values) > self.filled_width
            length = len(row) if is_mostly_filled else len(trimmed(row))
            return length >= self.filled_width
        numbers, words = self.tally(row)
        # A data row has mostly numbers where numbers belong. If it has a class that other rows have
        # too, it may have as many words as numbers there, or even one word more.
        is_usual = numbers > words or (numbers >= words - 1 and self.has_usual_class(row))
        return is_usual and len(row) >= self.filled_width

    def tally(self, row: list[str]) -> tuple[int, int]:
        """Count a row's numbers, and its words, in the columns that usually hold numbers."""
        numbers = words = 0
        for cell, unit in zip(row, self.units, strict=False):
            if unit is None or is_missing(cell):  # A column of words has the unit None.
                continue
            parsed = number(cell.removeprefix("#") if self._has_ids else cell)
            if parsed is not None and parsed.unit in (unit, ""):
                numbers += 1
            else:
                words += 1
        return numbers, words

    def has_usual_class(self, row: list[str]) -> bool:
        """Tell whether a row has a word, such as "setosa", that other rows have in that column."""
        own_count = 1 if row in self.sample else 0  # The row itself does not count.
        return any(
            unit is None and not is_missing(cell) and column.count(cell) > own_count
            for cell, unit, column in zip(row, self.units, self.columns, strict=False)
        )

    def is_numbered_header(self, row: list[str]) -> bool:
        """Tell whether a row that looks like data is a header of numbers.

        Examples are "0,1,2", "1,2,label" and "country,2019,2020". Such a header has at least two
        numbers, all of them whole, and no class that the other rows have.
        """
        if (sure := self.surely_heads(row)) is not None:
            return sure
        places = [place for place, cell in enumerate(row) if bare(cell) is not None]
        if len(row) != self.width or len(places) < 2 or self.has_usual_class(row):
            return False
        if not all(row[place].strip().isdigit() for place in places):
            return False
        texts = [cell for cell in row if bare(cell) is None and cell.strip()]
        # A cell such as "label" or "class" is surely the name of a column.
        if any(label_strength(cell) >= SURE_LABEL for cell in texts):
            return True

        values = [bare(row[place]) or 0 for place in places]
        others = [other for other in self.sample if other != row]
        # `below` has the other rows' values in the columns in which this row has numbers.
        below = [bare(other[place]) for other in others for place in places]
        if all(1900 <= value <= 2100 for value in values):
            # These are probably years that name the columns. But they are data if the other rows
            # hold numbers of a similar size, or if there are too few rows to tell.
            similar_below = any(value is not None and 1000 <= value <= 3000 for value in below)
            return len(others) > 2 and not similar_below

        counts_from_zero = values == list(range(len(values)))
        counts_from_one = values == list(range(1, len(values) + 1))
        has_word_above_numbers = any(self.units[row.index(cell)] is not None for cell in texts)
        if has_word_above_numbers:  # Such as "1,2,price".
            return counts_from_zero or counts_from_one
        # What is left is "1,2,3". `surely_heads` has already judged "0,1,2".
        # It is a header if it is very long, or if over a quarter of the values below it are not
        # whole numbers, because a data row would then hardly be 1, 2, 3.
        not_whole_below = sum(value is None or value % 1 != 0 for value in below)
        is_unlike_data = len(values) >= _MANY_COLUMNS or not_whole_below > len(below) / 4
        return counts_from_one and not texts and is_unlike_data


def _sample_of(rows: Rows) -> list[list[str]]:
    """Return the cells of some rows from all over a table."""
    widest = max(len(rows[index]) for index in spread(len(rows), most=5))
    check_limits(columns=widest)
    size = max(_FEWEST_SAMPLE_ROWS, _SAMPLE_CELLS // (widest + 1))
    return [rows[index] for index in spread(len(rows), size)]


def _numbers_up_to_two(row: list[str]) -> int:
    """Count a row's numbers, but give 2 for any more than that."""
    return min(2, sum(number(cell) is not None for cell in row))


def _usual_width(counted: list[tuple[list[str], int]]) -> int:
    """Return the most common length of some rows, each given with its count of numbers.

    Rows with numbers count for more. In a tie the later row wins, since titles come before data.
    """
    weights: Counter[int] = Counter()
    for row, count in reversed(counted):
        weights[len(row)] += _WEIGHT_OF_A_NUMBER**count
    width, _ = weights.most_common(1)[0]
    return width


def _are_ids(cells: list[str]) -> bool:
    """Tell whether some cells number their rows in rising order, as "#1", "#2", "3" and "4" do."""
    unmarked = [cell.strip().removeprefix("#") for cell in cells]
    digits = [text for text in unmarked if number(text) is not None]
    if len(digits) < _FEWEST_IDS or not all(text.isdecimal() for text in digits):
        return False
    return all(float(first) < float(second) for first, second in pairwise(digits))
