"""Writes the notes that tell the user what was taken, left out or guessed in reading a table.

The *roles* say which columns are the features and the label. A `test` table is a second file with
the same columns. A *gap* is a missing or unreadable value, and a *line* is a row's number in its
file. A column's *place* is its index, and its `mention` is its name as a message writes it.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from knngui.files.source import CODE_PAGES
from knngui.files.tables.layout.cells import Cells
from knngui.files.tables.names import SURE_LABEL, label_strength
from knngui.files.tables.roles.label import FEW
from knngui.files.tables.roles.reasons import left_out
from knngui.model.arrays import Floats, Ints
from knngui.scene.playground import why_optimistic
from knngui.table.column import Column
from knngui.table.errors import quoted, some
from knngui.table.roles import Roles, columns_of
from knngui.table.table import Table
from knngui.table.tasks import columns_in, rows_of

_MOST_RUNS = 20
"""A note lists at most so many runs of lines, such as 5–9."""
_CODE = re.compile(r"-9+(\.9+)?|9{3,}(\.9+)?")
"""A number that people often write for a missing value: -9, -999, -99.9 or 9999."""
_MOST_LONE_CLASSES = 3
"""If more classes than this have only one row, none of them is reported as misspelt."""


class ReadingNote(NamedTuple):
    """A sentence for the user on how a table was read.

    If the user can change what the sentence tells, `option` names the setting, such as "sheet".
    """

    text: str
    option: str = ""


def columns_taken(table: Table, roles: Roles) -> str:
    """Return a sentence that says which columns are the features and the label."""
    columns = columns_of(table, roles)
    role = "number to predict" if roles.regression else "label"
    label = f"{columns[roles.label].title} as the {role}"
    features = [columns[place] for place in roles.features]
    names = [_title_with_word_count(column) for column in features]
    if len(names) == 2 and not any(column.words for column in features):
        return f"Took {names[0]} as x, {names[1]} as y and {label}."
    noun = "features" if len(names) > 1 else "feature"
    return f"Took {some(names)} as the {noun}, and {label}."


def _title_with_word_count(column: Column) -> str:
    """Return a column's title, with its number of words if it has any: "colour (3 words)"."""
    return f"{column.title} ({len(column.words)} words)" if column.words else column.title


def _rows(count: int) -> str:
    """Write a count as "1 row" or "2,000 rows"."""
    return f"{count:,} rows" if count > 1 else f"{count} row"


def notes_on_rows(
    table: Table, roles: Roles, test: Table | None = None, to_answer: bool = False
) -> Iterator[ReadingNote]:
    """Yield notes on the rows of a table, or of its `test` table, that are skipped or filled.

    Rows `to_answer` need no label, so no note says that they lack one.
    """
    rows = rows_of(table, roles, test)
    lines = (test or table).lines
    if skipped := lines[rows.skipped].tolist():
        if to_answer and not roles.skip_gaps:
            yield ReadingNote(f"Found no value at all in {_rows(len(skipped))}: {listed(skipped)}.")
        else:
            yield ReadingNote(
                f"Skipped {_rows(len(skipped))} with a missing or unreadable value: "
                f"{listed(skipped)}."
            )
    if not to_answer and len(rows.unlabelled):
        unlabelled = lines[rows.unlabelled].tolist()
        yield ReadingNote(
            f"Set aside {_rows(len(unlabelled))} with no label: {listed(unlabelled)}."
        )
    # With no test table, the test rows are a random `share`, or are marked in a `split` column.
    if test is None and roles.share is not None:
        share = f"{100 * roles.share.size:g}% of {'them all' if roles.regression else 'each class'}"
        yield ReadingNote(
            f"Took {_rows(len(rows.test))} as the test set: {share}, by seed {roles.share.seed}."
        )
    elif test is None and roles.split is not None:
        mention = table.columns[roles.split].mention
        yield ReadingNote(f"Took {_rows(len(rows.test))} as the test set, as {mention} says.")
    # The `scored` rows are the training rows and the test rows.
    used = np.delete(np.arange(len(lines)), rows.skipped) if to_answer else rows.scored
    if filled := gaps_in(table, roles, used, test):
        counts = some(
            [f"{count:,} in {table.columns[place].mention}" for place, count in filled.items()]
        )
        how = "with the training rows' median or commonest word"
        yield ReadingNote(f"Filled gaps {how}: {counts}.", "gaps")


def gaps_in(table: Table, roles: Roles, rows: Ints, test: Table | None = None) -> dict[int, int]:
    """Count each feature's gaps in some rows of a table or its test table. Leave out zeros."""
    columns = columns_in(table, roles, test)
    with_gaps = [place for place in roles.features if len(columns[place].gaps)]
    counts = {place: int(np.isin(columns[place].gaps, rows).sum()) for place in with_gaps}
    return {place: count for place, count in counts.items() if count}


def notes_on_file(cells: Cells) -> Iterator[ReadingNote]:
    """Yield notes on what was guessed or left out while a file was cut into cells."""
    yield from map(ReadingNote, cells.notes)
    if len(cells.sheets) > 1:
        yield ReadingNote(f"Read the sheet {quoted(cells.sheet)}, of {len(cells.sheets)}.", "sheet")
    # CODE_PAGES are the encodings besides Unicode. Unless the user named one, it is a guess.
    if cells.encoding in CODE_PAGES and not cells.options.encoding:
        guess = f"{cells.encoding} ({CODE_PAGES[cells.encoding]})"
        yield ReadingNote(f"The text is not UTF-8, and was taken for {guess}.", "encoding")
    if cells.layout.asides:
        yield ReadingNote(
            f"Left out as titles, units, totals or notes: {listed(cells.layout.asides)}."
        )


def notes_on_roles(table: Table, roles: Roles, with_unused: bool = True) -> Iterator[ReadingNote]:
    """Yield notes on a guessed label, on unused columns, and on odd values."""
    label = table.columns[roles.label]
    # A guess needs no note if the name is clear, as "class" is, and no other column is a candidate.
    if roles.guessed and (roles.candidates or label_strength(label.name) < SURE_LABEL):
        others = some([table.columns[place].mention for place in roles.candidates])
        also = f" It could also be {others}." if others else ""
        yield ReadingNote(f"The label, {label.mention}, is a guess.{also}", "label")
    # With many different numbers as classes, the user may have meant regression.
    if label.kind == "number" and not roles.regression and label.distinct > FEW:
        count = f"{label.distinct:,} numbers"
        yield ReadingNote(f"Took the {count} in {label.mention} for classes.", "regression")
    # Axes that were picked for separating the classes make the error look too good, so warn.
    if roles.picked_from:
        yield ReadingNote(why_optimistic(roles.picked_from))
    unused = left_out(table, roles) if with_unused else {}
    if unused:
        named = some([f"{table.columns[place].mention} ({why})" for place, why in unused.items()])
        yield ReadingNote(f"Left out {named}.", "features")
    yield from notes_on_values(table, roles)
    yield from _lone_classes(table, roles)


def notes_on_values(table: Table, roles: Roles, test: Table | None = None) -> Iterator[ReadingNote]:
    """Yield notes on merged spellings, unreadable cells, and numbers that may mean missing."""
    all_columns = columns_in(table, roles, test)
    columns = [all_columns[place] for place in (*roles.features, roles.label)]
    for column in columns:
        if column.kind != "word":
            if not roles.skip_gaps:  # Skipped rows have a note of their own.
                yield from _unreadable(column, (test or table).lines)
        # Spellings such as "Red" and "red" were taken for one word, and the user had not chosen so.
        elif column.as_words.merged and not column.notation.labels:
            groups = [" = ".join(map(quoted, group)) for group in column.as_words.merged]
            yield ReadingNote(f"In {column.mention}, took {some(groups, most=4)}.", "labels")
    label = columns[-1]
    # A text such as NA was read as a missing label, but it could be the name of a class.
    taken_for_missing = [] if roles.regression else label.as_words.missing
    if taken_for_missing:
        yield ReadingNote(
            f"Took the label {some([quoted(text) for text in taken_for_missing])} for missing.",
            "labels",
        )
    yield from _codes_for_missing([column for column in columns if column.kind == "number"])


def _unreadable(column: Column, lines: Ints) -> Iterator[ReadingNote]:
    """Yield a note on cells such as "1.5.2", which are neither values nor marked as missing."""
    if not (column.texts and len(column.gaps)):  # A column with no `texts` has only plain numbers.
        return
    # `places` (n,) has each row's index among the column's different `texts`.
    places = column.spellings.places
    odd = [
        place
        for place in np.unique(places[column.gaps])
        if not column.notation.is_gap(column.texts[place])
    ]
    if odd:
        texts = some([quoted(column.texts[place].strip()) for place in odd], most=4)
        where = listed(lines[np.isin(places, odd)].tolist())
        yield ReadingNote(f"In {column.mention}, could not read {texts}: {where}.")


def _lone_classes(table: Table, roles: Roles) -> Iterator[ReadingNote]:
    """Yield a note on each class that has only one row, as "setosaa" may have beside "setosa"."""
    rows = rows_of(table, roles).scored
    if roles.regression or len(rows) < 20:  # Among fewer, a class of one is no surprise.
        return
    label = columns_of(table, roles)[roles.label]
    codes = label.values[rows].astype(np.intp)
    lone = np.flatnonzero(np.bincount(codes) == 1)
    if len(lone) > _MOST_LONE_CLASSES:
        return
    for code in lone:
        (line,) = table.lines[rows[codes == code]]
        yield ReadingNote(
            f"Only line {line} is in class {quoted(label.words[code])}: is it misspelt?"
        )


def _codes_for_missing(columns: list[Column]) -> Iterator[ReadingNote]:
    """Yield a note on each value such as −999 that stands far from the rest of its column."""
    columns_with_code: dict[str, list[str]] = {}
    for column in columns:
        values = np.delete(column.values, column.gaps) if len(column.gaps) else column.values
        if not len(values):
            continue
        # A number that stands for "missing" lies outside the real values, so only the ends count.
        for value in (float(values.min()), float(values.max())):
            code = f"{value:.12g}"
            if _CODE.fullmatch(code) and _stands_apart(value, values):
                columns_with_code.setdefault(code, []).append(quoted(column.title))
    for code, names in columns_with_code.items():
        yield ReadingNote(
            f"{code} stands far from the rest of {some(names)}: is it missing?", "missing"
        )


def _stands_apart(code: float, values: Floats) -> bool:
    """Tell whether a number lies far outside the range of the other values.

    It does if it is −99 or less while no other is negative, or is over twice that range away.
    """
    rest = values[values != code]
    if len(rest) < 3:  # So few values do not show what the usual range is.
        return False
    low, high = float(rest.min()), float(rest.max())
    if code <= -99 and low >= 0:
        return True
    distance = max(low - code, code - high)
    return distance > 2 * (high - low)


def listed(lines: list[int]) -> str:
    """Write ascending line numbers as "lines 2, 5–9 and 14".

    A *run* is a stretch of consecutive numbers, such as 5–9. After `_MOST_RUNS` runs, the remaining
    lines are only counted.
    """
    numbers = np.array(lines)
    run_starts = np.flatnonzero(np.diff(numbers) != 1) + 1
    runs = np.split(numbers, run_starts[:_MOST_RUNS])  # The last part holds all that is left.
    parts = [f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs[:_MOST_RUNS]]
    if len(runs) > _MOST_RUNS:
        parts.append(f"{len(runs[-1]):,} more")
    noun = "lines" if len(lines) > 1 else "line"
    return f"{noun} {some(parts, most=len(parts))}"
