"""Gives a generated script its data: from scikit-learn, written out, or in a file beside it.

script.py writes the script, which repeats the user's k-NN with the library scikit-learn. A column
of words (categories) holds a whole number, or "code", for each word. A `Task` holds some rows'
features and labels, and the *roles* say which columns of the table those are.
"""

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
"""The built-in tables that come with scikit-learn too."""
_MOST_NAMED = 20
"""The script's comment names at most so many columns."""


def arrays_of(settings: DataSettings) -> dict[str, NDArray[Any]]:
    """Return the arrays that the script cannot load from scikit-learn, by names such as X_train.

    Words stay codes. Only the features and the label are included, because a script is often given
    to other people, who should not get the unused columns.
    """
    arrays = {}
    for part, task in _own_tasks(settings).items():
        arrays[f"X_{part}"] = task.points
        arrays[f"y_{part}"] = _labels(task)
    return arrays


def needs_a_file(settings: DataSettings) -> bool:
    """Tell whether the data have too many values to be written in the script itself."""
    return sum(array.size for array in arrays_of(settings).values()) > MOST_VALUES


def write_arrays(path: Path, settings: DataSettings) -> None:
    """Save the data for a script to load."""
    with replacing(path) as temporary, temporary.open("wb") as file:
        np.savez(file, allow_pickle=False, **arrays_of(settings))


def data_lines(settings: DataSettings, file: Path | None) -> Iterator[str]:
    """Yield the lines that make `X_train` and `y_train`, and any `X_test` and `y_test`."""
    names = settings.setup.task.names
    columns = some(names.columns, _MOST_NAMED)
    yield one_line(f"# The label is {names.label}. The columns are {columns}.")
    if _is_in_scikit_learn(settings):
        yield from _loading_lines(settings)
    if file:
        yield f"saved = np.load({str(file)!r})"
        yield from (f'{name} = saved["{name}"]' for name in arrays_of(settings))
        return
    for part, task in _own_tasks(settings).items():
        rows = [written_row(task, row) for row in task.points]
        dtype = ", dtype=object" if task.words else ""  # The rows may mix words and numbers.
        yield f"X_{part} = np.array({rows}{dtype})"
        yield f"y_{part} = np.array({_labels(task).tolist()})"


def written_row(task: Task, row: Floats, as_codes: bool = False) -> list[float | str]:
    """Return a row (d,) as the script has it: with its words spelt out, unless `as_codes`."""
    values: list[float | str] = []
    for place, value in enumerate(row.tolist()):
        # `task.word` gives None in a column of numbers.
        word = None if as_codes or isnan(value) else task.word(place, value)
        if word is not None:
            values.append(word)
        elif value % 1 == 0 and abs(value) < 2**31:  # NumPy could overflow with larger integers.
            values.append(int(value))
        else:
            values.append(value)
    return values


def _labels(task: Task) -> NDArray[Any]:
    """Return each row's label: its class's name, or its number in regression."""
    return task.targets if task.regression else np.array(task.names.classes)[task.targets]


def _own_tasks(settings: DataSettings) -> dict[str, Task]:
    """Return the rows that the script cannot load from scikit-learn, as "train" and "test"."""
    task, _, hold_out = settings.setup
    tasks = {} if _is_in_scikit_learn(settings) else {"train": task}
    # If the test rows are a random part of scikit-learn's table, the script picks them itself. They
    # are needed here only if the table is the user's own, or if they come from a test file.
    test_file = settings.test
    if hold_out.test is not None and (tasks or test_file):
        tasks["test"] = hold_out.test
    return tasks


def _is_in_scikit_learn(settings: DataSettings) -> bool:
    """Tell whether scikit-learn has the table, with the same label and kinds of columns."""
    if settings.source not in IN_SCIKIT_LEARN:  # `source` is a built-in table's name, or "own".
        return False
    roles = settings.roles_in_use
    plain = plain_roles(settings.table)
    # The script can cope with other features, an id, skipped rows and a random test set. So those
    # four choices are reset, and all the rest must be as in the table's default roles.
    return roles.but(features=plain.features, id=None, skip_gaps=False, share=None) == plain


def _loading_lines(settings: DataSettings) -> Iterator[str]:
    """Yield the lines that take a built-in table from scikit-learn, and split it as knngui does."""
    features = settings.roles_in_use.features
    test_rows = settings.rows.test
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
