"""The controls of the views of Real data.

The shared controls come first. Each public tuple after them is the column of controls of the view
of that name. A text such as "data.rule.k" is the path of the setting that a control edits.
"""

from dataclasses import replace

from knngui.scene.data import MAX_SHIFT, OWN, DataSettings
from knngui.scene.scene import Scene
from knngui.scene.tables import BUILT_IN
from knngui.table.images import images_of
from knngui.ui.controls import (
    Button,
    Choice,
    Command,
    Note,
    Number,
    Option,
    Row,
    Section,
    TextField,
    Toggle,
)
from knngui.ui.controls.base import part_binding
from knngui.ui.controls.copying import CopyText, CopyWorking
from knngui.ui.controls.query import QueryField
from knngui.ui.panels.common.metric import k_control, k_remark, metric_control, weights_control
from knngui.ui.panels.common.sampling import seed_control
from knngui.ui.panels.data.fitting import SCALED, images_shown, is_large
from knngui.ui.panels.data.holding_out_controls import HOLDING_OUT, TEST_ROWS
from knngui.ui.panels.data.label_controls import LABEL
from knngui.ui.panels.data.pad import cleared
from knngui.ui.panels.data.query_fields import row_name, typed_text, with_row_named, with_typed
from knngui.ui.panels.data.role_edits import with_gaps_skipped
from knngui.ui.theme.numbers import counted

_SPREADS = (0.1, 0.2, 0.3, 0.5, 0.7, 1.0, 1.5, 2.0, 3.0, 5.0, 10.0)
"""The stops of the slider Noise, in multiples of the real columns' standard deviation."""


def _sources(scene: Scene) -> list[Option]:
    """Return an option for each built-in table, and one for the user's own if there is one."""
    options = [Option(name, table.title) for name, table in BUILT_IN.items()]
    if scene.data.own:  # The table that the user has opened.
        options.append(Option(OWN, scene.data.own.name))
    return options


def _about_the_table(scene: Scene) -> str:
    """Return a note with the table's size, and its credit or else the name of its label."""
    settings = scene.data
    source = BUILT_IN.get(scene.data.source)
    noun = "training row" if settings.has_test_rows else "row"
    roles = settings.roles_in_use
    rows = counted(len(settings.rows.training), noun)
    # The label is `guessed` if neither the user nor the file said which column it is.
    label = f"Label{', a guess' if roles.guessed else ''}: {settings.table.titles[roles.label]}"
    origin = f"Data: {source.credit}" if source else label
    return f"{rows}, {counted(len(roles.features), 'feature')}. {origin}"


def _about_k(scene: Scene) -> str:
    """Return the playground's remark on this k, in words that suit a table."""
    settings = scene.data
    # The different words in the label's column are the classes.
    classes = settings.columns[settings.roles_in_use.label].words
    remark = k_remark(settings.rule, len(settings.rows.training), len(classes))
    return remark.replace("regions", "answers").replace("point", "row")


def _has_images(scene: Scene) -> bool:
    """Tell whether the rows are shown as images."""
    return images_shown(scene.data) is not None


def _can_be_images(scene: Scene) -> bool:
    """Tell whether the rows could be shown as images.

    `images_of` returns None unless the table's columns look like the pixels of a square image.
    """
    return images_of(scene.data.table, scene.data.roles_in_use) is not None


def _next_row(scene: Scene) -> Scene:
    """Make the next training row the query. After the last comes the first."""
    return scene.but(data=scene.data.asking((scene.data.row + 1) % len(scene.data.rows.training)))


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
_K = k_control("data.rule.k"), Note("k_note", _about_k)
_SCALING = Choice(
    "standardise",  # Saved lessons know the control by this name.
    "Scaling",
    "data.scaling",
    [Option(scaling, words.capitalize()) for scaling, words in SCALED.items()],
    columns=3,
    tip="Measure each column in its own unit, in standard deviations, or from 0 to 1",
)
_DISTANCE = (
    # The cosine distance always uses p = 2, so p cannot be chosen with it.
    replace(metric_control("data.rule.p"), enabled=lambda scene: not scene.data.cosine),
    Toggle(
        "cosine",
        "Cosine",
        part_binding("data", lambda settings: settings.cosine, DataSettings.with_cosine),
        tip="Compare directions: scale each row to length 1, and then use p = 2",
    ),
    weights_control("data.rule.weights"),
)
_FOLDED_DISTANCE = Section("distance", "Distance and weights", _DISTANCE)
_RULE = (*_K, *_DISTANCE, _SCALING)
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
    # It shows only for a table that is slow to measure, or while it is ticked.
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
                    TextField(
                        "row",
                        "Row",
                        part_binding("data", row_name, with_row_named),
                        tip="The row to ask about, by its id, or else by its line in the file",
                    ),
                    Button("next_row", "Next example", _next_row),
                ),
            ),
            QueryField(
                "query",
                "Query",
                part_binding("data", typed_text, with_typed),
                longest=2**20,
                example=lambda scene: "values",
                tip="A value for each feature, with commas between. ? is a gap",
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
    Toggle(
        "as_images",
        "As images",
        "data.as_images",
        tip="Show each row as a square image, or as a table",
        visible=_can_be_images,
    ),
)

_MEASURING = (
    _TABLE,
    _FILES,
    *_K,
    _SCALING,
    _FOLDED_DISTANCE,
    HOLDING_OUT,
)

ERRORS = (*_MEASURING, _CANCEL)

SCORES = (
    *_MEASURING,
    CopyText(
        "copy_scores", "Copy the scores", "scores_card", "the scores", tip="As text, for a report"
    ),
    _CANCEL,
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
)

COLUMNS = (
    _TABLE,
    _FILES,
    *LABEL,
    *TEST_ROWS,
    Choice(
        "gaps",
        "Gaps",
        part_binding("data", lambda settings: settings.roles_in_use.skip_gaps, with_gaps_skipped),
        (Option(False, "Fill them"), Option(True, "Skip their rows")),
        tip="Fill a gap with the training rows' median or commonest word, or leave its row out",
    ),
    *_K,
    _SCALING,
    _FOLDED_DISTANCE,
    _CANCEL,
)

PREDICTIONS = (_TABLE, _FILES, *_RULE, _CANCEL)
