"""What a training set tells of its test file, which is often too small to speak for itself."""

from dataclasses import replace

from knngui.table.errors import quoted
from knngui.table.cells import Number, bare, folded, is_missing, number, tidy
from knngui.files.tables.formats.separators import splitter
from knngui.files.tables.layout.cells import Cells
from knngui.files.tables.profile import Profile, is_code
from knngui.files.tables.reading import Reading
from knngui.model.datasets.dataset import Dataset

Form = list[int]
"""For each column of a test file, its place in the training table."""


class Training:
    """`source` is where `dataset` came from, if a table. It is a `Guide` to the test file."""

    def __init__(self, dataset: Dataset, source: Reading | None) -> None:
        self.dataset, count = dataset, len(dataset.columns)
        self.features, self.label = [*range(count)], count
        self.encoding = source.table.encoding if source else ""
        self.profiles: list[Profile] = []
        self.width, self._missing = count + 1, ""
        if source and source.choice.label is not None:
            self.features, self.label = [*source.choice.features], source.choice.label
            self.profiles, self.width = source.table.columns, source.table.width
            self._missing = source.table.options.missing
        self._used = [*self.features, self.label]
        self._names = dict(zip(self._used, [*dataset.names, dataset.label], strict=True))
        words = zip(self._used, [*(c.words for c in dataset.columns), dataset.classes], strict=True)
        self._words = {at: set(map(_key, each)) for at, each in words if each}

    def forms(self, width: int) -> list[Form]:
        """The ways to take so many columns by place, beginning with the most usual."""
        whole, ids = [*range(self.width)], {c.index for c in self.profiles if self._is_id(c.index)}
        less = [[at for at in whole if at not in gone] for gone in ({self.label}, ids)]
        every = map(tuple, [whole, less[0], self.features, less[1], sorted(self._used)])
        return [[*form] for form in dict.fromkeys(every) if len(form) == width]

    def mention(self, at: int) -> str:
        """A column of the training table, as a message names it."""
        return self.profiles[at].mention if self.profiles else quoted(self._names[at])

    def suits(self, form: Form, table: Cells) -> bool:
        """Whether most cells of each column are such as training has in its place."""
        for at, column in zip(form, table.columns, strict=False):
            cells = [cell for cell in column.values if cell]
            if 2 * sum(self._fits(at, cell) for cell in cells) < len(cells):
                return False
        return True

    def heads(self, row: list[str]) -> bool | None:
        cells = [folded(tidy(cell)) for cell in row]
        if {folded(name) for name in self.dataset.names} <= {*cells}:
            names = {at: folded(name) for at, name in self._names.items()}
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
        if separator == "," and any("," in cell for c in self._numeric for cell in c.values):
            return True
        rows = map(splitter(separator), cut)
        paired = any(self._is_data(form, row) for row in rows for form in self.forms(len(row)))
        return not paired or bool(self.heads(lines[:1]))

    def with_notation(self, table: Cells, places: list[int | None]) -> Cells:
        """It reads 1,250 as training would, unless it shows a decimal mark that training lacks.

        `places` are those of the features and the label in it.
        """
        shown = {c.index: _numbers(c) for c in self._numeric}
        marks = {
            n.mark
            for at, numbers in shown.items()
            for n in numbers
            if n.mark and not (n.two_ways and self.profiles[at].notation.thousands[n.mark])
        }
        own = [n for c in table.columns if c.numeric for n in _numbers(c) if n.mark]
        if any(n.mark not in marks and not n.two_ways for n in own):
            return table
        settled: dict[int, dict[str, bool]] = {}
        for place, at in zip(places, self._used, strict=True):
            if place is None or not (numbers := shown.get(at)) or table.options.decimal:
                continue
            if marks or any(n.mark for n in numbers):
                usual = self.profiles[at].notation.thousands
                settled[place] = {m: said for m, said in usual.items() if said is not None}
            elif all(abs(n.value) >= 100 for n in numbers):  # Beside 950, 1.250 is no decimal.
                settled[place] = dict.fromkeys(".,", True)
        return replace(table, thousands=settled)

    @property
    def _numeric(self) -> list[Profile]:
        return [column for column in self.profiles if column.numeric]

    def _is_id(self, at: int) -> bool:
        return at not in self._names and (self.profiles[at].is_id or self.profiles[at].like_id)

    def _is_data(self, form: Form, row: list[str]) -> bool:
        """Whether it has numbers where they belong, and no new word unless beside a known one."""
        found = [
            (at in self._words, self._fits(at, cell))
            for at, cell in zip(form, row, strict=True)
            if at in self._names and not (is_missing(cell) or is_code(cell, self._missing))
        ]
        if 2 * len(found) < len(self.features) + 1 or (False, False) in found:  # Or a title.
            return False
        return (True, True) in found or (True, False) not in found

    def _fits(self, at: int, cell: str) -> bool:
        if at in self._words:
            return _key(cell) in self._words[at]
        found, column = number(cell), self.profiles[at] if self.profiles else None
        if column and not column.numeric:
            return bare(cell) is None
        if column and found and self._is_id(at) and found.value % 1 and not found.two_ways:
            return False
        return found is not None and found.unit in ("", column.notation.unit if column else "")


def _key(cell: str) -> str | float:
    value = bare(cell)
    return folded(tidy(cell)).removesuffix(".") if value is None else value


def _numbers(column: Profile) -> list[Number]:
    return list(filter(None, map(number, column.values)))
