"""Writes k-NN's answers as CSV, for the window and for `knngui predict` alike.

An *answer* is the class or the number that k-NN predicts for a row. An *id* is a row's name.
"""

from collections.abc import Iterable
from pathlib import Path

from knngui.files.csv_out import write_rows
from knngui.files.same_file import is_one_of
from knngui.model.knn.task import Targets
from knngui.table.errors import FileError
from knngui.table.to_answer import ToAnswer


def write_predictions(path: Path, asked: ToAnswer, answers: Targets, share: float = 0.0) -> None:
    """Write a line for each row, in order: its id if the rows have ids, and then its answer.

    `share` is the fraction of the table that was picked at random as test rows, or 0. The user
    cannot know which rows those are. So if they have no ids, each answer follows the row's line
    number in the table's file.
    """
    rows = asked.rows
    header = [rows.names.label]
    columns = [[rows.target_name(answer) for answer in answers.tolist()]]
    if rows.ids is not None and any(rows.ids):
        header.insert(0, rows.names.id)
        columns.insert(0, rows.ids.tolist())
    elif asked.origin == "test" and share:  # The rows are the table's own test set.
        header.insert(0, "line")
        columns.insert(0, [str(line) for line in rows.numbers.tolist()])
    write_rows(path, header, zip(*columns, strict=True))


def check_not_an_input(path: Path, inputs: Iterable[Path | None]) -> None:
    """Raise a `FileError` if writing to `path` would replace one of the files that were read."""
    if is_one_of(path, inputs):
        raise FileError(
            f"The answers would replace {path.name}, which they are made from. Choose another name."
        )
