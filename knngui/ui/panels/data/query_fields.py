"""The fields Row and Query of the view Neighbours: what they show, and what typing does.

A *place* is the index of a column in the table, and an *id* is a column that gives each row a name.
A *gap* is a missing value, and a column's `notation` knows which texts (such as "NA") mean one.
"""

from contextlib import suppress

import numpy as np

from knngui.scene.data import DataSettings
from knngui.table.cells import tidy
from knngui.table.errors import quoted
from knngui.table.queries import query_cells, query_text
from knngui.table.typed_numbers import typed_number
from knngui.ui.panels.data.query import Query


def row_name(settings: DataSettings) -> str:
    """Return the id of the row that is picked, or else its line in the file."""
    training = settings.rows.training
    id_place = settings.roles_in_use.id
    row = int(training[min(settings.row, len(training) - 1)])
    if id_place is not None:
        ids = settings.columns[id_place]
        if not ids.notation.is_gap(ids.text(row)):
            return ids.text(row)
    return str(settings.table.lines[row])


def with_row_named(settings: DataSettings, name: str) -> DataSettings:
    """Return the settings in which the query is the training row with this id.

    A row that has no id goes by its line in the file. If no row matches, this raises ValueError.
    """
    training = settings.rows.training
    id_place = settings.roles_in_use.id
    lines = settings.table.lines[training]
    matches = np.zeros(len(training), bool)
    # If the name is not a whole number, it matches no line.
    with suppress(ValueError):
        matches = lines == typed_number(name, whole=True)
    if id_place is None:
        fault = f"no row {name} is in use. They run from {lines[0]:,} to {lines[-1]:,}."
    else:
        column = settings.columns[id_place]
        # Each different text is tested once, and the result is then spread over the rows.
        texts = column.spellings.different
        text_of_row = column.spellings.places[training]
        has_no_id = np.array([column.notation.is_gap(text) for text in texts])[text_of_row]
        has_this_id = np.array([tidy(text) == name for text in texts])[text_of_row]
        matches = has_this_id | (matches & has_no_id)
        fault = f"no row in use has {quoted(name)} in {column.mention}."
    if not matches.any():
        raise ValueError(fault)
    return settings.asking(int(matches.argmax()))  # `argmax` finds the first True.


def _cells(settings: DataSettings) -> list[str]:
    """Return the query as a text for each of the table's columns."""
    if settings.typed:  # A query that the user typed is already kept in this form.
        return list(settings.typed)
    query = Query.of(settings)
    cells = [""] * len(settings.columns)
    columns = settings.columns
    for place, value in zip(query.places, query.unshifted().tolist(), strict=True):
        cells[place] = columns[place].written(value)
    return cells


def typed_text(settings: DataSettings) -> str:
    """Return the query's value in each feature, as it would be typed. A drawing has no text."""
    if Query.of(settings).strokes:
        return ""
    cells = _cells(settings)
    return query_text([cells[place] or "?" for place in settings.roles_in_use.features])


def with_typed(settings: DataSettings, text: str) -> DataSettings:
    """Return the settings in which the query has the values that were typed in `text`.

    Unused pixels keep their values. With no text, the picked row is the query again.
    """
    if not text:
        return settings.asking()  # With no arguments, this drops what was typed or drawn.
    features = settings.roles_in_use.features
    columns = settings.columns
    cells = _cells(settings)
    typed = query_cells(text, [columns[place] for place in features])
    for place, cell in zip(features, typed, strict=True):
        cells[place] = cell
    return settings.asking(typed=tuple(cells))
