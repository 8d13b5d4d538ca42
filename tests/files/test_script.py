"""Copy as Python: the script runs, and agrees with knngui where nothing ties."""

import math

import numpy as np
import pytest

from knngui.files.script import needs_a_file, script, write_arrays
from knngui.model import Rule
from knngui.model.knn.validation import validated
from knngui.scene.real_data import OWN, DataSettings
from knngui.scene.tables import BUILT_IN, built_in
from knngui.table.roles import Roles, plain_roles
from knngui.table.table import Table, number_column, table_of, word_column
from knngui.table.tasks import task_of


def table(n, seed, regression=False, d=4):
    generator = np.random.default_rng(seed)
    features = generator.normal(size=(n, d)) * np.arange(1, d + 1)
    target = features[:, 0] + generator.normal(size=n)
    titles, classes = [f"c{at}" for at in range(d)], ('it\'s "low"', "high")
    if regression:
        return table_of("odd\nname.csv", features, target, titles)
    return table_of("odd\nname.csv", features, 1 * (target > 0), titles, classes=classes)


def run(text):
    exec(text, names := {})
    return names


@pytest.mark.filterwarnings("ignore:.*p < 1")
@pytest.mark.parametrize("regression", [False, True])
@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"rule": Rule(5, 1), "standardise": True, "features": (0, 2, 3)},
        {"rule": Rule(3, math.inf, "distance"), "measure": "folds", "standardise": True},
        {"rule": Rule(1, 0.5), "measure": "folds", "folds": 7},
        {"rule": Rule(500, 3, "squared"), "measure": "test", "features": (1, 2)},
        {"measure": "test", "standardise": True},
    ],
    ids=str,
)
def test_every_answer_agrees(fields, regression, capsys):
    tables = table(80, 0, regression), table(30, 1, regression)
    fields = dict(fields)
    features = fields.pop("features", (0, 1, 2, 3))
    settings = DataSettings(OWN, *tables, Roles(features, 4, regression), **fields)
    query = np.array([0.3, -1, 2, 0.5])[list(features)]
    text, found = script(settings, query), validated(*settings.setup)
    assert run(text)["answers"] == pytest.approx(found.answers())
    answer, error = (line.partition(": ")[2] for line in capsys.readouterr().out.splitlines())
    assert float(error) == pytest.approx(found.error())
    (own,) = found.task.knn(settings.rule).predict(found.task.measured(query[None]))
    assert (
        float(answer) == pytest.approx(own) if regression else answer == found.task.target_name(own)
    )
    assert len(text.splitlines()) < 28


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_built_in_table_is_the_same_in_the_script(name):
    names = run(script(DataSettings(name, rule=Rule(p=0))))
    task = task_of(built_in(name), plain_roles(built_in(name)))
    assert names["X"] == pytest.approx(task.points, abs=1e-12)
    assert (names["y"] == task.targets).all()


def test_a_large_table_is_loaded_from_a_file(tmp_path):
    settings, path = DataSettings(OWN, table(300, 0, d=200)), tmp_path / "it's.npz"
    assert needs_a_file(settings)
    write_arrays(path, settings)
    text = script(settings, file=path)
    assert len(text) < 1000
    assert (run(text)["answers"] == validated(*settings.setup).answers()).all()


def with_words_and_gaps(n, seed):
    generator = np.random.default_rng(seed)
    first, second, *_, label = table(n, seed).columns
    gappy = np.where(generator.random(n) < 0.1, np.nan, second.values)
    sky = word_column("sky", ("sun", "fog", "hail"), generator.integers(3, size=n))
    return Table("mixed.csv", [first, sky, number_column("gappy", gappy), label])


@pytest.mark.parametrize("p", [1, 2, math.inf])
@pytest.mark.parametrize("measure", ["leave-one-out", "folds", "test"])
def test_words_and_gaps_agree(p, measure):
    tables = with_words_and_gaps(80, 0), with_words_and_gaps(30, 1)
    settings = DataSettings(OWN, *tables, rule=Rule(1, p), measure=measure, standardise=p < 2)
    answers = run(script(settings, np.array([0.3, 1, np.nan])))["answers"]
    # Under p = ∞ all rows with another word may lie at 1, and then they tie.
    assert np.mean(answers != validated(*settings.setup).answers()) <= 0.05 * (p == math.inf)
