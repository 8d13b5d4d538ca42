"""Tells the header 0,1,2 that pandas writes from a data row that happens to count up.

pandas is a library for tables. It numbers the columns from 0 if they have no names, and may write a
first column, the *index*, that numbers the rows.
"""

from knngui.table.cells import bare, is_missing

_ALWAYS_A_HEADER = 10
"""A row that counts 0, 1, 2 through this many columns is always taken for a header."""
_ENOUGH_ROWS = 5
"""This many rows are enough to show which values are usual in a column."""


def has_index_column(row: list[str]) -> bool:
    """Tell whether a row is ",0,1,2", which pandas writes above its index and its columns."""
    return len(row) > 1 and not row[0].strip() and _counts_from_zero(row[1:])


def is_pandas_header(row: list[str], sample: list[list[str]]) -> bool:
    """Tell whether a row numbers the columns from 0, and does not fit among a `sample` of the rows.

    "0,1,2" is a header above rows such as "5.1,3.5,setosa", but is data among rows such as "1,0,2".
    """
    indexed = has_index_column(row)
    if not indexed and not (len(row) > 1 and _counts_from_zero(row)):
        return False
    others = [other for other in sample if other != row]
    if not others:
        return False
    columns = list(zip(*others, strict=True))
    if indexed and all(columns[0]) and len(set(columns[0])) == len(others):
        return True  # The first column is an index: every row has another value there.
    if len(row) >= _ALWAYS_A_HEADER:
        return True
    misfits = sum(_stands_out(cell, column) for cell, column in zip(row, columns, strict=True))
    # With enough rows, one cell that is unlike its column is proof. With fewer, most must be.
    if len(others) >= _ENOUGH_ROWS:
        return misfits > 0
    return misfits > len(row) / 2


def _counts_from_zero(row: list[str]) -> bool:
    """Tell whether a row's cells are exactly 0, 1, 2 and so on."""
    return all(cell.strip() == str(place) for place, cell in enumerate(row))


def _stands_out(cell: str, column: tuple[str, ...]) -> bool:
    """Tell whether a whole number is unlike the other cells of its column, as 0 is among 170s."""
    given = [other.strip() for other in column if not is_missing(other)]
    if not given or not cell.strip() or cell.strip() in given:
        return False
    whole = [other for other in given if other.removeprefix("-").isdecimal()]
    if len(whole) <= len(given) / 4:  # The column holds words, or numbers with decimals.
        return True
    if len(given) < _ENOUGH_ROWS:
        return False
    values = [value for other in given if (value := bare(other)) is not None]
    if not values:
        return True
    low, high = min(values), max(values)
    # The number is far off if its distance from the other values is more than their whole range.
    far_off = max(low - int(cell), int(cell) - high) > max(high - low, 1)
    # If each value comes five times on average, the column holds classes. The cell is not among
    # them, as was checked at the start.
    new_class = len(set(given)) <= len(given) / 5
    return far_off or new_class
