"""`knngui predict`: the answers to queries, with the working."""

import json
import sys
from argparse import Namespace
from typing import Any

import numpy as np

from knngui.commands.arguments import UsageError
from knngui.commands.source import Source, load_setup
from knngui.commands.terminal import print_columns, progress
from knngui.model.arrays import Floats
from knngui.model.knn.holding_out import HoldOut, work_out
from knngui.model.knn.task import Task
from knngui.table.errors import one_line
from knngui.table.queries import typed_query
from knngui.table.roles import columns_of
from knngui.table.tasks import task_on
from knngui.text.working import written
from knngui.text.working_json import as_json

_MOST_WORKINGS = 10
"""More unlabelled rows than this, like a test file, get one line each."""


def run(options: Namespace) -> None:
    """Print the answers."""
    (task, rule, hold_out), source = load_setup(options)
    if not len(task):
        raise UsageError("The scene has no points to answer with.")
    rows = None if options.query else _rows(source, hold_out)
    queries = _typed(options.query, source) if rows is None else rows.points
    brief = not (options.json or options.query) and (source.test or len(queries) > _MOST_WORKINGS)
    with progress("Answering"):
        answers = task.knn(rule).predict(task.queries(queries)) if brief else None
        workings = [] if brief else work_out(task, rule, queries)
    lines = [] if rows is None else rows.numbers.tolist()
    if options.json:
        places = [{"line": line} for line in lines] or [{}] * len(queries)
        found = [place | as_json(each) for place, each in zip(places, workings, strict=True)]
        print(json.dumps(found, indent=2))
        if source.notes:  # The list has no place for them.
            source.tell(sys.stderr)
        return
    source.tell()
    if rows is not None and answers is not None:
        _print_answers(rows, answers.tolist())
    titles = options.query or [f"on line {line}" for line in lines]
    for title, working in zip(titles, workings, strict=False):
        print(f"\nQuery {one_line(title)}")
        for line in written(working).lines():
            print(f"  {line}")


def _typed(texts: list[str], source: Source) -> Floats:
    columns = columns_of(source.table, source.roles)
    features = [columns[at] for at in source.roles.features]
    try:
        return np.array([typed_query(text, features) for text in texts])
    except ValueError as error:
        raise UsageError(str(error)) from error


def _rows(source: Source, hold_out: HoldOut) -> Task:
    """The rows of the test file, or else the table's that have no label, or else its test rows."""
    table, roles = source.table, source.roles
    if test := source.test:
        every = np.arange(len(test.table))
        rows = np.delete(every, test.rows.skipped) if roles.skip_gaps else every
        return task_on(table, roles, rows, test.table)
    if source.reading and len(unlabelled := source.reading.rows.unlabelled):
        return task_on(table, roles, unlabelled)
    if hold_out.test is None:
        raise UsageError("There is nothing to answer. Add --query or --test, or label some rows ?.")
    return hold_out.test


def _print_answers(rows: Task, answers: list[Any]) -> None:
    """A line for each row, with its own label beside the answer if any row has one."""

    def text(target: Any) -> str:
        return f"{target:.6g}" if rows.regression else rows.names.classes[target]

    known = ~np.isnan(rows.targets) if rows.regression else rows.targets >= 0
    header = [rows.names.id if rows.row_id(0) and rows.names.id else "line", "answer", "true"]
    table = [
        [
            str(rows.row_name(place)),
            text(answer),
            text(rows.targets[place]) if known[place] else "?",
        ]
        for place, answer in enumerate(answers)
    ]
    shown = 3 if known.any() else 2
    print()
    print_columns([row[:shown] for row in [header, *table]], "><<"[:shown])
