"""The view Predictions shows k-NN's answers for rows that have no label.

The student sees each answer beside the neighbours that gave it, and can save all the answers. This
teaches the last step of the work: using the chosen *rule* (k, the distance and the weights) on new
rows. The rows come from a second file (`to_answer`), or are the table's own rows with no label, or
else are its test rows, whose labels stay hidden until the user *uncovers* them.

`page.ask` runs a job in the background, and its result is *fresh* if it is for the
present settings.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Ints
from knngui.model.knn.holding_out import work_out
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Targets, Task
from knngui.scene.data import DataSettings
from knngui.scene.scene import Scene
from knngui.table.errors import some
from knngui.table.tasks import columns_in
from knngui.table.to_answer import ToAnswer, rows_to_answer
from knngui.text.predictions import learnt_from
from knngui.ui.controls import Button, Command
from knngui.ui.panels.common.classes import class_key
from knngui.ui.panels.common.dragging import click_or_drag
from knngui.ui.panels.data import controls
from knngui.ui.panels.data.beside import Listed, draw_listed, page_of_rows
from knngui.ui.panels.data.fitting import (
    MOST_KEYS,
    PUBLISHED,
    ask_task,
    changed,
    class_styles,
    images_shown,
    is_large,
    setup_note,
    target_text,
)
from knngui.ui.panels.view import Contents, View
from knngui.ui.plot.marks import Hint, Series
from knngui.ui.plot.page import HINTS, Area, Page, Plot
from knngui.ui.theme.numbers import counted, percent

CONTENTS = Contents(
    plots={"rows_card": "Answers with their neighbours"},
    headlines={"answered": "Rows answered", "learnt_from": "Rows learnt from"},
    published=PUBLISHED,
)


class Predictions(NamedTuple):
    """The `answers` that the `training` rows give to the rows that were `asked`."""

    training: Task
    rule: Rule
    asked: ToAnswer
    answers: Targets


def predictions(settings: DataSettings) -> Predictions | None:
    """Return the answers that the view lists and saves, or None if there are no rows to answer."""
    asked = _asked(settings)
    if asked is None:
        return None
    return Predictions(settings.setup.task, settings.rule, asked, _answers(settings))


def _asked(settings: DataSettings) -> ToAnswer | None:
    """Return the rows to answer, or None if there are none."""
    test = settings.hold_out.test
    return rows_to_answer(settings.table, settings.roles_in_use, settings.to_answer, test)


@lru_cache(maxsize=1)
def _answers(settings: DataSettings) -> Targets:
    """Return k-NN's answer for each row that is asked.

    The answers are cached for saving. The task is not, as it may be very large.
    """
    task = settings.setup.task
    asked = _asked(settings)
    assert asked is not None
    # `queries` scales the new rows in the same way as the training rows.
    return task.knn(settings.rule).predict(task.queries(asked.rows.points))


def request_of(settings: DataSettings) -> DataSettings:
    """Return the settings without the fields that cannot change an answer.

    Turning a page of the list then costs no new search.
    """
    return settings.but(first_listed=0, cancelled=False, uncovered=None)


def has_rows_to_answer(settings: DataSettings) -> bool:
    """Tell whether there is a file to answer, a row with no label, or a test row."""
    return bool(settings.to_answer or len(settings.rows.unlabelled) or settings.has_test_rows)


def with_neighbours(found: Predictions, places: Ints) -> Listed:
    """Return the answered rows at some indices with their neighbours, and their labels hidden."""
    rows = found.asked.rows
    workings = work_out(found.training, found.rule, rows.points[places])
    return Listed(found.training, rows, places, workings, with_truth=False)


def draw(scene: Scene, page: Page) -> None:
    """Draw the answers, or else say why there are none yet."""
    settings = scene.data
    card = page.card("rows_card", Area(), "Answers")
    is_ready = ask_task(page, settings) is not None and page.fresh("data task")
    is_wanted = has_rows_to_answer(settings) and not settings.cancelled
    found = None
    if is_ready and is_wanted:
        found = page.ask("data predictions", predictions, request_of(settings))
    if found is None:
        page.headline("answered", "Rows answered", None if is_wanted else "0")
        _draw_waiting(card, settings)
    else:
        page.headline("answered", "Rows answered", f"{len(found.answers):,}")
        _draw_answers(card, settings, found)
    page.headline("learnt_from", "Rows learnt from", f"{len(settings.rows.training):,}")


def _draw_waiting(card: Plot, settings: DataSettings) -> None:
    """Say why the card has no answers. A click cancels the search, or begins it again."""
    page = card.page
    if not has_rows_to_answer(settings):
        card.add(Hint("Open a file to answer: it has the same columns, but needs no labels."))
        page.caption("Every row of this table has a label, so there is nothing to answer yet.")
    elif settings.cancelled:
        card.add(Hint("Cancelled." + page.hint(" Click here to answer the rows.")))
        card.on_press = click_or_drag("Answer", lambda scene, _: changed(scene, cancelled=False))
    elif page.progress is not None or is_large(settings):
        text = f"Answering: {percent(page.progress or 0, 0)} done. Click here to cancel."
        card.add(Hint(text), layer=HINTS)
        card.on_press = click_or_drag("Cancel", lambda scene, _: changed(scene, cancelled=True))


def _draw_answers(card: Plot, settings: DataSettings, found: Predictions) -> None:
    """List one page of the answers, and add the legend, the caption and the notes."""
    page = card.page
    count = len(found.answers)
    k = found.rule.k
    shown = page_of_rows(card, settings, np.arange(count), k, counted(count, "answer"), "answers")
    if listed := page.ask("data answered rows", with_neighbours, found, shown):
        # Earlier answers may be for another rule, at which the test is not uncovered.
        is_fresh = page.fresh("data predictions") and page.fresh("data answered rows")
        with_truth = is_fresh and settings.is_uncovered and found.asked.origin == "test"
        draw_listed(card, settings, listed._replace(with_truth=with_truth), k)
    who_voted = learnt_from(len(found.training), len(settings.rows.test))
    card.add(*_series(found))
    classes = found.training.names.classes
    if len(classes) <= MOST_KEYS and not images_shown(settings):  # An image has its class's name.
        card.legend(*(class_key(page.theme, style) for style in class_styles(classes)))
    warning = _empty_features(settings)
    page.caption(f"{warning or _summary(settings, found)} {who_voted}")
    page.note(setup_note(settings), who_voted, warning)


def _series(found: Predictions) -> list[Series]:
    """Return the numbers for an export: each row's answer, or a 1 under its answer's class."""
    lines = found.asked.rows.numbers
    answers = found.answers
    if found.training.regression:
        return [Series("answer", lines, answers)]
    series = []
    for label in np.unique(answers).tolist():
        given = lines[answers == label]
        name = f"answered {found.training.target_name(label)}"
        series.append(Series(name, given, np.ones(len(given))))
    return series


def _empty_features(settings: DataSettings) -> str:
    """Return a warning if the file to answer lacks a feature, or else "".

    That can happen if the feature was ticked after the file was opened.
    """
    if (file := settings.to_answer) is None:
        return ""
    columns = columns_in(settings.table, settings.roles_in_use, file)
    empty = [
        columns[place].mention
        for place in settings.roles_in_use.features
        # `given` counts the values that are not missing.
        if not columns[place].given
    ]
    if not empty:
        return ""
    # At most 3 of the columns are named.
    return f"{file.name} has no value in {some(empty, 3)}, so all its rows are filled alike there."


def _summary(settings: DataSettings, found: Predictions) -> str:
    """Return a sentence that says which rows were answered, and how."""
    task = found.training
    count = len(found.answers)
    if found.asked.origin == "test":
        rows = counted(count, "test row")
    elif settings.to_answer:
        rows = f"{counted(count, 'row')} of {settings.to_answer.name}"
    else:
        rows = f"{counted(count, 'row')} with no label"
    if task.regression:
        least, most = (target_text(task, end) for end in (found.answers.min(), found.answers.max()))
        return f"The answers for the {rows} run from {least} to {most}."
    counts = np.bincount(found.answers)
    commonest = f"{task.names.label} = {target_text(task, counts.argmax())}"
    return f"The commonest answer for the {rows} is {commonest}, given to {counts.max():,}."


def _could_learn_from_more(settings: DataSettings) -> bool:
    """Tell whether test rows are still held out, although other rows are being answered."""
    rows = settings.rows
    return len(rows.test) > 0 and (settings.to_answer is not None or len(rows.unlabelled) > 0)


CONTROLS = (
    *controls.PREDICTIONS,
    Command("open_to_answer", "Open a file to answer…", tip="Rows that have no labels"),
    Button(
        "close_to_answer",
        "Close that file",
        lambda scene: changed(scene, to_answer=None, first_listed=0),
        tip="Answer the table's own rows with no label, or else its test rows",
        visible=lambda scene: scene.data.to_answer is not None,
    ),
    Button(
        "learn_from_all",
        "Learn from all rows",
        lambda scene: scene.but(data=scene.data.with_share(0.0)),
        tip="Stop holding out test rows, so that they vote too. Note the test scores first",
        visible=lambda scene: _could_learn_from_more(scene.data),
    ),
    Command(
        "save_predictions",
        "Save predictions…",
        tip="A CSV file with a line for each row: its id or line, and its answer",
        visible=lambda scene: has_rows_to_answer(scene.data),
    ),
)
VIEW = View("data.predictions", "Predictions", draw, CONTENTS, CONTROLS)
