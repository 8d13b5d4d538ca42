"""What the fields Row and Query show, and what typing in them does."""

from contextlib import suppress

import numpy as np

from knngui.scene.data import DataSettings
from knngui.table.cells import tidy
from knngui.table.errors import quoted
from knngui.table.queries import query_cells, query_text
from knngui.table.typed_numbers import typed_number
from knngui.ui.panels.data.query import Query


def row_name(settings: DataSettings) -> str:
    """The id of the row that is picked, or else its line in the file."""
    training, id = settings.rows.training, settings.roles_in_use.id
    row = int(training[min(settings.row, len(training) - 1)])
    if id is not None and not settings.columns[id].notation.is_gap(settings.columns[id].text(row)):
        return settings.columns[id].text(row)
    return str(settings.table.lines[row])


def with_row_named(settings: DataSettings, name: str) -> DataSettings:
    """Ask about the row with this id. A row that has no id goes by its line in the file."""
    training, id = settings.rows.training, settings.roles_in_use.id
    lines, named = settings.table.lines[training], np.zeros(len(training), bool)
    with suppress(ValueError):
        named = lines == typed_number(name, whole=True)
    if id is None:
        fault = f"no row {name} is in use. They run from {lines[0]:,} to {lines[-1]:,}."
    else:
        column = settings.columns[id]
        texts, places = column.spellings.different, column.spellings.places[training]
        has_no_id = np.array([column.notation.is_gap(text) for text in texts])[places]
        named = np.array([tidy(text) == name for text in texts])[places] | (named & has_no_id)
        fault = f"no row in use has {quoted(name)} in {column.mention}."
    if not named.any():
        raise ValueError(fault)
    return settings.asking(int(named.argmax()))


def _cells(settings: DataSettings) -> list[str]:
    """The query as a text for each of the table's columns."""
    if settings.typed:
        return list(settings.typed)
    query, cells = Query.of(settings), [""] * len(settings.columns)
    columns = settings.columns
    for place, value in zip(query.places, query.unshifted().tolist(), strict=True):
        cells[place] = columns[place].written(value)
    return cells


def typed_text(settings: DataSettings) -> str:
    """The query's value in each feature, as it would be typed. A drawing has no text."""
    if Query.of(settings).strokes:
        return ""
    cells = _cells(settings)
    return query_text([cells[place] or "?" for place in settings.roles_in_use.features])


def with_typed(settings: DataSettings, text: str) -> DataSettings:
    """Unused pixels keep their values. With no text, the row is asked again."""
    if not text:
        return settings.asking()
    features, columns, cells = settings.roles_in_use.features, settings.columns, _cells(settings)
    typed = query_cells(text, [columns[place] for place in features])
    for place, cell in zip(features, typed, strict=True):
        cells[place] = cell
    return settings.asking(typed=tuple(cells))
