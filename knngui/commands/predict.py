"""`knngui predict`: the answers to queries, with the working."""

import json
import sys
from argparse import Namespace
from typing import Any

import numpy as np

from knngui.commands.arguments import UsageError
from knngui.commands.source import Source, load_setup
from knngui.commands.terminal import print_columns, progress
from knngui.files.predictions import check_not_an_input, write_predictions
from knngui.model.knn.holding_out import HoldOut, work_out
from knngui.model.knn.task import Task
from knngui.table.errors import one_line
from knngui.table.queries import typed_query
from knngui.table.roles import columns_of
from knngui.table.tasks import rows_of
from knngui.table.to_answer import ToAnswer, asked_rows, rows_to_answer
from knngui.text.predictions import answer_text, learnt_from
from knngui.text.working import written
from knngui.text.working_json import as_json

_MOST_WORKINGS = 10
"""More unlabelled rows than this, like a test file, get one line each."""


def run(options: Namespace) -> None:
    """Print the answers, or write them to the output file."""
    if options.output:
        check_not_an_input(options.output, [options.file, options.test])
    (task, rule, hold_out), source = load_setup(options)
    if not len(task):
        raise UsageError("The scene has no points to answer with.")
    asked = _typed(options.query, task, source) if options.query else _rows(source, hold_out)
    rows = asked.rows
    is_long = options.output or source.test or len(rows) > _MOST_WORKINGS
    with progress("Answering"):
        if options.json or options.query or not is_long:
            workings = work_out(task, rule, rows.points)
            answers = np.array([working.answer for working in workings])
        else:
            workings, answers = [], task.knn(rule).predict(task.queries(rows.points))
    if options.output:
        write_predictions(options.output, asked, answers)
    lines = [] if options.query else rows.numbers.tolist()
    if options.json:
        places = [{"line": line} for line in lines] or [{}] * len(rows)
        found = [place | as_json(each) for place, each in zip(places, workings, strict=True)]
        print(json.dumps(found, indent=2))
        if source.notes:  # The list has no place for them.
            source.tell(sys.stderr)
        return
    source.tell()
    if voters := learnt_from(len(task), len(rows_of(source.table, source.roles).test)):
        print(voters)
    if options.output:
        count = f"{len(rows):,} answer{'s' * (len(rows) > 1)}"
        print(one_line(f"Wrote {count} to {options.output}."))
    elif not workings:
        _print_answers(rows, answers.tolist())
    titles = options.query or [f"on line {line}" for line in lines]
    for title, working in zip(titles, workings, strict=False):
        print(f"\nQuery {one_line(title)}")
        for line in written(working).lines():
            print(f"  {line}")


def _typed(texts: list[str], task: Task, source: Source) -> ToAnswer:
    """The typed queries as rows that have no label."""
    columns = columns_of(source.table, source.roles)
    features = [columns[at] for at in source.roles.features]
    try:
        points = np.array([typed_query(text, features) for text in texts])
    except ValueError as error:
        raise UsageError(str(error)) from error
    no_labels = np.full(len(points), np.nan if task.regression else -1)
    return ToAnswer(Task(points, no_labels, task.regression, names=task.names), "typed")


def _rows(source: Source, hold_out: HoldOut) -> ToAnswer:
    """The rows of the test file, or else those that the Predictions view answers."""
    table, roles = source.table, source.roles
    if test := source.test:
        every = np.arange(len(test.table))
        rows = np.delete(every, test.rows.skipped) if roles.skip_gaps else every
        return ToAnswer(asked_rows(table, roles, rows, test.table), "file")
    asked = rows_to_answer(table, roles, source.to_answer, hold_out.test)
    if asked is None:
        raise UsageError("There is nothing to answer. Add --query or --test, or label some rows ?.")
    return asked


def _print_answers(rows: Task, answers: list[Any]) -> None:
    """A line for each row, with its own label beside the answer if any row has one."""
    known = ~np.isnan(rows.targets) if rows.regression else rows.targets >= 0
    header = [rows.names.id if rows.row_id(0) and rows.names.id else "line", "answer", "true"]
    table = [
        [
            str(rows.row_name(place)),
            answer_text(rows, answer),
            answer_text(rows, rows.targets[place]) if known[place] else "?",
        ]
        for place, answer in enumerate(answers)
    ]
    shown = 3 if known.any() else 2
    print()
    print_columns([row[:shown] for row in [header, *table]], "><<"[:shown])
