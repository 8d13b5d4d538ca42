"""Brings the tables of file formats 1 and 2, and the settings that refer to them, to format 3.

Those formats saved a table as an array of features, with the target (the label) apart. A column of
words took one *dimension* of that array for each word: with the words red and blue, a blue row was
saved as 0, 1.

The Real data *panel* is the view of a table. Its settings hold the user's "own" table and a "test"
table, each either in full or as a key into the file's `stored` data.
"""

from typing import Annotated, Any, NamedTuple

import msgspec
import numpy as np

from knngui.files.stored import Compressed, Lines, array_from_json, checked_lines, to_json
from knngui.scene.tables import BUILT_IN, built_in
from knngui.table.column import Column, Numbers
from knngui.table.limits import MAX_CLASSES
from knngui.table.table import Table, number_column, word_column

_NEW_WORD = "(a new word)"
"""Stands for a test table's word that its training table lacks, which was not saved."""


class _OldColumn(NamedTuple):
    """A column's name, and its different words. A column of numbers has no words."""

    name: str
    words: tuple[str, ...] = ()


class _OldTable(msgspec.Struct, forbid_unknown_fields=True):
    """A table as formats 1 and 2 saved it. One with no classes has numbers to predict."""

    name: str
    columns: Annotated[tuple[_OldColumn, ...], msgspec.Meta(min_length=1)]
    label: str
    classes: Annotated[tuple[str, ...], msgspec.Meta(max_length=MAX_CLASSES)]
    features: list[list[float]] | Compressed
    target: list[float] | Compressed
    lines: Lines


def migrate_real_data(panels: list[dict[str, Any]], stored: dict[str, Any]) -> None:
    """Change the settings of some Real data `panels`, and the `stored` tables, in place."""
    tables = {key: _table(value) for key, value in stored.items() if _is_old_table(value)}
    stored.update({key: to_json(table) for key, table in tables.items()})
    for panel in panels:
        panel_tables = {}
        for field in ("own", "test"):
            value = panel.get(field)
            if _is_old_table(value):
                panel_tables[field] = _table(value)
                panel[field] = to_json(panel_tables[field])
            elif isinstance(value, str) and value in tables:
                panel_tables[field] = tables[value]
        # `unticked` holds the indices of the features that the user turned off. `typed` is the
        # query that the user typed, with a number for each dimension.
        source = str(panel.get("source", "digits"))
        unticked = msgspec.convert(panel.pop("unticked", []), set[int])
        typed = msgspec.convert(panel.pop("typed", []), list[float])
        if not (unticked or typed):
            continue
        table = built_in(source) if source in BUILT_IN else panel_tables.get("own")
        if table:
            panel |= _settings(table, unticked, typed)


def _is_old_table(value: Any) -> bool:
    """Tell whether some JSON is a table of format 1 or 2, which alone have "features"."""
    return isinstance(value, dict) and "features" in value


def _settings(table: Table, unticked: set[int], typed: list[float]) -> dict[str, Any]:
    """Return format 3's settings for the `unticked` features and the `typed` query.

    Format 3 has "roles", which list the features that are in use, and keeps the query as texts.
    """
    *columns, label = table.columns
    settings: dict[str, Any] = {}
    if unticked:
        features = [place for place in range(len(columns)) if place not in unticked]
        regression = label.kind != "word"
        settings["roles"] = {"features": features, "label": len(columns), "regression": regression}
    # A column of words had a dimension for each word, and a column of numbers had one.
    widths = [max(len(column.words), 1) for column in columns]
    if len(typed) == sum(widths):
        # Cut the query into each column's dimensions. For a word, argmax finds where the 1 is.
        parts = np.split(np.array(typed), np.cumsum(widths)[:-1])
        texts = [
            column.written(float(part.argmax() if column.words else part[0]))
            for column, part in zip(columns, parts, strict=True)
        ]
        settings["typed"] = [*texts, ""]  # The last column is the label, which a query lacks.
    return settings


def _table(value: Any) -> Table:
    """Check the JSON of an old table, and build a `Table` from it."""
    old = msgspec.convert(value, _OldTable)
    features, target = array_from_json(old.features), array_from_json(old.target)
    widths = [max(len(column.words), 1) for column in old.columns]
    if features.shape != (len(target), sum(widths)) or target.ndim != 1:
        raise ValueError("each row needs a target and a value in each dimension")
    # Cut the features (n, all dimensions) into one array (width, n) for each column.
    parts = np.split(np.ascontiguousarray(features.T), np.cumsum(widths)[:-1])
    columns = [
        _column(old_column, parts[place], place) for place, old_column in enumerate(old.columns)
    ]
    if not old.classes:
        label = number_column(old.label, target, len(columns))
    elif np.isin(target, np.arange(len(old.classes))).all():
        label = word_column(old.label, old.classes, target, len(columns))
    else:
        raise ValueError("each row's target must be the place of one of the classes")
    return Table(old.name, [*columns, label], checked_lines(old.lines))


def _column(old: _OldColumn, dimensions: Numbers, place: int) -> Column:
    """Build a column from its old `dimensions` (width, n). A row's word is the one that has a 1."""
    if not old.words:
        return number_column(old.name, dimensions[0], place)
    is_known = dimensions.any(axis=0)  # A row with only zeros had a word that was not saved.
    codes = np.where(is_known, dimensions.argmax(axis=0), len(old.words))
    words = old.words if is_known.all() else (*old.words, _NEW_WORD)
    return word_column(old.name, words, codes, place)
