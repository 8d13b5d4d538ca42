"""Which columns are x, y and the label: as the user names them, or else as suggested."""

from typing import NamedTuple

from knngui.files.errors import FileError, quoted
from knngui.files.tables.cells import folded, words
from knngui.files.tables.names import SURE_LABEL, label_strength
from knngui.files.tables.profiles import Profile, profiles
from knngui.files.tables.table import Table


class Choice(NamedTuple):
    """Three columns, counted from 0; and the decimal mark, if the table leaves it open."""

    x: int
    y: int
    label: int
    decimal: str = ""

    @property
    def columns(self) -> tuple[int, int, int]:
        """x, y and the label."""
        return self.x, self.y, self.label


def choose(
    table: Table, x: str | None = None, y: str | None = None, label: str | None = None
) -> Choice:
    """The columns given by name or by number from 1, and the best guess for the others."""
    asked = [x, y, label]
    count = len(table.header)
    # Columns may be called 0, 1 and 2: numbers are places only if all that were given can be.
    by_number = all(_position(text, count) is not None for text in asked if text is not None)
    at_x, at_y, at_label = given = [
        None if text is None else _find(table, text, by_number) for text in asked
    ]
    columns = profiles(table) if None in given else []
    free = [column for column in columns if column.index not in given]
    if len(free) < given.count(None):
        raise FileError(
            f"{table.name}: It has only {len(columns)} column{'s' * (len(columns) != 1)}. "
            "A table needs three: x, y and a label."
        )
    axes_needed = [at_x, at_y].count(None)
    if at_label is None:
        best = _best_label(free, axes_needed)
        if best.is_id:
            raise FileError(
                f"{table.name}: Besides its ids, it has no three columns for x, y and a label. "
                "Choose the columns yourself, or a table with two numbers and a class in each row."
            )
        at_label = best.index
    axes = [column for column in free if column.index != at_label]
    axes.sort(key=_axis_rank, reverse=True)
    axes = sorted(axes[:axes_needed], key=_axis_order)
    if any(column.is_id for column in axes):
        raise FileError(
            f"{table.name}: It has no two columns of numbers besides its ids and labels. "
            "Choose the columns for x and y yourself, or a table with two measurements."
        )
    at_x = axes[0].index if at_x is None else at_x
    at_y = axes[-1].index if at_y is None else at_y
    return Choice(at_x, at_y, at_label)


def is_obvious(table: Table, choice: Choice) -> bool:
    """Whether there are just three columns, and only one of them can be meant as the label."""
    columns = {column.index: column for column in profiles(table)}
    if set(columns) != set(choice.columns):
        return False
    x, y, label = (columns[index] for index in choice.columns)
    if not (x.numeric and y.numeric and label.categorical):
        return False
    if label_strength(label.name) or (folded(x.name), folded(y.name)) == ("x", "y"):
        return True
    rivals = label.numeric and (x.categorical or y.categorical)
    return not (rivals or x.like_id or y.like_id)


def _best_label(columns: list[Profile], axes_needed: int) -> Profile:
    """The likeliest label. Each test in `rank` only breaks the ties of those before it."""
    measures = {column.index for column in columns if column.numeric and not column.is_id}
    has_x = any(folded(column.name) == "x" for column in columns)

    def rank(column: Profile) -> tuple[float, ...]:
        strength = label_strength(column.name)
        classes = column.categorical and column.distinct > 1
        return (
            min(len(measures - {column.index}), axes_needed),
            not column.is_id,
            strength == SURE_LABEL,
            classes and column.filled > 0.5,
            column.categorical,
            strength or (folded(column.name) == "y" and not has_x),
            column.distinct < len(column.labels),
            not column.numeric,
            column.index == columns[-1].index,
            column.index == columns[0].index,
            column.index,
        )

    best = max(columns, key=rank)
    # Where a column spells out the classes that another numbers, the names are better.
    twins = (c for c in columns if best.numeric and not c.numeric and _same_classes(c, best))
    return next(twins, best)


def _same_classes(a: Profile, b: Profile) -> bool:
    pairs = set(zip(a.labels.tolist(), b.labels.tolist(), strict=True))
    return not a.is_id and 1 < len(pairs) == a.distinct == b.distinct < len(a.labels)


def _axis_rank(column: Profile) -> tuple[float, ...]:
    return (
        not column.is_id,
        column.numeric,
        folded(column.name) in ("x", "y"),
        not column.like_id,
        column.distinct > 1,
        column.filled > 0.5,
        not column.categorical or column.distinct > len(column.labels) / 2,
        -column.index,
    )


def _axis_order(column: Profile) -> tuple[int, int]:
    return {"x": 0, "y": 2}.get(folded(column.name), 1), column.index


def _position(text: str, count: int) -> int | None:
    digits = text.strip()
    fits = digits.isdecimal() and len(digits) < 9 and 1 <= int(digits) <= count
    return int(digits) - 1 if fits else None


def _find(table: Table, text: str, by_number: bool) -> int:
    """A column by its exact name, by its name however spelt, or by its number."""
    position = _position(text, len(table.header))
    for key in () if by_number else (str, folded, words):
        found = [i for i, name in enumerate(table.header) if name and key(name) == key(text)]
        if len(found) == 1:
            return found[0]
        if found:
            raise FileError(
                f"{table.name}: Columns {found[0] + 1} and {found[1] + 1} are both called "
                f"{quoted(text)}. Give the number of the one that you mean."
            )
    if position is not None:
        return position
    names = [quoted(name) for name in table.header if name]
    listed = f"one of {', '.join(names[:12])}{', …' * (len(names) > 12)}, or " * bool(names)
    raise FileError(
        f"{table.name}: It has no column {quoted(text)}. "
        f"Give {listed}a number from 1 to {len(table.header)}."
    )
