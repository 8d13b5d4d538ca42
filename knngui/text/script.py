"""Writes the table and settings of the Real data panel as a script for the library scikit-learn.

Each function whose name ends in `_lines` yields one part of the script, mostly from a `Setup`. That
holds the `task` (the training rows), the `rule` (k, the weights of the votes, and the p of the
distance, where 2 is Euclidean), and the `hold_out` (the rows that are kept apart to test on).

`task.words` has the indices of the columns of words, which hold a whole number, or *code*, for each
word. With `as_codes`, the script has those codes in place of the words. A *gap* is a missing value.
"""

import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.knn.filling import columns_with_gaps
from knngui.model.knn.holding_out import Setup
from knngui.model.knn.task import Task
from knngui.scene.data import DataSettings
from knngui.table.errors import one_line
from knngui.text.script_data import IN_SCIKIT_LEARN, MOST_VALUES, data_lines, written_row

_IMPORTS = {
    "compose": ["ColumnTransformer"],
    "datasets": [f"load_{name}" for name in IN_SCIKIT_LEARN],
    "impute": ["SimpleImputer"],
    "metrics": ["root_mean_squared_error", "zero_one_loss"],
    "model_selection": ["PredefinedSplit", "cross_val_predict"],
    "neighbors": ["KNeighborsClassifier", "KNeighborsRegressor"],
    "pipeline": ["make_pipeline"],
    "preprocessing": [
        "MinMaxScaler",
        "Normalizer",
        "OneHotEncoder",
        "OrdinalEncoder",
        "StandardScaler",
    ],
}
"""For each module of scikit-learn, the names that a script may need from it."""
_SCALERS = {"standardised": "StandardScaler()", "min-max": "MinMaxScaler()"}
_WEIGHTS = {"distance": '"distance"', "squared": "lambda d: 1 / np.maximum(d, 1e-100) ** 2"}
"""The code for votes of 1/d and of 1/d². The tiny 1e-100 avoids a division by 0."""
_LARGE_VALUE = 10_000
"""Above this value, the script asks for a more exact search.

scikit-learn's quickest search finds a distance by subtracting squared lengths, which has large
rounding errors if the values are large.
"""


def script(settings: DataSettings, query: Floats | None = None, file: Path | None = None) -> str:
    """Return a script that prints the errors, and the answer to a `query` (d,) in the features.

    If `file` is given, the script loads its data from there. `write_arrays` makes that file.
    """
    setup = settings.setup
    as_codes = file is not None
    parts = [
        data_lines(settings, file),
        _model_lines(setup, query, as_codes),
        _validation_lines(setup),
        _test_lines(setup, settings.is_uncovered),
        _query_lines(_with_all_words(setup), query, as_codes),
    ]
    paragraphs = ["\n".join(lines) for lines in parts]
    body = "\n\n".join(paragraph for paragraph in paragraphs if paragraph)
    head = [
        f"# k-NN on: {one_line(settings.title)}. Needs scikit-learn 1.6 or later.",
        "# Where distances, votes or commonest words tie, it may answer otherwise than knngui.",
        *_import_lines(body),
    ]
    return "\n".join([*head, "", body, ""])


def _with_all_words(setup: Setup) -> Task:
    """Return the task that names every word: a test table has the training words and its own."""
    return setup.task if setup.hold_out.test is None else setup.hold_out.test


def _import_lines(body: str) -> Iterator[str]:
    """Yield the imports of just the names that the body of a script uses."""
    used = set(re.findall(r"\w+", body))
    yield "import numpy as np"
    if "nan" in used:
        yield "from numpy import nan"
    for module, names in _IMPORTS.items():
        if needed := [name for name in names if name in used]:
            yield f"from sklearn.{module} import {', '.join(needed)}"


def _model_lines(setup: Setup, query: Floats | None, as_codes: bool) -> Iterator[str]:
    """Yield the lines that make and fit `model`, which fills gaps, scales, and ends in `knn`."""
    task = setup.task
    test = setup.hold_out.test
    all_rows = [task.points]
    if test is not None:
        all_rows.append(test.points)
    if query is not None:
        all_rows.append(query[None])
    gaps: set[int] = set()  # The columns in which any row has a gap.
    for rows in all_rows:
        gaps.update(columns_with_gaps(rows).tolist())

    steps = _number_steps(task, has_gaps=bool(gaps - set(task.words)))
    if task.words:
        categories = _categories(_with_all_words(setup), all_rows, as_codes)
        yield from _word_lines(categories, setup.rule.p, has_gaps=bool(gaps & set(task.words)))
        yield from _column_lines(task, steps, setup.rule.p)
        steps = ["prepare"]
    yield from _knn_lines(setup)
    yield f"model = make_pipeline({', '.join([*steps, 'knn'])})"
    yield "model.fit(X_train, y_train)"


def _number_steps(task: Task, has_gaps: bool) -> list[str]:
    """Return the code of each step that is done to the columns of numbers, in knngui's order.

    The steps fill gaps with the median, scale each column, and, for the cosine, give each row the
    length 1.
    """
    steps = []
    if has_gaps:
        steps.append('SimpleImputer(strategy="median")')
    if task.scaling in _SCALERS:
        steps.append(_SCALERS[task.scaling])
    if task.cosine:
        steps.append("Normalizer()")
    return steps


def _categories(task: Task, all_rows: list[Floats], as_codes: bool) -> list[list[Any]]:
    """Return, for each column of words, a list of the words or codes that any of the rows hold."""
    categories = []
    for place in task.words:
        values = np.concatenate([rows[:, place] for rows in all_rows])
        # A gap (NaN) becomes the code 0 here, so that it adds no new word.
        codes = np.unique(np.nan_to_num(values)).astype(int).tolist()
        categories.append(codes if as_codes else [task.word(place, code) for code in codes])
    return categories


def _word_lines(categories: list[list[Any]], p: float, has_gaps: bool) -> Iterator[str]:
    """Yield the lines that make `words`, which turns the columns of words into numbers.

    One-hot encoding makes a column of 0s and 1s for each word. Ordinal encoding makes one column,
    with a number for each word.
    """
    yield f"categories = {categories}"
    encoder = "OneHotEncoder(categories=categories, sparse_output=False)"
    if p == 0:  # Only whether two values differ counts, so any codes will do.
        encoder = "OrdinalEncoder(categories=categories)"
    if has_gaps:
        encoder = f'make_pipeline(SimpleImputer(strategy="most_frequent"), {encoder})'
    yield f"words = {encoder}"


def _column_lines(task: Task, number_steps: list[str], p: float) -> Iterator[str]:
    """Yield the lines that make `prepare`, which treats numbers and words each in their own way."""
    parts = [f'("words", words, {list(task.words)})']
    places = [place for place in range(task.points.shape[1]) if place not in task.words]
    if places and number_steps:
        yield f"numbers = make_pipeline({', '.join(number_steps)})"
        parts.append(f'("numbers", numbers, {places})')
    elif places:
        parts.append(f'("numbers", "passthrough", {places})')
    yield "prepare = ColumnTransformer("
    yield f"    [{', '.join(parts)}],"
    if 0 < p < math.inf:  # With p = 0 or p = ∞, two words are 1 apart without any weight.
        yield "    # Two words differ in two 0/1 columns. This weight makes the words 1 apart."
        yield f'    transformer_weights={{"words": 0.5 ** (1 / {p:.15g})}},'
    yield ")"


def _knn_lines(setup: Setup) -> Iterator[str]:
    """Yield the lines that make `knn`, with the rule's k, weights and metric."""
    task, rule, hold_out = setup
    n = len(task)
    # This many rows are left to vote when the largest fold, or else one row, is held out.
    voters = n - math.ceil(n / hold_out.folds) if hold_out.folds else n - 1
    arguments = [f"n_neighbors={max(min(rule.k, voters), 1)}"]  # scikit-learn refuses any more.
    if rule.weights in _WEIGHTS:
        arguments.append(f"weights={_WEIGHTS[rule.weights]}")
    if task.cosine:
        yield "# Normalizer gives rows a length of 1, so their distances rank as the cosine does."
    if rule.p == 0:  # This counts the columns that differ.
        arguments.append('metric="hamming"')
    elif rule.p == math.inf:  # This takes the largest difference.
        arguments.append('metric="chebyshev"')
    elif rule.p < 1:  # scikit-learn's trees need p ≥ 1, so every row is compared.
        arguments.append(f'p={rule.p:.15g}, algorithm="brute"')
    elif rule.p != 2:
        arguments.append(f"p={rule.p:.15g}")
    elif _suits_a_tree(task):
        yield "# The tree keeps digits of large values, which the default search may lose."
        arguments.append('algorithm="kd_tree"')
    kind = "KNeighborsRegressor" if task.regression else "KNeighborsClassifier"
    yield f"knn = {kind}({', '.join(arguments)})"


def _suits_a_tree(task: Task) -> bool:
    """Tell whether the script should find neighbours with a k-d tree, which is more exact.

    A small table always uses the tree. In a large table the tree is slow, so it is used only if the
    values are large and not scaled.
    """
    if task.points.size <= MOST_VALUES:
        return True
    largest = max(np.nanmax(task.points), -np.nanmin(task.points))
    return not task.is_scaled and bool(largest > _LARGE_VALUE)


def _validation_lines(setup: Setup) -> Iterator[str]:
    """Yield the lines that print the validation error, which is the one to choose k by.

    With folds, the training rows are cut into groups, and each group is predicted from the others.
    With leave-one-out, each row is predicted from all the other rows.
    """
    task, _, hold_out = setup
    if hold_out.folds:
        # The script shuffles the rows with the app's seed, and so gets the same folds.
        order = f"np.random.default_rng({hold_out.seed}).random(len(y_train)).argsort()"
        yield f"folds = PredefinedSplit({order} % {hold_out.folds})"
        yield "answers = cross_val_predict(model, X_train, y_train, cv=folds)"
        yield _print_error(task, f"{hold_out.folds}-fold", "y_train, answers")
    elif len(task) > 1:
        yield "answers = knn.predict(None)  # Each training row is answered by all the others."
        yield _print_error(task, "leave-one-out", "y_train, answers")


def _test_lines(setup: Setup, is_uncovered: bool) -> Iterator[str]:
    """Yield the line that prints the test error. While the window hides that, it is a comment.

    The window hides the test error until the user asks for it (`is_uncovered`), because k must not
    be chosen by it.
    """
    if setup.hold_out.test is None:
        return
    line = _print_error(setup.task, "test", "y_test, model.predict(X_test)")
    if is_uncovered:
        yield line
    else:
        yield "# The test rows must not choose k. Once you have chosen, remove the # below."
        yield f"# {line}"


def _query_lines(task: Task, query: Floats | None, as_codes: bool) -> Iterator[str]:
    """Yield the lines that print the answer to the query, if there is one."""
    if query is not None:
        row = written_row(task, query, as_codes)
        kind = ", dtype=object" if task.words and not as_codes else ""
        yield f"query = np.array([{row}]{kind})"
        yield 'print("answer:", model.predict(query)[0])'


def _print_error(task: Task, measured_on: str, arguments: str) -> str:
    """Return the line that prints an error. `arguments` names the true labels and the answers."""
    if task.regression:
        return f'print("{measured_on} RMSE:", root_mean_squared_error({arguments}))'
    return f'print("{measured_on} error:", zero_one_loss({arguments}))'
