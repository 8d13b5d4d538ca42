"""Reads Orange's tables, whose first three rows give each column's name, type and flags."""

from knngui.files.tables.formats.grid import Declared, Kind, Role
from knngui.files.tables.formats.rows import Rows
from knngui.files.tables.layout.header import TableLayout

_ORANGE_TYPES: dict[str, Kind] = {
    **dict.fromkeys(("continuous", "numeric", "c"), "number"),
    **dict.fromkeys(("discrete", "nominal", "d", "string", "text", "s"), "word"),
    **dict.fromkeys(("time", "t"), "date"),
}
_ORANGE_FLAGS: dict[str, Role] = {
    "": "",
    **dict.fromkeys(("class", "c"), "label"),
    **dict.fromkeys(("meta", "m", "ignore", "i", "weight", "w"), "id"),
}


def orange_layout(rows: Rows) -> TableLayout | None:
    """The layout of rows that start with names, types and flags; None if they do not."""
    if len(rows) < 4:
        return None
    header, types, flags = ([cell.strip() for cell in rows[at]] for at in range(3))
    roles = [_ORANGE_FLAGS.get(flag.partition(" ")[0]) for flag in flags]
    typed = _are_types(types, rows) and not {*header} - {""} <= {*_ORANGE_TYPES}
    # A type may also be a list of the column's values, and a column may have been added by hand.
    classed = "class" in flags and roles.count(None) <= sum(t in _ORANGE_TYPES for t in types) // 2
    if not (classed or (typed and len(types) == len(header))):
        return None
    # A row with no flags at all is empty, and so is not among the rows.
    flagged = classed or (None not in roles and rows.lines[2] == rows.lines[1] + 1)
    declared = {}
    for at in range(len(header)):
        kind = _ORANGE_TYPES.get(types[at], "") if at < len(types) else ""
        role = roles[at] if flagged and at < len(roles) else ""
        declared[at] = Declared(kind, role=role or "")
    return TableLayout(rows.part(slice(2 + flagged, None)), header, len(header), declared=declared)


def _are_types(cells: list[str], rows: Rows) -> bool:
    """Letters such as t and c are data instead, if most come again lower in their columns."""
    given = {(at, cell) for at, cell in enumerate(cells) if cell}
    if not all(cell in _ORANGE_TYPES for _, cell in given):
        return False
    below = {pair for row in rows.part(slice(2, 50)) for pair in enumerate(map(str.strip, row))}
    return 2 * len(given & below) <= len(given)
