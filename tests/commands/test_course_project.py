"""A split, folds beside it, min–max, the cosine and the scores, against scikit-learn."""

from pathlib import Path

import numpy as np
import pytest
from sklearn import metrics
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

from knngui.commands import figures
from knngui.files.scenes import read_scene
from knngui.model.knn.holding_out import shuffled_folds

RANDOM = np.random.default_rng(5)
Y = RANDOM.permutation(np.repeat(["no", "yes"], [90, 30]))
X = (RANDOM.normal(size=(120, 3)) + (Y == "yes")[:, None]) * [1, 5, 20]
PRICES = X @ [3, 1, 0.1] + RANDOM.normal(size=120)


def table(points=X, labels=Y, **more):
    rows = zip(*points.T, *more.values(), labels, strict=True)
    lines = [",".join(map(str, row)) for row in rows]
    return "\n".join([",".join([*"abc", *more, "label"]), *lines])


def rows_of_split(command, options, labels=Y):
    command(f"export t.csv --panel data {options} -o split.knn", t=table(labels=labels))
    rows = read_scene(Path("split.knn")).data.rows
    return rows.training, rows.test


@pytest.mark.parametrize("options", ["", "--min-max", "--cosine", "--min-max --cosine"])
def test_a_split_with_folds_agrees_with_scikit_learn(command, options):
    training, test = rows_of_split(command, "--split 0.3 --seed 7")
    assert sorted(Y[test]) == ["no"] * 27 + ["yes"] * 9
    found = command(f"report t.csv --split 0.3 --seed 7 --folds 4 -k 3 {options} --json")
    knn = KNeighborsClassifier(3, metric="cosine" if "cosine" in options else "euclidean")
    model = make_pipeline(MinMaxScaler() if "min-max" in options else None, knn)
    folds = PredefinedSplit(shuffled_folds(len(training), 4, seed=7))
    by_folds = cross_val_predict(model, X[training], Y[training], cv=folds)
    assert found["fold_error"] == pytest.approx(np.mean(by_folds != Y[training]))
    answers = model.fit(X[training], Y[training]).predict(X[test])
    assert found["accuracy"] == pytest.approx(metrics.accuracy_score(Y[test], answers))
    wanted = metrics.classification_report(Y[test], answers, output_dict=True, zero_division=0)
    for name, scores in found["per_class"].items():
        expected = [wanted[name][score] for score in ("precision", "recall", "f1-score")]
        assert [scores["precision"], scores["recall"], scores["f1"]] == pytest.approx(expected)
    assert set(found["per_class"]) == {"no", "yes"}
    assert (found["baseline_error"], found["rmse"]) == (0.25, None)


def test_the_scores_of_a_number_agree_with_scikit_learn(command):
    training, test = rows_of_split(command, "--split 25%", PRICES)
    found = command("report split.knn -k 4 --json")
    answers = KNeighborsRegressor(4).fit(X[training], PRICES[training]).predict(X[test])
    scores = metrics.root_mean_squared_error, metrics.mean_absolute_error, metrics.r2_score
    wanted = [score(PRICES[test], answers) for score in scores]
    assert [found["rmse"], found["mae"], found["r2"]] == pytest.approx(wanted)
    assert (found["test_points"], found["per_class"]) == (30, None)
    assert f"{wanted[2]:.6g}" in command("report split.knn -k 4")


@pytest.mark.parametrize("folds", ["", "--folds 5 --seed 3"])
def test_test_rows_never_choose_k_wherever_they_come_from(command, folds):
    training, test = rows_of_split(command, "--split 0.3 --seed 3")
    parts = np.where(np.isin(np.arange(120), test), "test", "train")
    tables = {"a": table(X[training], Y[training]), "b": table(X[test], Y[test])}
    alone = command(f"report a.csv {folds} --json", **tables, c=table(part=parts))
    ways = "a.csv --test b.csv", "c.csv", "t.csv --split 0.3 --seed 3"
    reports = [command(f"report {way} {folds} --json") for way in ways]
    for found in reports:
        assert (found["best_k"], found["best_k_error"]) == (alone["best_k"], alone["best_k_error"])
        assert found["confusion"] == reports[0]["confusion"] != alone["confusion"]


def test_a_share_goes_before_a_split_column(command):
    printed = command("report t.csv --split 0.1", t=table(part=["train", "test"] * 60))
    assert "Took 12 rows as the test set: 10% of each class, by seed 0." in printed
    assert "60 rows" not in printed
    assert "(standard error), where plain guessing gets 75.0%" in printed


def test_no_k_is_best_where_only_the_test_rows_are_measured(command, monkeypatch):
    monkeypatch.setattr(figures, "MOST_ROWS_BESIDE_A_TEST", 50)
    found = command("report t.csv --split 0.2 --json", t=table())
    assert (found["best_k"], found["best_k_error"], found["test_points"]) == (None, None, 24)
    assert "add --folds" in command("report t.csv --split 0.2")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--split 20", "between 0 and 1"),
        ("--split 0.2 --test t.csv", "not allowed with"),
        ("--min-max --standardise", "not allowed with"),
        ("--cosine -p 1", "no other -p"),
        ("--seed -1", "whole number"),
    ],
)
def test_options_that_cannot_hold_are_refused(command, options, cause):
    assert cause in command(f"report t.csv {options}", status=2, t=table())
