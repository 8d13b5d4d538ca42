"""Copy as Python: the script runs, and agrees with knngui where nothing ties."""

import math

import numpy as np
import pytest

from knngui.model import Rule
from knngui.model.knn.validation import judged, validated
from knngui.scene.data import OWN, DataSettings
from knngui.scene.tables import BUILT_IN
from knngui.table.roles import Roles
from knngui.table.table import Table, number_column, table_of, word_column
from knngui.text.script import script
from knngui.text.script_data import needs_a_file, write_arrays

CLASSES = ('it\'s "low"', "high")


def table(n, seed, regression=False, words=("sun", "nan's", "?")):
    """Three columns of numbers and one of words, with gaps; a secret; and the label."""
    generator = np.random.default_rng(seed)
    points = generator.normal(size=(n, 3)) * [1, 2, 3]
    target = points[:, 0] + generator.normal(size=n)
    points[::9, 1] = np.nan
    columns = [number_column(f"c\n{at}", points[:, at], at) for at in range(3)]
    codes = generator.integers(len(words) + 3, size=n) - 3
    codes[: len(words)] = range(len(words))
    sky = word_column("sky", words, codes.clip(0), 3)
    sky.cells.different[2] = "?"  # A word of its own would be guarded, and this is to be a gap.
    columns += [sky, number_column("pay", np.full(n, 987654), 4)]
    if regression:
        return Table("odd\nname.csv", [*columns, number_column("y", target, 5)])
    return Table("odd\nname.csv", [*columns, word_column("y", CLASSES, target > 0, 5)])


def run(text):
    exec(text, names := {})
    return names


def printed(capsys):
    return dict(line.split(": ") for line in capsys.readouterr().out.splitlines())


def named(task, targets):
    if task.regression:
        return pytest.approx(list(targets))
    return [task.target_name(target) for target in targets]


@pytest.mark.filterwarnings("ignore:.*p < 1")
@pytest.mark.parametrize("in_a_file", [False, True])
@pytest.mark.parametrize("regression", [False, True])
@pytest.mark.parametrize(
    ("features", "fields"),
    [
        ((0, 2), {}),
        ((0, 1, 2, 3), {"rule": Rule(5, 2, "distance")}),
        ((0, 1, 2), {"rule": Rule(5, 1), "scaling": "standardised", "test_share": 0.25}),
        ((0, 1, 3), {"rule": Rule(3, 3, "distance"), "measure": "folds", "scaling": "min-max"}),
        ((0, 2, 3), {"rule": Rule(1, 0.5), "measure": "folds", "folds": 7, "split_seed": 4}),
        ((0, 2), {"rule": Rule(3, math.inf, "squared"), "test_share": 0.3, "split_seed": 2}),
        ((0, 1, 2, 3), {"cosine": True, "scaling": "standardised", "measure": "folds"}),
        ((0, 1, 2), {"cosine": True, "rule": Rule(3, 2, "distance")}),
    ],
    ids=str,
)
def test_every_answer_agrees(features, fields, regression, in_a_file, capsys, tmp_path):
    test_words = "nan's", "sun", "?", "fog"
    test = None if "test_share" in fields else table(30, 1, regression, test_words)
    roles = Roles(features, 5, regression=regression)
    settings = DataSettings(OWN, table(80, 0, regression), test, roles=roles, **fields).uncovering()
    task, rule, hold_out = settings.setup
    query = np.array([0.3, np.nan, 2, 1])[list(features)]
    file = tmp_path / "it's.npz" if in_a_file else None
    if file:
        write_arrays(file, settings)
    text = script(settings, query, file)
    names, output = run(text), printed(capsys)

    chosen_on, tested = validated(task, rule, hold_out), judged(task, rule, hold_out)
    assert names["answers"].tolist() == named(task, chosen_on.answers())
    assert names["model"].predict(names["X_test"]).tolist() == named(task, tested.answers())
    *errors, answer = output.values()
    power = 2 if regression else 1
    assert [float(each) ** power for each in errors] == pytest.approx(
        [chosen_on.error(), tested.error()]
    )
    own_answer = task.knn(rule).predict(task.measured(query[None]))
    assert [float(answer) if regression else answer] == named(task, own_answer)
    assert "987654" not in text
    assert len(text.splitlines()) < 45


def test_a_covered_test_error_is_printed_only_once_its_line_is_switched_on(capsys):
    settings = DataSettings("wine", rule=Rule(1), test_share=0.3)
    run(text := script(settings))
    assert list(printed(capsys)) == ["leave-one-out error"]
    run(text.replace("# print", "print"))
    assert float(printed(capsys)["test error"]) == pytest.approx(judged(*settings.setup).error())


@pytest.mark.parametrize("n", [60, 2_600])
def test_unix_times_keep_their_digits(n):
    points = np.random.default_rng(0).normal(size=(n, 20))
    points[:, 0] += 1.7e9
    own = table_of("times.csv", points, points[:, 1])
    settings = DataSettings(OWN, own, roles=Roles(tuple(range(20)), 20, regression=True))
    assert run(script(settings))["answers"] == pytest.approx(validated(*settings.setup).answers())


def test_words_alone_are_counted_at_p_zero():
    settings = DataSettings(OWN, table(20, 0), roles=Roles((3,), 5), rule=Rule(500, 0))
    names, task = run(script(settings)), settings.setup.task
    first = task.measured(task.points)[:, 0]
    distances, rows = names["knn"].kneighbors()
    assert (distances == (first[rows] != first[:, None])).all()


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_built_in_table_and_its_split_are_the_same_in_the_script(name, tmp_path):
    settings = DataSettings(name, test_share=0.2)
    file = tmp_path / "data.npz" if needs_a_file(settings) else None
    if file:
        write_arrays(file, settings)
    names = run(script(settings, file=file))
    for part, task in ("train", settings.setup.task), ("test", settings.hold_out.test):
        assert np.allclose(names[f"X_{part}"], task.points, rtol=0, atol=1e-12)
        assert names[f"y_{part}"].tolist() == named(task, task.targets)


def test_only_a_large_table_needs_a_file():
    large = table_of("large.csv", np.zeros((300, 200)), [0, 1] * 150, classes=CLASSES)
    assert needs_a_file(DataSettings(OWN, large))
    assert not needs_a_file(DataSettings("digits", test_share=0.2))
