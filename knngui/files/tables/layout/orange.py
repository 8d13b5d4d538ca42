"""Reads the tables of the program Orange, whose first rows give the names, types and flags.

mass        colour      fruit
continuous  discrete    discrete
                        class
120         red         apple

The type "continuous" means numbers, and "discrete" means words. A *flag* says what a column is for:
"class" marks the label. The row of flags may be absent.
"""

from knngui.files.tables.formats.grid import Declared, DeclaredKind, Role
from knngui.files.tables.formats.rows import Rows
from knngui.files.tables.layout.header import TableLayout

_ORANGE_TYPES: dict[str, DeclaredKind] = {
    **dict.fromkeys(("continuous", "numeric", "c"), "number"),
    **dict.fromkeys(("discrete", "nominal", "d", "string", "text", "s"), "word"),
    **dict.fromkeys(("time", "t"), "date"),
}
"""The kind of column for each of Orange's types."""
_ORANGE_FLAGS: dict[str, Role] = {
    "": "",
    **dict.fromkeys(("class", "c"), "label"),
    **dict.fromkeys(("meta", "m", "ignore", "i", "weight", "w"), "id"),
}
"""The role for each of Orange's flags. Here "id" stands for any column that is no feature."""


def orange_layout(rows: Rows) -> TableLayout | None:
    """Return the layout of rows that start with names, types and flags, or else None."""
    if len(rows) < 4:  # Three rows describe the columns, and at least one must hold data.
        return None
    header, types, flags = ([cell.strip() for cell in rows[index]] for index in range(3))
    # A flag may have more words after it. The role is None for a cell that is no flag.
    roles = [_ORANGE_FLAGS.get(flag.partition(" ")[0]) for flag in flags]
    header_is_types = all(name in _ORANGE_TYPES for name in header if name)
    has_types = _are_types(types, rows) and not header_is_types and len(types) == len(header)
    # The flag "class" is a second sign of Orange's format. It is needed because a type may also be
    # a list of the column's values, which `_are_types` does not accept. A few cells that are not
    # flags are allowed, because a column may have been added by hand.
    known_types = sum(cell in _ORANGE_TYPES for cell in types)
    has_class_flag = "class" in flags and roles.count(None) <= known_types // 2
    if not (has_class_flag or has_types):
        return None
    # A row with no flags at all is empty, and has been dropped. So the third row can hold the flags
    # only if it is on the very next line of the file.
    follows_types = rows.lines[2] == rows.lines[1] + 1
    has_flags = has_class_flag or (None not in roles and follows_types)
    declared = {}
    for place in range(len(header)):
        kind = _ORANGE_TYPES.get(types[place], "") if place < len(types) else ""
        role = roles[place] if has_flags and place < len(roles) else ""
        declared[place] = Declared(kind, role=role or "")
    first_data_row = 3 if has_flags else 2
    data = rows.part(slice(first_data_row, None))
    return TableLayout(data, header, len(header), declared=declared)


def _are_types(cells: list[str], rows: Rows) -> bool:
    """Tell whether the cells of the second row are Orange's types.

    Letters such as t and c are data instead, if most come again in the first 50 rows of their
    columns.
    """
    # Both sets hold pairs of a column's index and a cell's text.
    given = {(place, cell) for place, cell in enumerate(cells) if cell}
    if not all(cell in _ORANGE_TYPES for _, cell in given):
        return False
    below = {pair for row in rows.part(slice(2, 50)) for pair in enumerate(map(str.strip, row))}
    return len(given & below) <= len(given) / 2
