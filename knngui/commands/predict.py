"""`knngui predict`: the answers to queries, with the working."""

import json
import sys
from argparse import Namespace
from typing import Any

import numpy as np

from knngui.commands.arguments import UsageError
from knngui.commands.source import Source, load_setup
from knngui.commands.terminal import print_columns, progress
from knngui.table.errors import one_line
from knngui.files.tables.queries import typed_query
from knngui.model.datasets.dataset import Dataset
from knngui.model.knn.holding_out import HoldOut, work_out
from knngui.text.working import written
from knngui.text.working_json import as_json

_MOST_WORKINGS = 10
"""More unlabelled rows than this, like a test file, get one line each."""


def run(options: Namespace) -> None:
    """Print the answers."""
    (task, rule, hold_out), source = load_setup(options)
    data = source.dataset
    if not len(task):
        raise UsageError("The scene has no points to answer with.")
    rows = _typed(options.query, data) if options.query else _rows(source, hold_out)
    brief = not (options.json or options.query) and (source.test or len(rows) > _MOST_WORKINGS)
    with progress("Answering"):
        answers = task.knn(rule).predict(task.queries(rows.features)) if brief else None
        workings = [] if brief else work_out(task, rule, rows.features)
    if options.json:
        places = [{} if options.query else {"line": line} for line in rows.lines.tolist()]
        found = [place | as_json(each) for place, each in zip(places, workings, strict=True)]
        print(json.dumps(found, indent=2))
        if source.notes:  # The list has no place for them.
            source.tell(sys.stderr)
        return
    source.tell()
    if answers is not None:
        _print_answers(rows, answers.tolist())
    titles = options.query or [f"on line {line}" for line in rows.lines]
    for title, working in zip(titles, workings, strict=False):
        print(f"\nQuery {one_line(title)}")
        for line in written(working).lines():
            print(f"  {line}")


def _typed(texts: list[str], data: Dataset) -> Dataset:
    try:
        features = np.array([typed_query(text, data.columns) for text in texts])
    except ValueError as error:
        raise UsageError(str(error)) from error
    return Dataset(features, np.full(len(texts), -1), np.arange(len(texts)), data.columns)


def _rows(source: Source, hold_out: HoldOut) -> Dataset:
    """The rows of the test file, or a scene's test rows, or else the table's that have no label."""
    if source.test:
        return source.test.rows
    if hold_out.test is not None:
        return Dataset.of(hold_out.test)
    if source.reading is None or (rows := source.reading.rows).labelled.all():
        raise UsageError("There is nothing to answer. Add --query or --test, or label some rows ?.")
    return rows.with_rows(~rows.labelled)


def _print_answers(rows: Dataset, answers: list[Any]) -> None:
    """A line for each row, with its own label beside the answer if any row has one."""

    def text(target: Any) -> str:
        return f"{target:.6g}" if rows.regression else rows.classes[target]

    known, shown = rows.labelled, 2 + rows.labelled.any()
    table = [
        [str(line), text(answer), text(truth) if labelled else "?"]
        for line, answer, truth, labelled in zip(
            rows.lines, answers, rows.target, known, strict=True
        )
    ]
    print()
    print_columns([row[:shown] for row in [["line", "answer", "true"], *table]], "><<"[:shown])
