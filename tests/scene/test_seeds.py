"""A saved scene holds seeds, not samples, so each seed must draw what it drew in version 0.1.0.

That version wrote both files in `released/`: the scene, and the fingerprints of its samples. Never
write them again from newer code. NumPy does not promise stable distributions, so a new NumPy can
fail these tests too.
"""

import json
from pathlib import Path

import numpy as np
import pytest

from knngui.files.scenes import read_scene
from knngui.model.bayes.coins import toss
from knngui.model.bayes.samples import fresh_sample, training_sample
from knngui.model.curse.concentration import distance_sweep
from knngui.model.curse.cube import cube_sweep
from knngui.model.curse.padded_error import TESTS, fair_sample
from knngui.model.curse.padding import Padding
from knngui.model.loss.splits import fresh_test_set, sets_of, split_setup
from knngui.scene.bayes import MAX_ROUNDS, with_preset
from knngui.scene.failure import XOR, drawn_task
from knngui.scene.loss import resampled
from knngui.scene.mixtures import MANY, PRESETS, mixture_of
from knngui.scene.split import rule_of, sample_of
from knngui.ui.panels.loss.no_free_lunch.jobs import worlds_of

RELEASED = Path(__file__).parent / "released"
SHAPES = "blobs", "moons", "rings", "xor", "spirals", "imbalanced", "outlier", "handful"


def fingerprint(sample):
    """The size, both ends, and two sums that change if any value changes or moves."""
    values = np.ravel(sample).astype(float)
    turns = np.arange(len(values))
    sums = np.array([np.cos(turns), np.sin(turns * 2**0.5)]) @ values / len(values) ** 0.5
    return [len(values), values[0], values[-1], *sums]


def rows_of(task):
    return np.column_stack([task.points, task.targets])


def table(points):
    return np.column_stack([points.xy, points.labels])


def examples(scene):
    for name in SHAPES:
        yield name, table(scene.playground.recipe.but(example=name).points())


def bayes_samples(scene):
    for name in PRESETS:
        yield name, table(with_preset(scene.bayes, name).points)
    yield "centres", [(part.x, part.y) for part in with_preset(scene.bayes, MANY).components]
    mixture, seed = scene.bayes.mixture(), scene.bayes.seed
    yield "resample", np.column_stack(training_sample(mixture, 50, seed, 3))
    yield "test", np.column_stack(fresh_sample(mixture, seed))


def coins_and_sites(scene):
    coins = scene.bayes.coins
    yield "tosses", toss(coins.theta, MAX_ROUNDS, 2, coins.seed)
    yield "biases", coins.distribution().thetas
    yield "rounds", np.column_stack(coins.distribution().run(coins.rounds, coins.seed))


def splits(scene):
    shares = scene.loss.split.shares
    for repeat in 0, 4:
        for name, task in sets_of(
            split_setup(sample_of(scene), rule_of(scene), shares, repeat)
        ).items():
            yield f"{name} {repeat}", rows_of(task)
    yield "fresh", np.column_stack(fresh_test_set(scene.bayes.mixture(), 30, shares.seed, 4))
    many = scene.playground.but(points=scene.playground.recipe.but(n=6000).points())
    loss = scene.loss.but(split=scene.loss.split.but(source="playground"))
    yield "thinned", rows_of(sample_of(scene.but(playground=many, loss=loss)))


def regression_pairs(scene):
    regression = scene.loss.regression
    for curve in "wave", "line", "step", "chirp":
        yield curve, resampled(regression, curve=curve).points.xy
    yield "test", regression.distribution.sample(100, regression.seed, test=True)


def worlds(scene):
    lunch = scene.loss.lunch
    found = worlds_of(lunch.n, lunch.side, lunch.rule.k, lunch.seed)
    outcomes = {"smooth": found.levels[0], "chance": found.levels[-1], "lattice": found.lattice}
    for name, outcome in outcomes.items():
        yield f"{name} training", rows_of(outcome.world.training)
        yield f"{name} test", rows_of(outcome.world.test)


def uniform_points(scene):
    curse = scene.curse
    cubes = [sample for _, sample in cube_sweep(curse.n, curse.seed)]
    yield "first coordinates", cubes[0].first
    yield "offsets from the centre", [sample.offsets for sample in cubes]
    sweep = [found for _, found in distance_sweep(curse.n, curse.rule, curse.seed)]
    yield "distances from the first query", [found.relative for found in sweep]
    yield "nearest, k-th and farthest", [found.marks for found in sweep]


def noise_and_surfaces(scene):
    curse, many = scene.curse, scene.playground.recipe.but(n=700).points()
    task, places = drawn_task(XOR, curse.n, curse.seed), mixture_of(XOR).risk_nodes(TESTS).points
    yield "training", rows_of(task)
    yield "test places", places
    yield "picked", fair_sample(many.task(), 600, curse.seed).points
    for name in "noise", "surface":
        padding = Padding(name == "surface", curse.spread, curse.seed)
        yield f"{name} of the points", padding.coordinates(task.points, 0)
        yield f"{name} of the queries", padding.coordinates(places, 1)


KINDS = [
    examples,
    bayes_samples,
    coins_and_sites,
    splits,
    regression_pairs,
    worlds,
    uniform_points,
    noise_and_surfaces,
]


@pytest.mark.parametrize("kind", KINDS)
def test_a_scene_of_format_1_draws_the_samples_that_it_drew(kind):
    pinned = json.loads((RELEASED / "seeds.json").read_bytes())[kind.__name__]
    drawn = dict(kind(read_scene(RELEASED / "seeds.knn")))
    assert drawn.keys() == pinned.keys()
    for name, sample in drawn.items():
        # The noise is in single precision, whose sines and logarithms vary with the processor.
        assert fingerprint(sample) == pytest.approx(pinned[name], abs=1e-4), name
