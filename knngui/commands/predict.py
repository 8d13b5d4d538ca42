"""`knngui predict`: prints the answers to queries.

A query is a row whose label k-NN is to find. Its "working" is how the answer comes about: the
neighbours, their distances and their votes. The task is the training rows with their labels, and
the rule is k, the distance and the weights.
"""

import json
import sys
from argparse import Namespace
from collections.abc import Sequence
from typing import Any

import numpy as np

from knngui.commands.arguments import UsageError
from knngui.commands.source import Source, load_setup
from knngui.commands.terminal import print_columns, progress
from knngui.files.predictions import check_not_an_input, write_predictions
from knngui.model.knn.holding_out import HoldOut, work_out
from knngui.model.knn.task import Task
from knngui.model.knn.working import Working
from knngui.table.errors import one_line
from knngui.table.queries import typed_query
from knngui.table.roles import columns_of
from knngui.table.tasks import rows_of
from knngui.table.to_answer import ToAnswer, asked_rows, rows_to_answer
from knngui.text.predictions import answer_text, learnt_from
from knngui.text.working import written
from knngui.text.working_json import as_json

_MOST_WORKINGS = 10
"""With more unlabelled rows than this, each gets one line, and no working."""


def run(options: Namespace) -> None:
    """Print the answers, or write them to the output file.

    The workings are computed for --json, for --query, and for a few unlabelled rows of the table.
    Otherwise only the answers are, which is quicker.
    """
    if options.output:
        check_not_an_input(options.output, [options.file, options.test])
    setup, source = load_setup(options)
    task, rule, hold_out = setup
    if not len(task):
        raise UsageError("The scene has no points to answer with.")
    if options.query:
        asked = _typed_queries(options.query, task, source)
    else:
        asked = _untyped_queries(source, hold_out)
    rows = asked.rows

    has_test_file = source.test is not None
    is_long = options.output or has_test_file or len(rows) > _MOST_WORKINGS
    with progress("Answering"):
        if options.json or options.query or not is_long:
            workings = work_out(task, rule, rows.points)
            answers = np.array([working.answer for working in workings])
        else:
            workings = []
            answers = task.knn(rule).predict(task.queries(rows.points))
    if options.output:
        write_predictions(options.output, asked, answers)

    lines = [] if options.query else rows.numbers.tolist()  # A typed query is on no file's line.
    if options.json:
        _print_json(workings, lines, source)
        return
    source.tell()  # Print the notes on how the files were read.
    held_out = rows_of(source.table, source.roles).test
    # If the table keeps some rows for a test, say that those rows have no vote.
    if who_votes := learnt_from(len(task), len(held_out)):
        print(who_votes)
    if options.output:
        noun = "answers" if len(rows) > 1 else "answer"
        print(one_line(f"Wrote {len(rows):,} {noun} to {options.output}."))
    elif not workings:
        _print_answers(rows, answers.tolist())
    titles = options.query or [f"on line {line}" for line in lines]
    _print_workings(workings, titles)


def _print_json(workings: Sequence[Working], lines: list[int], source: Source) -> None:
    """Print a JSON list of the workings. Each begins with its query's line, if there are any."""
    objects = [as_json(working) for working in workings]
    if lines:
        objects = [{"line": line} | fields for line, fields in zip(lines, objects, strict=True)]
    print(json.dumps(objects, indent=2))
    if source.notes:  # The notes go to stderr, so that stdout stays valid JSON.
        source.tell(sys.stderr)


def _print_workings(workings: Sequence[Working], titles: Sequence[str]) -> None:
    """Print each working under its query's title. `workings` is empty if none were computed."""
    for title, working in zip(titles, workings, strict=False):
        print(f"\nQuery {one_line(title)}")
        for line in written(working).lines():
            print(f"  {line}")


def _typed_queries(texts: list[str], task: Task, source: Source) -> ToAnswer:
    """Return the texts of --query as rows that have no label."""
    columns = columns_of(source.table, source.roles)
    features = [columns[place] for place in source.roles.features]
    try:
        points = np.array([typed_query(text, features) for text in texts])
    except ValueError as error:
        raise UsageError(str(error)) from error
    # "No label" is NaN for a number, and -1 for a class.
    no_labels = np.full(len(points), np.nan if task.regression else -1)
    return ToAnswer(Task(points, no_labels, task.regression, names=task.names), "typed")


def _untyped_queries(source: Source, hold_out: HoldOut) -> ToAnswer:
    """Return the rows to answer if there is no --query.

    Those are the rows of the test file. Without one, they are the rows that the window would answer
    in its view "Predictions", such as those whose label is "?".
    """
    table, roles = source.table, source.roles
    if test := source.test:
        every = np.arange(len(test.table))
        # Rows that lack a value are left out only if the user chose that. Otherwise it is filled.
        rows = np.delete(every, test.rows.skipped) if roles.skip_gaps else every
        return ToAnswer(asked_rows(table, roles, rows, test.table), "file")
    # `to_answer` holds any rows to answer that were saved with the scene.
    asked = rows_to_answer(table, roles, source.to_answer, hold_out.test)
    if asked is None:
        raise UsageError("There is nothing to answer. Add --query or --test, or label some rows ?.")
    return asked


def _print_answers(rows: Task, answers: list[Any]) -> None:
    """Print a line for each row, with its true label beside the answer if any row has one."""
    # A row with no label has NaN for a number, and -1 for a class.
    has_label = ~np.isnan(rows.targets) if rows.regression else rows.targets >= 0
    # Rows are named by their id column if there is one, and else by their line in the file.
    has_ids = rows.row_id(0) and rows.names.id
    table = [[rows.names.id if has_ids else "line", "answer", "true"]]
    for place, answer in enumerate(answers):
        truth = answer_text(rows, rows.targets[place]) if has_label[place] else "?"
        table.append([str(rows.row_name(place)), answer_text(rows, answer), truth])
    print()
    # In "><<", each sign aligns one column: ">" to the right, and "<" to the left.
    if has_label.any():
        print_columns(table, "><<")
    else:
        print_columns([row[:2] for row in table], "><")
