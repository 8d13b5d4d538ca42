"""The controls of the view Split the data, and the animation of each of its stages.

The points come from the playground or from a distribution P. They are split into three sets:
*training* (which votes), *validation* (which chooses k) and *test* (which judges). To *uncover* the
test is to show its loss. The stages are "choose" (pick k), "repeat" (test many times) and "average"
(do it all on many samples).

A `Binding` tells a control how to read its value from the scene, and how to write it.
"""

from dataclasses import replace
from typing import Any

from knngui.model.knn.validation import K_MAX
from knngui.model.loss.splits import NAMES, SetName, sets_of
from knngui.scene.base import get, put
from knngui.scene.loss import (
    MAX_LOSS_K,
    MAX_REPEATS,
    MAX_TEST_SIZE,
    split_again,
    with_share,
)
from knngui.scene.scene import Scene
from knngui.scene.split import three_sets
from knngui.ui.controls import Binding, Button, Choice, Note, Number, Option, Row, Toggle
from knngui.ui.panels.common.metric import k_control, k_sweep
from knngui.ui.panels.common.sampling import resample_button
from knngui.ui.panels.loss.shared import SIZES
from knngui.ui.panels.loss.split.averaging import SAMPLES
from knngui.ui.panels.loss.split.captions import source_note
from knngui.ui.panels.loss.split.jobs import for_any_k, scores_of
from knngui.ui.state.timeline import Timeline

PATH = "loss.split"
"""Where this view's settings lie in the scene."""

_FRAMES = 240
_REPEATS = [
    1 + round((MAX_REPEATS - 1) * (frame / (_FRAMES - 1)) ** 2.5) for frame in range(_FRAMES)
]
"""The number of tests in each frame. The power makes the first ones come slowly enough to see."""
_STOPS = sorted(set(_REPEATS))
_TEST_SIZES = (10, 15, 20, 25, 40, 50, 75, 100, 150, 200, 300, 400, 600, 800, 1000, 1600)


def timeline(scene: Scene) -> Timeline:
    """Return the stage's animation: through k, or through the number of tests or samples."""
    if _choosing(scene):
        return k_sweep(f"{PATH}.rule.k", len(three_sets(scene).task), MAX_LOSS_K)
    if scene.loss.split.stage == "average":
        counts = range(1, SAMPLES + 1)
        return Timeline(
            "Samples", f"{PATH}.repeats", counts, seconds=10, text=lambda n: str(min(n, SAMPLES))
        )
    label = "Test sets" if _known(scene) else "Splits"
    return Timeline(label, f"{PATH}.repeats", _REPEATS, seconds=12, stops=_STOPS)


def _choosing(scene: Scene) -> bool:
    """Tell whether the stage is Choose k."""
    return scene.loss.split.stage == "choose"


def _known(scene: Scene) -> bool:
    """Tell whether the points are drawn from a known distribution P."""
    return scene.loss.split.source == "world"


def _has(scene: Scene, *names: SetName) -> bool:
    """Tell whether all these sets have points."""
    return set(names) <= set(sets_of(three_sets(scene)))


def _splitting(name: str) -> Binding:
    """Return a binding to a setting whose change splits the points again, with a new test set."""

    def write(scene: Scene, value: Any) -> Scene:
        """Change the setting and split again, unless the value is the same."""
        if get(scene.loss.split, name) == value:
            return scene
        return put(scene, PATH, split_again(scene.loss.split, **{name: value}))

    return Binding(lambda scene: get(scene.loss.split, name), write)


def _share(name: SetName) -> Number:
    """Return the slider for one set's share of the points. The scene keeps it in whole percent."""
    share = Binding(
        lambda scene: get(scene.loss.split, name) / 100,
        lambda scene, value: put(
            scene, PATH, with_share(scene.loss.split, name, round(100 * value))
        ),
    )
    values = [step / 20 for step in range(21)]
    tip = f"The {name} set's share of the points"
    return Number(f"{name}_share", name.capitalize(), share, values, percent=True, tip=tip)


def _least(name: SetName) -> Button:
    """Return the button that sets k to the one with the least loss on this set."""

    def choose(scene: Scene) -> Scene:
        """Set k to the best one on this set."""
        scores = scores_of(for_any_k(three_sets(scene)))
        return put(scene, f"{PATH}.rule.k", scores[name].best_k)

    return Button(
        f"least_{name}_loss",
        f"k with least {name} loss",
        choose,
        tip=f"Choose the best k of 1 to {K_MAX} by the {name} set",
        enabled=lambda scene: _has(scene, "training", name),
        visible=_choosing,
    )


def _uncover(scene: Scene, on: bool) -> Scene:
    """Uncover the test by recording the present k as chosen, or cover it again."""
    return put(scene, f"{PATH}.chosen", scene.loss.split.rule.k if on else None)


def _set_stage(scene: Scene, stage: str) -> Scene:
    """Go to a stage, with its animation at the end.

    The stage Test again shows test losses, so it uncovers the test if no k is `chosen` yet.
    """
    if stage == "repeat" and scene.loss.split.chosen is None:
        scene = _uncover(scene, True)
    return put(scene, PATH, scene.loss.split.but(stage=stage, repeats=MAX_REPEATS))


_STAGE = Binding(lambda scene: scene.loss.split.stage, _set_stage)
_STAGES = (
    Option("choose", "Choose k", "Choose k, and then test it once"),
    Option("repeat", "Test again", "See how the test loss varies from one test set to the next"),
    Option("average", "Many samples", "Split, choose k and test on many samples, and average"),
)
_SOURCES = (Option("world", "A sample from P"), Option("playground", "The playground"))
_SHOWN = (Option("all", "All three sets"), *(Option(n, f"{n.capitalize()} set") for n in NAMES))

CONTROLS = (
    Choice("stage", "Stage", _STAGE, _STAGES, columns=2),
    replace(
        k_control(f"{PATH}.rule.k", MAX_LOSS_K),
        visible=lambda scene: scene.loss.split.stage != "average",
    ),
    _least("training"),
    _least("validation"),
    Toggle(
        "uncover",
        "k is chosen: uncover the test",
        Binding(lambda scene: scene.loss.split.is_uncovered, _uncover),
        tip="Show the test set's labels and loss",
        visible=_choosing,
    ),
    Choice(
        "show",
        "Show",
        f"{PATH}.shown",
        _SHOWN,
        tip="Show one set alone, larger",
        visible=_choosing,
    ),
    Number(
        "test_size",
        "Test size",
        f"{PATH}.test_size",
        (*_TEST_SIZES, MAX_TEST_SIZE),
        limits=(1, MAX_TEST_SIZE),
        tip="How many points each new test set holds",
        visible=lambda scene: _known(scene) and scene.loss.split.stage == "repeat",
    ),
    Choice("source", "Data", _splitting("source"), _SOURCES, tip="The points that are split"),
    Note("source_note", source_note, lines=2),
    Number("n", "Points", _splitting("n"), SIZES, tip="How many points to draw", visible=_known),
    Row("shares", [_share(name) for name in NAMES], "The three shares", stacked=True),
    resample_button(_splitting("seed"), tip="Draw and split again", visible=_known),
    resample_button(
        _splitting("seed"),
        "Split again",
        name="split_again",
        tip="Split the same points in another way",
        visible=lambda scene: not _known(scene),
    ),
)
