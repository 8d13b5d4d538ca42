"""The data of a copied script: loaded from scikit-learn, written out, or saved beside it."""

from collections.abc import Iterator
from math import isnan
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from knngui.files.atomic import replacing
from knngui.model.arrays import Floats
from knngui.model.knn.task import Task
from knngui.scene.data import DataSettings
from knngui.table.errors import one_line, some
from knngui.table.roles import plain_roles

MOST_VALUES = 50_000
"""A script holds this many values at most. More go into a file beside it."""
IN_SCIKIT_LEARN = ("digits", "wine", "iris")


def arrays_of(settings: DataSettings) -> dict[str, NDArray[Any]]:
    """The data that scikit-learn does not carry, by the script's names. Words are their codes.

    Only the features and the label are among them, since a script is often handed on.
    """
    arrays = {}
    for part, task in _own_tasks(settings).items():
        arrays[f"X_{part}"], arrays[f"y_{part}"] = task.points, _labels(task)
    return arrays


def needs_a_file(settings: DataSettings) -> bool:
    """Whether the data are too many to stand in the script."""
    return sum(array.size for array in arrays_of(settings).values()) > MOST_VALUES


def write_arrays(path: Path, settings: DataSettings) -> None:
    """Save the data for a script to load."""
    with replacing(path) as temporary, temporary.open("wb") as file:
        np.savez(file, allow_pickle=False, **arrays_of(settings))


def data_lines(settings: DataSettings, file: Path | None) -> Iterator[str]:
    """The lines that make `X_train` and `y_train`, and `X_test` and `y_test` if there are any."""
    names = settings.setup.task.names
    yield one_line(f"# The label is {names.label}. The columns are {some(names.columns, 20)}.")
    if _is_carried(settings):
        yield from _loading_lines(settings)
    if file:
        yield f"saved = np.load({str(file)!r})"
        yield from (f'{name} = saved["{name}"]' for name in arrays_of(settings))
        return
    for part, task in _own_tasks(settings).items():
        rows = [written_row(task, row) for row in task.points]
        yield f"X_{part} = np.array({rows}{', dtype=object' if task.words else ''})"
        yield f"y_{part} = np.array({_labels(task).tolist()})"


def written_row(task: Task, row: Floats, as_codes: bool = False) -> list[float | str]:
    """A row (d,) as the script has it: with its words spelt out, unless they stay codes."""
    values: list[float | str] = []
    for place, value in enumerate(row.tolist()):
        word = None if as_codes or isnan(value) else task.word(place, value)
        is_whole = value % 1 == 0 and abs(value) < 2**31  # NumPy could overflow with larger ones.
        values.append(word if word is not None else int(value) if is_whole else value)
    return values


def _labels(task: Task) -> NDArray[Any]:
    return task.targets if task.regression else np.array(task.names.classes)[task.targets]


def _own_tasks(settings: DataSettings) -> dict[str, Task]:
    """The rows that the script must bring along, as "train" and "test"."""
    task, _, hold_out = settings.setup
    tasks = {} if _is_carried(settings) else {"train": task}
    if hold_out.test is not None and (tasks or settings.test):
        tasks["test"] = hold_out.test
    return tasks


def _is_carried(settings: DataSettings) -> bool:
    """Whether scikit-learn has the table, with the same label and the same kinds of columns."""
    if settings.source not in IN_SCIKIT_LEARN:
        return False
    roles, plain = settings.roles_in_use, plain_roles(settings.table)
    return roles.but(features=plain.features, id=None, skip_gaps=False, share=None) == plain


def _loading_lines(settings: DataSettings) -> Iterator[str]:
    """The lines that take a built-in table from scikit-learn, and split it as knngui does."""
    features, test_rows = settings.roles_in_use.features, settings.rows.test
    yield f"X, y = load_{settings.source}(return_X_y=True)"
    yield f"y = np.array({list(settings.setup.task.names.classes)})[y]"
    if features != plain_roles(settings.table).features:
        yield f"X = X[:, {list(features)}]"
    if len(test_rows):
        yield f"is_test = np.isin(np.arange(len(y)), {test_rows.tolist()})"
        yield "X_train, y_train = X[~is_test], y[~is_test]"
        yield "X_test, y_test = X[is_test], y[is_test]"
    else:
        yield "X_train, y_train = X, y"
