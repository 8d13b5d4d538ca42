"""Writes k-NN's answers as CSV, for the window and for `knngui predict` alike."""

import os
from collections.abc import Iterable
from pathlib import Path

from knngui.files.csv_out import write_rows
from knngui.model.knn.task import Targets, Task
from knngui.table.errors import FileError


def write_predictions(path: Path, rows: Task, answers: Targets) -> None:
    """Write a line for each row, in order: its id if the rows have ids, and then its answer."""
    header = [rows.names.label]
    columns = [[rows.target_name(answer) for answer in answers.tolist()]]
    if rows.ids is not None and any(rows.ids):
        header.insert(0, rows.names.id)
        columns.insert(0, rows.ids.tolist())
    write_rows(path, header, zip(*columns, strict=True))


def check_not_an_input(path: Path, inputs: Iterable[Path | None]) -> None:
    """Raise a `FileError` if writing to `path` would replace one of the files that were read."""
    existing = [each for each in inputs if each and os.path.exists(each)]
    if os.path.exists(path) and any(path.samefile(each) for each in existing):
        raise FileError(
            f"The answers would replace {path.name}, which they are made from. Choose another name."
        )
