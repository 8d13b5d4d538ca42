"""The data of a copied script: loaded from scikit-learn, written out, or saved beside it.

The script is the one that script.py writes. A column of words holds a whole number, or "code", for
each word.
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
    """Return the data that scikit-learn lacks, by their names in the script. Words stay codes.

    Only the features and the label are among them, since a script is often handed on.
    """
    arrays = {}
    for part, task in _own_tasks(settings).items():
        arrays[f"X_{part}"] = task.points
        arrays[f"y_{part}"] = _labels(task)
    return arrays


def needs_a_file(settings: DataSettings) -> bool:
    """Tell whether the data are too many to stand in the script."""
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
        dtype = ", dtype=object" if task.words else ""
        yield f"X_{part} = np.array({rows}{dtype})"
        yield f"y_{part} = np.array({_labels(task).tolist()})"


def written_row(task: Task, row: Floats, as_codes: bool = False) -> list[float | str]:
    """Return a row (d,) as the script has it: with its words spelt out, unless `as_codes`."""
    values: list[float | str] = []
    for place, value in enumerate(row.tolist()):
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
    # Test rows that are a share of scikit-learn's table are picked by the script itself.
    if hold_out.test is not None and (tasks or settings.test):
        tasks["test"] = hold_out.test
    return tasks


def _is_in_scikit_learn(settings: DataSettings) -> bool:
    """Tell whether scikit-learn has the table, with the same label and kinds of columns."""
    if settings.source not in IN_SCIKIT_LEARN:
        return False
    roles = settings.roles_in_use
    plain = plain_roles(settings.table)
    # The four parts that are reset here may differ, and the script can still use that table.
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
