"""The window, `report`, `predict` and the exported curves give the same figures in every view."""

import csv
import json
import re
from collections import defaultdict
from random import Random

import numpy as np
import pytest

from knngui.cli import main
from knngui.files.scenes import write_scene
from knngui.model.knn.rule import WEIGHTS, Rule
from knngui.model.knn.validation import K_MAX, leave_one_out
from knngui.scene.data import DataSettings
from knngui.scene.examples import Recipe
from knngui.scene.loss import NoFreeLunch, Regression, Split, resampled
from knngui.scene.playground import Playground, redrawn, scaled
from knngui.scene.scene import Scene
from knngui.scene.setups import VIEWS_WITH_DATA, setup_on_show
from knngui.scene.tables import built_in
from knngui.table.roles import plain_roles

SCALINGS = ("none", "standardised", "min-max")


class Witnesses:
    """Shows one scene in the window, saves it, and runs the commands on the saved file."""

    def __init__(self, user, folder, capsys):
        self.user, self.capsys = user, capsys
        self.file, self.table = folder / "scene.knn", folder / "curves.csv"

    def show(self, scene, curves=True):
        """Return the window's figures, the report, and each exported curve as {x: y}."""
        self.user.window.store.edit(scene, "Arrange")
        figures = self.user.page.figures
        write_scene(self.file, self.user.scene)
        return figures, json.loads(self.run("report", "--json")), curves and self.curves()

    def run(self, command, *options):
        status = main([command, str(self.file), *options])
        printed = self.capsys.readouterr()
        assert status == 0, printed.err
        return printed.out

    def curves(self):
        self.run("export", "-o", str(self.table), "--curves", "--size", "800x500")
        curves = defaultdict(dict)
        for row in csv.DictReader(self.table.read_text(encoding="utf-8-sig").splitlines()):
            if row["x"] and row["y"]:
                curves[row["series"]][float(row["x"])] = float(row["y"])
        return curves

    def answer(self, query):
        """What `predict` answers at one place."""
        typed = ",".join(map(str, query))
        return json.loads(self.run("predict", f"--query={typed}", "--json"))[0]["answer"]

    def share_wrong(self):
        """The share of the scene's test rows that `predict` gets wrong."""
        rows = re.findall(r"^ *\d+  +(.+?)  +(.+?) *$", self.run("predict"), re.MULTILINE)
        return np.mean([answer != truth for answer, truth in rows])


@pytest.fixture
def witnesses(user, tmp_path, capsys):
    return Witnesses(user, tmp_path, capsys)


def rounds_to(value, figure):
    """Whether a figure such as "12.5%" or "0.31 ± 0.02" is the value, to its last digit."""
    digits = figure.split()[0].rstrip("%")
    shown = value * (100 if figure.endswith("%") else 1)
    return abs(shown - float(digits)) <= 0.5001 * 10.0 ** -len(digits.partition(".")[2])


def agree(figure, reported, *others):
    assert rounds_to(reported, figure), f"the window has {figure}, and the report {reported}"
    assert list(others) == pytest.approx([reported] * len(others))


def agree_on_best_k(report, curve):
    errors = [curve[k] for k in range(1, K_MAX + 1) if k in curve]
    assert report["best_k"] == 1 + np.argmin(np.round(errors, 10))
    assert report["best_k_error"] == pytest.approx(min(errors))


def left_out_curve(scene):
    """Test rows never choose k, so beside them the report's best k is that of leave-one-out."""
    task, rule, _ = setup_on_show(scene)
    return dict(enumerate(leave_one_out(task, rule).errors, 1))


def random_rule(random):
    p, weights = random.choice([0.5, 1, 2, 3, np.inf]), random.choice(list(WEIGHTS))
    return Rule(random.randint(1, 60), p, weights)


def random_playground(random, case, n=200):
    """Each of three cases has another scaling. Unscaled axes get factors."""
    recipe = Recipe(random.choice(["blobs", "moons", "xor"]), n + random.randint(0, 20), 0.8, case)
    playground = redrawn(Playground(), recipe).but(
        rule=random_rule(random),
        folds=random.randint(2, 10) if case % 2 else None,
        factors=(1.0, random.uniform(3, 9)),
    )
    return scaled(playground, SCALINGS[case])


def check_playground(witnesses, playground):
    layers = playground.layers.but(curve=True)
    scene = Scene("playground", playground.but(layers=layers, probe=(0.3, 0.2)))
    figures, report, curves = witnesses.show(scene)
    k, folds = playground.rule.k, playground.folds
    curve = curves[f"{folds}-fold" if folds else "leave-one-out"]
    error = report["fold_error" if folds else "leave_one_out_error"]
    agree(figures["leave_one_out_error"], error, curve[k])
    agree(figures["training_error"], report["training_error"], curves["training"][k])
    agree_on_best_k(report, curve)
    assert figures["best_k"] == str(report["best_k"])
    assert figures["answer"] == witnesses.answer((0.3, 0.2))


def playground(witnesses, random, case):
    check_playground(witnesses, random_playground(random, case))


def against_bayes(witnesses, random, case):
    rule = random_rule(random).but(k=random.randint(1, 30), p=random.choice([1, 2]))
    bayes = Scene().bayes.but(rule=rule, n=random.randint(30, 40), seed=case, overlay="none")
    figures, report, curves = witnesses.show(Scene("bayes.knn", bayes=bayes))
    tested = curves["test"][rule.k], witnesses.share_wrong()
    agree(figures["test_error"], report["test_error"], *tested)
    agree(figures["training_error"], report["training_error"], curves["training"][rule.k])
    agree_on_best_k(report, left_out_curve(witnesses.user.scene))


def on_a_line(witnesses, random, case):
    line = Scene().bayes.line.but(rival="knn", rule=Rule(random.randint(1, 9)), seed=case)
    scene = Scene("bayes.line", bayes=Scene().bayes.but(line=line))
    figures, report, _ = witnesses.show(scene, curves=False)
    assert report["test_error"] == pytest.approx(witnesses.share_wrong())
    # The window has the exact risk. The report's 2,000 test draws have a standard error of 1%.
    assert float(figures["risk"].rstrip("%")) / 100 == pytest.approx(report["test_error"], abs=0.03)


def split(witnesses, random, case):
    k, source = random.randint(1, 60), "playground" if case < 2 else "world"
    shares = {"validation": random.randint(15, 30), "test": random.randint(15, 30)}
    settings = Split(rule=Rule(k), chosen=k, source=source, seed=case, **shares)
    loss = Scene().loss.but(split=settings)
    scene = Scene("loss.split", random_playground(random, 2 * (case % 2)), loss=loss)
    figures, report, curves = witnesses.show(scene)
    for name in ("training", "validation", "test"):
        agree(figures[f"{name}_loss"], report[f"{name}_error"], curves[name][k])
    agree(figures["test_loss"], report["test_error"], witnesses.share_wrong())
    agree_on_best_k(report, curves["validation"])
    assert figures["best_k"] == str(report["best_k"])


def regression(witnesses, random, case):
    rule, x = random_rule(random).but(p=2), round(random.uniform(1, 9), 2)
    settings = Regression(rule=rule, loss=["squared", "absolute"][case % 2], query=x)
    settings = resampled(settings, n=random.randint(70, 100), seed=case)
    known = case < 2
    loss = Scene().loss.but(regression=settings if known else settings.but(curve=None))
    figures, report, curves = witnesses.show(Scene("loss.regression", loss=loss))
    curve = curves["test" if known else "leave-one-out"]
    error = report["test_error" if known else "leave_one_out_error"]
    agree(figures["test_loss"], error, curve[rule.k])
    agree(figures["training_loss"], report["training_error"], curves["training"][rule.k])
    agree_on_best_k(report, left_out_curve(witnesses.user.scene) if known else curve)
    agree(figures["answer"].replace("−", "-"), witnesses.answer([x]))


def no_free_lunch(witnesses, random, case):
    level, world = random.randint(0, 7), "lattice" if case == 2 else "scattered"
    settings = NoFreeLunch(world=world, level=level, seed=case, rule=Rule(random.randint(1, 12)))
    figures, report, curves = witnesses.show(
        Scene("loss.lunch", loss=Scene().loss.but(lunch=settings))
    )
    exported = curves["k-NN"][2] if world == "lattice" else curves["test"][level + 1]
    agree(figures["test_error"], report["test_error"], exported, witnesses.share_wrong())
    agree(figures["training_error"], report["training_error"])


def knn_fails(witnesses, random, case):
    d, extra = random.choice([3, 5, 10]), "surface" if case == 1 else "noise"
    rule = Rule(random.randint(1, 20), 2 if case else np.inf)
    curse = Scene().curse.but(source="playground", d=float(d), extra=extra, rule=rule, seed=case)
    scene = Scene("curse.failure", random_playground(random, case, n=40), curse=curse)
    figures, report, curves = witnesses.show(scene)
    curve = curves["on the sheet" if extra == "surface" else "with noise"]
    agree(figures["error"], report["leave_one_out_error"], curve[d])
    assert len(report["features"]) == d
    witnesses.user.arrange(curse__d=2.0, curse__query=(0.3, 0.2))
    write_scene(witnesses.file, witnesses.user.scene)
    assert witnesses.user.page.figures["vote"].endswith(f": {witnesses.answer((0.3, 0.2))}")


def random_table(random, case):
    source, unused = random.choice(["iris", "wine"]), random.randint(0, 3)
    roles = plain_roles(built_in(source))
    return DataSettings(
        source=source,
        roles=roles.but(features=tuple(at for at in roles.features if at != unused)),
        rule=random_rule(random),
        scaling="standardised" if case > 0 else "none",
        measure="folds" if case % 2 else "leave-one-out",
        folds=random.randint(2, 10),
    )


def data_neighbours(witnesses, random, case):
    data = random_table(random, case)
    for _ in range(2):
        rows = random.sample(range(len(data.table)), 2)
        query = np.array([column.values[rows].mean() for column in data.columns[:-1]])
        typed = (*map(str, query), "")
        scene = Scene("data.neighbours", data=data.asking(typed=typed))
        witnesses.user.window.store.edit(scene, "Arrange")
        write_scene(witnesses.file, scene)
        answer = witnesses.answer(query[list(data.roles.features)])
        assert witnesses.user.page.figures["answer"] == answer


def data_errors(witnesses, random, case):
    data = random_table(random, case)
    figures, report, curves = witnesses.show(Scene("data.errors", data=data))
    folds = data.hold_out.folds
    curve = curves[f"{folds}-fold" if folds else "leave-one-out"]
    error = report["fold_error" if folds else "leave_one_out_error"]
    agree(figures["error"], error, curve[data.rule.k])
    agree_on_best_k(report, curve)
    assert figures["best_k"] == str(report["best_k"])


def data_dimensions(witnesses, random, case):
    data = random_table(random, case).with_rule(p=2)
    figures, report, curves = witnesses.show(Scene("data.dimensions", data=data))
    exported = curves["real columns"][len(data.roles.features)]
    agree(figures["error"], report["leave_one_out_error"], exported)

    added = random.choice([5, 20]) if case else -2
    figures, report, curves = witnesses.show(Scene("data.dimensions", data=data.but(added=added)))
    d = len(data.roles.features) + added
    exported = curves["with noise" if case else "real columns"][d]
    agree(figures["error"], report["leave_one_out_error"], exported)
    assert len(report["features"]) == d
    task = setup_on_show(witnesses.user.scene).task
    nearest = json.loads(
        witnesses.run(
            "predict", f"--query={','.join(map(str, task.points[7]))}", "-k", "1", "--json"
        )
    )
    assert nearest[0]["answer"] == task.target_name(task.targets[7])


def data_columns(witnesses, random, case):
    data = random_table(random, case).but(scaling="standardised" if case == 2 else "none")
    figures, report, _ = witnesses.show(Scene("data.columns", data=data), curves=False)
    agree(figures["error"], report["fold_error" if data.hold_out.folds else "leave_one_out_error"])
    agree(figures["baseline_error"], report["baseline_error"])
    if data.scaling == "none":
        agree(figures["other_error"], report["standardised_error"])


def data_scores(witnesses, random, case):
    data = random_table(random, case).with_share(case / 5).but(split_seed=case).uncovering()
    figures, report, _ = witnesses.show(Scene("data.scores", data=data), curves=False)
    agree(figures["score"], 1 - report["test_error" if case else "leave_one_out_error"])
    agree(figures["baseline"], 1 - report["baseline_error"])


CHECKS = {
    "playground": playground,
    "bayes.knn": against_bayes,
    "bayes.line": on_a_line,
    "loss.split": split,
    "loss.regression": regression,
    "loss.lunch": no_free_lunch,
    "curse.failure": knn_fails,
    "data.neighbours": data_neighbours,
    "data.errors": data_errors,
    "data.dimensions": data_dimensions,
    "data.columns": data_columns,
    "data.scores": data_scores,
}


def test_every_view_with_data_is_checked():
    panels = {view.partition(".")[0] for view in CHECKS}
    assert set(VIEWS_WITH_DATA) <= set(CHECKS) | panels


@pytest.mark.parametrize("view", CHECKS)
def test_the_window_the_commands_and_the_exported_curves_agree(witnesses, view):
    random = Random(view)
    # The view against Bayes has no scalings or folds, and takes seconds to integrate its risk.
    for case in range(1 if view == "bayes.knn" else 3):
        CHECKS[view](witnesses, random, case)


def test_they_agree_on_the_best_k_where_one_above_50_has_less_error(witnesses):
    check_playground(witnesses, redrawn(Playground(), Recipe("blobs", 500, seed=3)))
    assert witnesses.user.page.figures["best_k"] == "37"


def test_a_scene_saved_in_the_regression_view_is_answered_from_its_pairs(witnesses):
    scene = Scene("loss.regression")
    _, report, _ = witnesses.show(scene)
    x, y = scene.loss.regression.points.xy.T
    assert (report["task"], report["points"]) == ("regression", 40)
    assert witnesses.answer([5]) == pytest.approx(y[np.argsort(abs(x - 5))[:3]].mean())


def test_the_commands_get_no_test_rows_while_those_are_covered(witnesses):
    figures, report, curves = witnesses.show(Scene("loss"))
    assert figures["test_loss"] == "covered"
    assert "test_error" not in report
    assert "test" not in curves
    assert (report["points"], report["validation_points"]) == (100, 50)
    assert figures["best_k"] == str(report["best_k"]) == "9"  # The built-in lesson sets this k.
    assert "k = 9, the best of 1–50," in witnesses.user.caption
    assert main(["predict", str(witnesses.file)]) != 0
