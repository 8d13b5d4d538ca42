"""Sentences on what a reading took, left out or guessed."""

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
_CODE = re.compile(r"-9+(\.9+)?|9{3,}(\.9+)?")


class ReadingNote(NamedTuple):
    """`option` names the option, if any, with which the user can overrule what `text` tells."""

    text: str
    option: str = ""


def columns_taken(table: Table, roles: Roles) -> str:
    """Which columns are the features and the label."""
    columns = columns_of(table, roles)
    role = "number to predict" if roles.regression else "label"
    label = f"{columns[roles.label].title} as the {role}"
    features = [columns[at] for at in roles.features]
    names = [f"{c.title} ({len(c.words)} words)" if c.words else c.title for c in features]
    if len(names) == 2 and not any(column.words for column in features):
        return f"Took {names[0]} as x, {names[1]} as y and {label}."
    return f"Took {some(names)} as the feature{'s' * (len(names) > 1)}, and {label}."


def _rows(count: int) -> str:
    return f"{count:,} row{'s' * (count > 1)}"


def notes_on_rows(
    table: Table, roles: Roles, test: Table | None = None, to_answer: bool = False
) -> Iterator[ReadingNote]:
    """Which rows of a table, or of its `test` table, are skipped, set aside or filled."""
    rows, lines = rows_of(table, roles, test), (test or table).lines
    if skipped := lines[rows.skipped].tolist():
        if to_answer and not roles.skip_gaps:
            yield ReadingNote(f"Found no value at all in {_rows(len(skipped))}: {listed(skipped)}.")
        else:
            yield ReadingNote(
                f"Skipped {_rows(len(skipped))} with a missing or unreadable value: "
                f"{listed(skipped)}."
            )
    if not to_answer and (unlabelled := lines[rows.unlabelled].tolist()):
        yield ReadingNote(
            f"Set aside {_rows(len(unlabelled))} with no label: {listed(unlabelled)}."
        )
    if test is None and roles.share is not None:
        share = f"{100 * roles.share.size:g}% of {'them all' if roles.regression else 'each class'}"
        yield ReadingNote(
            f"Took {_rows(len(rows.test))} as the test set: {share}, by seed {roles.share.seed}."
        )
    elif test is None and roles.split is not None:
        mention = table.columns[roles.split].mention
        yield ReadingNote(f"Took {_rows(len(rows.test))} as the test set, as {mention} says.")
    used = np.delete(np.arange(len(lines)), rows.skipped) if to_answer else rows.scored
    if filled := gaps_in(table, roles, used, test):
        counts = some([f"{count:,} in {table.columns[at].mention}" for at, count in filled.items()])
        how = "with the training rows' median or commonest word"
        yield ReadingNote(f"Filled gaps {how}: {counts}.", "gaps")


def gaps_in(table: Table, roles: Roles, rows: Ints, test: Table | None = None) -> dict[int, int]:
    """How many gaps each feature that has any has in some rows of a table, or of its test table."""
    columns = columns_in(table, roles, test)
    gappy = [at for at in roles.features if len(columns[at].gaps)]
    counts = {at: int(np.isin(columns[at].gaps, rows).sum()) for at in gappy}
    return {at: count for at, count in counts.items() if count}


def notes_on_file(cells: Cells) -> Iterator[ReadingNote]:
    """What was guessed or left out while a file was cut into cells."""
    yield from map(ReadingNote, cells.notes)
    if len(cells.sheets) > 1:
        yield ReadingNote(f"Read the sheet {quoted(cells.sheet)}, of {len(cells.sheets)}.", "sheet")
    if cells.encoding in CODE_PAGES and not cells.options.encoding:
        guess = f"{cells.encoding} ({CODE_PAGES[cells.encoding]})"
        yield ReadingNote(f"The text is not UTF-8, and was taken for {guess}.", "encoding")
    if cells.layout.asides:
        yield ReadingNote(
            f"Left out as titles, units, totals or notes: {listed(cells.layout.asides)}."
        )


def notes_on_roles(table: Table, roles: Roles, with_unused: bool = True) -> Iterator[ReadingNote]:
    """What was guessed about the label, which columns are unused, and which values are odd."""
    label = table.columns[roles.label]
    if roles.guessed and (roles.candidates or label_strength(label.name) < SURE_LABEL):
        others = some([table.columns[at].mention for at in roles.candidates])
        also = f" It could also be {others}." if others else ""
        yield ReadingNote(f"The label, {label.mention}, is a guess.{also}", "label")
    if label.kind == "number" and not roles.regression and label.distinct > FEW:
        count = f"{label.distinct:,} numbers"
        yield ReadingNote(f"Took the {count} in {label.mention} for classes.", "regression")
    if roles.picked_from:
        yield ReadingNote(why_optimistic(roles.picked_from))
    if with_unused and (unused := left_out(table, roles)):
        named = some([f"{table.columns[at].mention} ({why})" for at, why in unused.items()])
        yield ReadingNote(f"Left out {named}.", "features")
    yield from notes_on_values(table, roles)
    yield from _lone_classes(table, roles)


def notes_on_values(table: Table, roles: Roles, test: Table | None = None) -> Iterator[ReadingNote]:
    """The spellings that were merged or could not be read, and values that may be codes."""
    every = columns_in(table, roles, test)
    columns = [every[at] for at in (*roles.features, roles.label)]
    for column in columns:
        if column.kind != "word":
            yield from _unreadable(column, (test or table).lines) if not roles.skip_gaps else ()
        elif column.as_words.merged and not column.notation.labels:
            groups = [" = ".join(map(quoted, group)) for group in column.as_words.merged]
            yield ReadingNote(f"In {column.mention}, took {some(groups, most=4)}.", "labels")
    if not roles.regression and (gone := columns[-1].as_words.missing):
        yield ReadingNote(
            f"Took the label {some([quoted(each) for each in gone])} for missing.", "labels"
        )
    yield from _codes_for_missing([column for column in columns if column.kind == "number"])


def _unreadable(column: Column, lines: Ints) -> Iterator[ReadingNote]:
    if not (column.texts and len(column.gaps)):
        return
    places = column.spellings.places
    odd = [
        at for at in np.unique(places[column.gaps]) if not column.notation.is_gap(column.texts[at])
    ]
    if odd:
        texts = some([quoted(column.texts[at].strip()) for at in odd], most=4)
        where = listed(lines[np.isin(places, odd)].tolist())
        yield ReadingNote(f"In {column.mention}, could not read {texts}: {where}.")


def _lone_classes(table: Table, roles: Roles) -> Iterator[ReadingNote]:
    rows = rows_of(table, roles).scored
    if roles.regression or len(rows) < 20:  # Among fewer, a class of one is no surprise.
        return
    label = columns_of(table, roles)[roles.label]
    codes = label.values[rows].astype(np.intp)
    lone = np.flatnonzero(np.bincount(codes) == 1)
    for code in lone if len(lone) <= 3 else ():
        (line,) = table.lines[rows[codes == code]]
        yield ReadingNote(
            f"Only line {line} is in class {quoted(label.words[code])}: is it misspelt?"
        )


def _codes_for_missing(columns: list[Column]) -> Iterator[ReadingNote]:
    """Values such as −999 that stand far from the rest of their column."""
    found: dict[str, list[str]] = {}
    for column in columns:
        values = np.delete(column.values, column.gaps) if len(column.gaps) else column.values
        for value in (float(values.min()), float(values.max())) if len(values) else ():
            if _CODE.fullmatch(code := f"{value:.12g}") and _stands_apart(value, values):
                found.setdefault(code, []).append(quoted(column.title))
    for code, names in found.items():
        yield ReadingNote(
            f"{code} stands far from the rest of {some(names)}: is it missing?", "missing"
        )


def _stands_apart(code: float, values: Floats) -> bool:
    rest = values[values != code]
    if len(rest) < 3:
        return False
    low, high = float(rest.min()), float(rest.max())
    return bool(code <= -99 < 0 <= low or max(low - code, code - high) > 2 * (high - low))


def listed(lines: list[int]) -> str:
    """Ascending line numbers as "lines 2, 5–9 and 14", cut off after a number of runs."""
    numbers = np.array(lines)
    runs = np.split(numbers, np.flatnonzero(np.diff(numbers) != 1)[:_MOST_RUNS] + 1)
    parts = [f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs[:_MOST_RUNS]]
    if len(runs) > _MOST_RUNS:
        parts.append(f"{len(runs[-1]):,} more")
    return f"line{'s' * (len(lines) > 1)} {some(parts, len(parts))}"
