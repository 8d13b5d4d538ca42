"""The Real data panel's table and settings as a short scikit-learn script."""

import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from knngui.files.atomic import replacing
from knngui.table.errors import one_line
from knngui.model.arrays import Floats
from knngui.scene.real_data import DataSettings

MOST_VALUES = 50_000
"""A script holds this many values at most. More go into a file beside it."""
_IN_SCIKIT_LEARN = ("digits", "wine", "iris")
_WEIGHTS = {
    "uniform": '"uniform"',
    "distance": '"distance"',
    "squared": "lambda d: 1 / np.maximum(d, 1e-100) ** 2",
}


def arrays_of(settings: DataSettings) -> dict[str, Floats]:
    """The data that scikit-learn does not carry, by the script's names. Only the ticked
    columns are among them, since a script is often handed on."""
    tables = {} if settings.source in _IN_SCIKIT_LEARN else {"": settings.dataset}
    if settings.test and settings.measure == "test":
        tables["_test"] = settings.test.dataset
    arrays = {
        f"X{ending}": table.with_columns(settings.ticked).features
        for ending, table in tables.items()
    }
    return arrays | {f"y{ending}": np.asarray(table.target) for ending, table in tables.items()}


def needs_a_file(settings: DataSettings) -> bool:
    return sum(array.size for array in arrays_of(settings).values()) > MOST_VALUES


def write_arrays(path: Path, settings: DataSettings) -> None:
    with replacing(path) as temporary, temporary.open("wb") as file:
        np.savez(file, allow_pickle=False, **arrays_of(settings))


def script(settings: DataSettings, query: Floats | None = None, file: Path | None = None) -> str:
    """It prints the error, and the answer to a `query` (d,). `file` is from `write_arrays`."""
    body = "\n".join([*_data(settings, query, file), "", *_work(settings, query is not None)])
    known = {
        "datasets": [f"load_{name}" for name in _IN_SCIKIT_LEARN],
        "model_selection": ["PredefinedSplit", "cross_val_predict"],
        "neighbors": ["KNeighborsClassifier", "KNeighborsRegressor"],
        "pipeline": ["make_pipeline"],
        "preprocessing": ["StandardScaler"],
    }
    used = {module: [n for n in names if f"{n}(" in body] for module, names in known.items()}
    imports = [f"from sklearn.{m} import {', '.join(names)}" for m, names in used.items() if names]
    head = (
        f"# k-NN on: {one_line(settings.title)}. Needs scikit-learn 1.6 or later.",
        "# Where distances or votes tie, scikit-learn may answer otherwise than knngui.",
    )
    return "\n".join([*head, "import numpy as np", *imports, "", body, ""])


def _data(settings: DataSettings, query: Floats | None, file: Path | None) -> Iterator[str]:
    data, arrays = settings.dataset, arrays_of(settings)
    kept = np.isin(data.column_of, settings.ticked)
    if settings.source in _IN_SCIKIT_LEARN:
        yield f"X, y = load_{settings.source}(return_X_y=True)"
        if not kept.all():
            yield f"X = X[:, {np.flatnonzero(kept).tolist()}]"
    if file:
        yield f"saved = np.load({str(file)!r})"
    for name, values in arrays.items():
        yield f'{name} = saved["{name}"]' if file else f"{name} = np.array({values.tolist()})"
    if query is not None:
        yield f"query = {query[kept].tolist()}"
        yield from [f"classes = {list(data.classes)}"] * (not data.regression)


def _work(settings: DataSettings, with_query: bool) -> Iterator[str]:
    data, n = settings.dataset, len(settings.dataset)
    folds = min(settings.folds, n)
    voters = {"leave-one-out": n - 1, "folds": n - math.ceil(n / folds), "test": n}
    k = max(min(settings.rule.k, voters[settings.measure]), 1)  # scikit-learn refuses any more.
    kind = "KNeighborsRegressor" if data.regression else "KNeighborsClassifier"
    metric, weights = _metric(settings.rule.p), _WEIGHTS[settings.rule.weights]
    yield f"knn = {kind}(n_neighbors={k}, {metric}, weights={weights})"
    model = "model" if settings.standardise else "knn"
    if settings.standardise:
        yield "model = make_pipeline(StandardScaler(), knn)"
    yield f"{model}.fit(X, y)"
    if with_query:
        answer = f"{model}.predict([query])[0]"
        yield f'print("answer:", {answer if data.regression else f"classes[{answer}]"})'
    if settings.measure == "test":
        yield f"answers = {model}.predict(X_test)"
    elif settings.measure == "folds":
        yield f"fold_of = np.random.default_rng(0).random(len(y)).argsort() % {folds}"
        yield f"answers = cross_val_predict({model}, X, y, cv=PredefinedSplit(fold_of))"
    else:
        yield "answers = knn.predict(None)  # Each row is answered by all the others."
    truth = "y_test" if settings.measure == "test" else "y"
    losses = f"(answers - {truth}) ** 2" if data.regression else f"answers != {truth}"
    how = f"{folds}-fold" if settings.measure == "folds" else settings.measure
    yield f'print("{how} {"mean squared " * data.regression}error:", np.mean({losses}))'


def _metric(p: float) -> str:
    named = {0: 'metric="hamming"', math.inf: 'metric="chebyshev"'}
    return named.get(p) or f"p={p:.15g}" + ', algorithm="brute"' * (p < 1)
