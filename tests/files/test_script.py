"""Copy as Python: the script runs, and agrees with knngui where nothing ties."""

import math
from dataclasses import replace

import numpy as np
import pytest

from knngui.files.script import needs_a_file, script, write_arrays
from knngui.model import Rule
from knngui.model.datasets.dataset import Column, Dataset
from knngui.model.knn.validation import validated
from knngui.scene.real_data import OWN, DataSettings
from knngui.scene.tables import BUILT_IN, OwnTable, built_in


def table(n, seed, regression=False, d=4):
    generator = np.random.default_rng(seed)
    features = generator.normal(size=(n, d)) * np.arange(1, d + 1)
    target = features[:, 0] + generator.normal(size=n)
    columns, classes = tuple(Column(f"c{at}") for at in range(d)), ('it\'s "low"', "high")
    data = Dataset(features, target, np.arange(n), columns)
    data = data if regression else replace(data, target=1 * (target > 0), classes=classes)
    return OwnTable("odd\nname.csv", data)


def run(text):
    exec(text, names := {})
    return names


@pytest.mark.filterwarnings("ignore:.*p < 1")
@pytest.mark.parametrize("regression", [False, True])
@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"rule": Rule(5, 1), "standardise": True, "unticked": (1,)},
        {"rule": Rule(3, math.inf, "distance"), "measure": "folds", "standardise": True},
        {"rule": Rule(1, 0.5), "measure": "folds", "folds": 7},
        {"rule": Rule(500, 3, "squared"), "measure": "test", "unticked": (0, 3)},
        {"measure": "test", "standardise": True},
    ],
    ids=str,
)
def test_every_answer_agrees(fields, regression, capsys):
    tables = table(80, 0, regression), table(30, 1, regression)
    settings, query = DataSettings(OWN, *tables, **fields), np.array([0.3, -1, 2, 0.5])
    text, found = script(settings, query), validated(*settings.setup)
    assert run(text)["answers"] == pytest.approx(found.answers())
    answer, error = (line.partition(": ")[2] for line in capsys.readouterr().out.splitlines())
    assert float(error) == pytest.approx(found.error())
    own = found.task.knn(settings.rule).predict(found.task.measured(query[None, settings.ticked]))[
        0
    ]
    assert (
        float(answer) == pytest.approx(own)
        if regression
        else answer == tables[0].dataset.classes[own]
    )
    assert len(text.splitlines()) < 28


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_built_in_table_is_the_same_in_the_script(name):
    names = run(script(DataSettings(name, rule=Rule(p=0))))
    assert names["X"] == pytest.approx(built_in(name).features, abs=1e-12)
    assert (names["y"] == built_in(name).target).all()


def test_a_large_table_is_loaded_from_a_file(tmp_path):
    settings, path = DataSettings(OWN, table(300, 0, d=200)), tmp_path / "it's.npz"
    assert needs_a_file(settings)
    write_arrays(path, settings)
    text = script(settings, file=path)
    assert len(text) < 1000
    assert (run(text)["answers"] == validated(*settings.setup).answers()).all()
