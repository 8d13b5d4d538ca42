"""The controls of the three views."""

import numpy as np

from knngui.model.datasets.images import images_of
from knngui.scene.real_data import MAX_FOLDS, MAX_SHIFT, OWN, DataSettings
from knngui.scene.scene import Scene
from knngui.scene.tables import BUILT_IN
from knngui.ui.controls import (
    Button,
    Choice,
    Command,
    Note,
    Number,
    Option,
    Row,
    Section,
    Ticks,
    Toggle,
)
from knngui.ui.controls.base import part_binding
from knngui.ui.controls.copy_working import CopyWorking
from knngui.ui.controls.query import Query as QueryField
from knngui.ui.panels.common.metric import k_control, k_remark, metric_control, weights_control
from knngui.ui.panels.common.sampling import seed_control
from knngui.ui.panels.data.fitting import changed, images_shown, is_large
from knngui.ui.panels.data.pad import cleared
from knngui.ui.panels.data.query import Query
from knngui.ui.theme.numbers import counted, typed

_SPREADS = (0.1, 0.2, 0.3, 0.5, 0.7, 1.0, 1.5, 2.0, 3.0, 5.0, 10.0)


def _sources(scene: Scene) -> list[Option]:
    options = [Option(name, table.title) for name, table in BUILT_IN.items()]
    return [*options, Option(OWN, own.name)] if (own := scene.data.own) else options


def _about_the_table(scene: Scene) -> str:
    data, source = scene.data.dataset, BUILT_IN.get(scene.data.source)
    origin = f"Data: {source.credit}" if source else f"Label: {data.label}"
    return f"{counted(len(data), 'row')}, {counted(len(data.columns), 'column')}. {origin}"


def _about_k(scene: Scene) -> str:
    data = scene.data.dataset
    remark = k_remark(scene.data.rule, len(data), len(data.classes))
    return remark.replace("regions", "answers").replace("point", "row")


def _has_images(scene: Scene) -> bool:
    return images_shown(scene.data) is not None


def _with_line(settings: DataSettings, line: int) -> DataSettings:
    lines = settings.dataset.lines
    if line not in lines:
        raise ValueError(f"no row {line:,} is in use. They run from {lines[0]:,} to {lines[-1]:,}.")
    return settings.asking(int(np.argmax(lines == line)))


def _line(settings: DataSettings) -> int:
    return int(settings.dataset.lines[min(settings.row, len(settings.dataset) - 1)])


def _next_row(scene: Scene) -> Scene:
    return scene.but(data=scene.data.asking((scene.data.row + 1) % len(scene.data.dataset)))


def _query_text(settings: DataSettings) -> str:
    """The query's values in the ticked columns, as they would be typed."""
    data, query = settings.dataset, Query.of(settings)
    if query.strokes:
        return ""
    ends = np.cumsum([len(column.words) or 1 for column in data.columns]).tolist()
    values, cells = query.unshifted(data).tolist(), []
    for at in settings.ticked:
        words, end = data.columns[at].words, ends[at]
        word = words and words[int(np.argmax(values[end - len(words) : end]))]
        cells.append(f'"{word}"' if "," in word else str(word or typed(values[end - 1], 12)))
    return ", ".join(cells)


def _with_query(settings: DataSettings, text: str) -> DataSettings:
    """The columns that are not ticked keep their values. With no text, the row is asked again."""
    from knngui.files.tables.queries import typed_query  # A start need not load the reader.

    if not text:
        return settings.asking()
    data = settings.dataset
    values = Query.of(settings).unshifted(data).copy()
    columns = tuple(data.columns[at] for at in settings.ticked)
    values[np.isin(data.column_of, settings.ticked)] = typed_query(text, columns)
    return settings.asking(typed=tuple(values.tolist()))


def _measures(scene: Scene) -> list[Option]:
    options = [Option("leave-one-out", "Leave-one-out"), Option("folds", "Folds")]
    return (
        [*options, Option("test", f"Test: {test.name}")] if (test := scene.data.test) else options
    )


_TABLE = Row(
    "table",
    (
        Choice(
            "source",
            "Data",
            part_binding("data", lambda settings: settings.source, DataSettings.with_source),
            _sources,
            tip="A built-in table, or the one that you opened",
        ),
        Note("credit", _about_the_table, lines=3),
    ),
    "Data",
    stacked=True,
)
_RULE = (
    k_control("data.rule.k"),
    Note("k_note", _about_k),
    metric_control("data.rule.p"),
    weights_control("data.rule.weights"),
    Toggle(
        "standardise",
        "Standardise columns",
        "data.standardise",
        tip="Measure each column in its own standard deviations",
    ),
)
_COLUMNS = Section(
    "columns",
    "Columns",
    (
        Ticks(
            "ticks",
            "Columns in use",
            "data.unticked",
            lambda scene: scene.data.dataset.names,
            150,
            tip="Only ticked columns count. Select several to tick them together",
        ),
        Row(
            "all_columns_or_images",
            (
                Button("tick_all", "Tick all", lambda scene: changed(scene, unticked=())),
                Toggle(
                    "as_images",
                    "As images",
                    "data.as_images",
                    tip="Show each row as a square image, or as a table",
                    visible=lambda scene: images_of(scene.data.dataset) is not None,
                ),
            ),
        ),
    ),
)
_FILES = Row(
    "files",
    (
        Command("open", "Open a table…", tip="Use all the columns of a table of your own"),
        Command("copy_python", "Copy as Python", tip="A scikit-learn script for these settings"),
    ),
)
_CANCEL = Toggle(
    "cancelled",
    "Cancel the long search",
    "data.cancelled",
    tip="Stop measuring the error, until this is unticked",
    visible=lambda scene: scene.data.cancelled or is_large(scene.data),
)
_SHIFTS = range(-MAX_SHIFT, MAX_SHIFT + 1)

NEIGHBOURS = (
    _TABLE,
    _FILES,
    *_RULE,
    Section(
        "the_query",
        "The query",
        (
            Row(
                "picking",
                (
                    Number(
                        "row",
                        "Row",
                        part_binding("data", _line, _with_line),
                        limits=(0, 10**9),
                        tip="The row to ask about, by its line in the file",
                    ),
                    Button("next_row", "Next example", _next_row),
                ),
            ),
            QueryField(
                "query",
                "Query",
                part_binding("data", _query_text, _with_query),
                longest=2**20,
                example=lambda scene: "values",
                tip="A value for each ticked column, with commas between",
            ),
            CopyWorking("copy_working"),
            Row(
                "shift",
                (
                    Number("shift_x", "Shift x", "data.shift.0", _SHIFTS, tip="Pixels right"),
                    Number("shift_y", "Shift y", "data.shift.1", _SHIFTS, tip="Pixels down"),
                ),
                "Shift",
                stacked=True,
                visible=_has_images,
            ),
            Button("clear", "Clear the drawing", cleared, visible=_has_images),
        ),
        open=True,
    ),
    _COLUMNS,
)

ERRORS = (
    _TABLE,
    _FILES,
    *_RULE,
    Choice("measure", "Error by", "data.measure", _measures, tip="Which rows answer each row"),
    Number(
        "folds",
        "Folds",
        "data.folds",
        range(2, 21),
        (2, MAX_FOLDS),
        tip="Into how many parts the rows are shuffled",
        visible=lambda scene: scene.data.measure == "folds",
    ),
    Command("open_test", "Open a test file…", tip="Other rows, with the same columns"),
    _CANCEL,
    _COLUMNS,
)

DIMENSIONS = (
    _TABLE,
    _FILES,
    *_RULE,
    Number(
        "spread",
        "Noise",
        "data.spread",
        _SPREADS,
        tip="The size of a column of noise: 1 is the real columns' own spread",
    ),
    seed_control("data.seed", "Picks the noise"),
    _CANCEL,
    _COLUMNS,
)
