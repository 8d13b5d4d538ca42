"""The Real data panel's table and settings as a short scikit-learn script."""

import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from knngui.files.atomic import replacing
from knngui.model.arrays import Floats
from knngui.model.knn.task import Task
from knngui.scene.real_data import DataSettings
from knngui.table.errors import one_line
from knngui.table.roles import plain_roles

MOST_VALUES = 50_000
"""A script holds this many values at most. More go into a file beside it."""
_IN_SCIKIT_LEARN = ("digits", "wine", "iris")
_WEIGHTS = {
    "uniform": '"uniform"',
    "distance": '"distance"',
    "squared": "lambda d: 1 / np.maximum(d, 1e-100) ** 2",
}


def arrays_of(settings: DataSettings) -> dict[str, Floats]:
    """The data that scikit-learn does not carry, by the script's names.

    Only the features are among them, since a script is often handed on.
    """
    task, _, hold_out = settings.setup
    tasks = {} if _is_carried(settings) else {"": task}
    if hold_out.test is not None:
        tasks["_test"] = hold_out.test
    arrays = {f"X{ending}": each.points for ending, each in tasks.items()}
    return arrays | {f"y{ending}": each.targets for ending, each in tasks.items()}


def _is_carried(settings: DataSettings) -> bool:
    """Whether scikit-learn has the table, with the same label and the same kinds of columns."""
    if settings.source not in _IN_SCIKIT_LEARN:
        return False
    roles, plain = settings.roles_in_use, plain_roles(settings.table)
    return roles.but(features=plain.features, id=None, skip_gaps=False) == plain


def needs_a_file(settings: DataSettings) -> bool:
    return sum(array.size for array in arrays_of(settings).values()) > MOST_VALUES


def write_arrays(path: Path, settings: DataSettings) -> None:
    with replacing(path) as temporary, temporary.open("wb") as file:
        np.savez(file, allow_pickle=False, **arrays_of(settings))


def script(settings: DataSettings, query: Floats | None = None, file: Path | None = None) -> str:
    """A script that prints the error, and the answer to a `query` (d,) in the features.

    `file` is from `write_arrays`.
    """
    body = "\n".join([*_data(settings, query, file), "", *_work(settings, query)])
    known = {
        "compose": ["make_column_transformer"],
        "datasets": [f"load_{name}" for name in _IN_SCIKIT_LEARN],
        "impute": ["SimpleImputer"],
        "model_selection": ["PredefinedSplit", "cross_val_predict"],
        "neighbors": ["KNeighborsClassifier", "KNeighborsRegressor"],
        "pipeline": ["make_pipeline"],
        "preprocessing": ["FunctionTransformer", "OneHotEncoder", "StandardScaler"],
    }
    used = {module: [n for n in names if f"{n}(" in body] for module, names in known.items()}
    imports = [f"from sklearn.{m} import {', '.join(names)}" for m, names in used.items() if names]
    head = (
        f"# k-NN on: {one_line(settings.title)}. Needs scikit-learn 1.6 or later.",
        "# Where distances or votes tie, scikit-learn may answer otherwise than knngui.",
    )
    return "\n".join([*head, "import numpy as np", *imports, "", body, ""])


def _data(settings: DataSettings, query: Floats | None, file: Path | None) -> Iterator[str]:
    task, arrays = settings.setup.task, arrays_of(settings)
    if _is_carried(settings):
        yield f"X, y = load_{settings.source}(return_X_y=True)"
        if settings.roles_in_use.features != settings.offered:
            yield f"X = X[:, {list(settings.roles_in_use.features)}]"
    if file:
        yield f"saved = np.load({str(file)!r})"
    for name, values in arrays.items():
        yield f'{name} = saved["{name}"]' if file else f"{name} = np.array({_literal(values)})"
    if query is not None:
        yield f"query = {_literal(query)}"
        yield from [f"classes = {list(task.names.classes)}"] * (not task.regression)


def _literal(values: Floats) -> str:
    return str(values.tolist()).replace("nan", "np.nan")


def _preparation(settings: DataSettings, task: Task, has_gaps: bool) -> Iterator[str]:
    """The lines that make `prepare`, which fills the gaps, scales numbers and spreads out words."""
    for_numbers = ['SimpleImputer(strategy="median", keep_empty_features=True)'] * has_gaps
    for_numbers += ["StandardScaler()"] * settings.standardise
    numbers = f"make_pipeline({', '.join(for_numbers)})" if for_numbers else '"passthrough"'
    if not task.words:
        yield from [f"prepare = {numbers}"] * bool(for_numbers)
        return
    p = settings.rule.p
    for_words = ['SimpleImputer(strategy="most_frequent")'] * has_gaps
    if p > 0:  # At p = 0, the codes of two words differ in one place, just as the words do.
        codes = [list(range(len(words))) for words in _words_of(settings, task)]
        for_words.append(f"OneHotEncoder(categories={codes}, sparse_output=False)")
        yield "# Two words differ in two 0/1 columns, which are scaled to make a gap of 1 together."
        for_words.append(f"FunctionTransformer(lambda bits: bits * {0.5 ** (1 / p)!r})")
    words = f"make_pipeline({', '.join(for_words)})" if for_words else '"passthrough"'
    yield f"words = ({words}, {list(task.words)})"
    yield f"prepare = make_column_transformer(words, remainder={numbers})"


def _words_of(settings: DataSettings, task: Task) -> list[tuple[str, ...]]:
    """The words of each column of words, with those that only the test rows have."""
    test = settings.hold_out.test
    return [(task if test is None else test).names.words[place] for place in task.words]


def _work(settings: DataSettings, query: Floats | None) -> Iterator[str]:
    data, _, hold_out = settings.setup
    n, with_query = len(data), query is not None
    rows = [data.points, query, hold_out.test.points if hold_out.test else None]
    has_gaps = any(np.isnan(each).any() for each in rows if each is not None)
    folds = min(settings.folds, n)
    voters = {"leave-one-out": n - 1, "folds": n - math.ceil(n / folds), "test": n}
    k = max(min(settings.rule.k, voters[settings.measure]), 1)  # scikit-learn refuses any more.
    kind = "KNeighborsRegressor" if data.regression else "KNeighborsClassifier"
    metric, weights = _metric(settings.rule.p), _WEIGHTS[settings.rule.weights]
    yield f"knn = {kind}(n_neighbors={k}, {metric}, weights={weights})"
    preparation = list(_preparation(settings, data, has_gaps))
    model = "model" if preparation else "knn"
    if preparation:
        yield from [*preparation, "model = make_pipeline(prepare, knn)"]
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
