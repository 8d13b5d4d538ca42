"""Uses a training table to help in reading its test file, which is often too small to judge alone.

A column's *place* is its index, from 0. A *form* is one guess at which training columns the test
file has, such as all of them, or all but the label. A *gap* is a missing value.
"""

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
    """A table with its roles. The reader of its test file asks it `heads` and `is_one_column`."""

    def __init__(self, table: Table, roles: Roles) -> None:
        self.columns = columns_of(table, roles)
        self.encoding = table.encoding
        self.features = list(roles.features)
        self.label = roles.label
        self.width = 1 + max(
            place for place, column in enumerate(self.columns) if not is_blank(column)
        )
        """The number of columns, without any blank ones at the right."""
        self._used = {*roles.features, roles.label}
        self._words = {
            place: set(map(_key, words))
            for place in self._used
            if (words := self.columns[place].words)
        }
        """For each used column of words, by its place, its words in a form for comparing."""
        unused = [place for place in range(self.width) if place not in self._used]
        self._ids = {
            place
            for place in unused
            if is_named_id(table, place) or looks_like_id(self.columns[place])
        }

    def is_id(self, place: int) -> bool:
        """Tell whether a column of the training table only names its rows."""
        return place in self._ids

    def forms(self, width: int) -> list[Form]:
        """Return the forms that a test file with `width` columns may have, the most usual first.

        A test file may have all the columns, all but the label, only the features, all but the ids,
        or only the features and the label.
        """
        whole = list(range(self.width))
        without_label = [place for place in whole if place != self.label]
        without_ids = [place for place in whole if place not in self._ids]
        candidates = [whole, without_label, self.features, without_ids, sorted(self._used)]
        return [list(form) for form in dict.fromkeys(map(tuple, candidates)) if len(form) == width]

    def suits(self, form: Form, columns: Sequence[Column]) -> bool:
        """Tell whether most cells of each test column fit its training column in this `form`."""
        for place, column in zip(form, columns, strict=True):
            counts = column.spellings.counts  # how often each text occurs
            given = [text for text in counts if not self.columns[place].notation.is_gap(text)]
            fitting = [text for text in given if self._fits(place, text)]
            if sum(counts[text] for text in fitting) < sum(counts[text] for text in given) / 2:
                return False
        return True

    def heads(self, row: list[str]) -> bool | None:
        """Return True if a row is surely the header, False if it is surely data, and else None."""
        cells = [folded(tidy(cell)) for cell in row]
        names = {place: folded(self.columns[place].title) for place in self._used}
        forms = self.forms(len(row))
        # A row with all the features' names is the header if they stand where some form has them.
        if {names[place] for place in self.features}.issubset(cells):
            for form in forms:
                pairs = zip(form, cells, strict=True)
                if all(names[place] == cell for place, cell in pairs if place in names):
                    return True
            return None
        # The row 0,1,2,3 looks like data, but may be the header that the library pandas writes.
        if len(row) > 3 and cells == [str(place) for place in range(len(row))]:
            return None
        return False if any(self._is_data(form, row) for form in forms) else None

    def is_one_column(self, lines: list[str], separator: str) -> bool:
        """Tell whether each line is one value of the only feature, as "1,5" may be."""
        if len(self.features) > 1:
            return False
        # These are the lines that the separator would cut into several cells.
        cut = [line for line in lines if separator in line.strip() and not line.startswith("#")]
        if not cut or not all(self._fits(self.features[0], line) for line in cut):
            return False
        numeric = [column for column in self.columns if column.kind == "number"]
        if separator == "," and any("," in text for column in numeric for text in column.texts):
            return True  # The training table writes its numbers with commas.
        # "1,5" may also be the feature 1 with the label 5, unless a header names just one column.
        rows = map(splitter(separator), cut)
        paired = any(self._is_data(form, row) for row in rows for form in self.forms(len(row)))
        return not paired or bool(self.heads(lines[:1]))

    def _is_data(self, form: Form, row: list[str]) -> bool:
        """Tell whether a row has numbers where they belong, and a known word if it has words."""
        words_fit = []
        numbers_fit = []
        for place, cell in zip(form, row, strict=True):
            if place not in self._used or self.columns[place].notation.is_gap(cell):
                continue
            if place in self._words:
                words_fit.append(self._fits(place, cell))
            else:
                numbers_fit.append(self._fits(place, cell))
        values = len(words_fit) + len(numbers_fit)
        if values < (len(self.features) + 1) / 2:  # A row with so few values may be a title.
            return False
        return all(numbers_fit) and (any(words_fit) or not words_fit)

    def _fits(self, place: int, cell: str) -> bool:
        """Tell whether a cell could stand in a column of the training table."""
        if place in self._words:
            return _key(cell) in self._words[place]
        parsed = number(cell)
        column = self.columns[place]
        if column.kind != "number":  # In an unused column of words, all but a plain number fits.
            return is_date(cell) if column.kind == "date" else bare(cell) is None
        if parsed is None:
            return False
        has_fraction = parsed.value % 1 != 0 and not parsed.two_ways  # 1.234 may mean 1234.
        if place in self._ids and has_fraction:
            return False
        return not parsed.unit or column.notation.takes_unit_of(parsed)


def _key(cell: str) -> str | float:
    """Return a word in a form for comparing, in which "Red" is "red", and "1.0" is "1"."""
    value = bare(cell)
    return folded(tidy(cell)).removesuffix(".") if value is None else value
