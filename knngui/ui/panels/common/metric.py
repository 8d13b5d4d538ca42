"""The controls for k, p and the weights, and what the app says about them.

A *rule* holds these three settings. p is the exponent of the Minkowski distance: 1 gives Manhattan,
and 2 Euclidean. The *unit ball* holds all places within distance 1 of a centre: a diamond at p = 1,
and a disc at p = 2. Each vote is divided by its distance raised to `rule.power`, so a power of 0
means equal votes.

A `path` names the setting that a control changes, such as "bayes.rule.k".
"""

import math

import numpy as np

from knngui.model.knn.ball import ball_through
from knngui.model.knn.rule import Rule
from knngui.scene.base import MAX_K, get
from knngui.scene.knn import metric_name
from knngui.scene.scene import Scene
from knngui.ui.controls import Choice, Number, Option, Row, Sketch
from knngui.ui.controls.keys import key_name
from knngui.ui.plot.marks import Formula, Mark, Segments, Shape, Text
from knngui.ui.state.timeline import Timeline
from knngui.ui.theme import SMALL, Theme
from knngui.ui.theme.numbers import counted, number

K_VALUES = (*range(1, 32), *range(35, 100, 5), *range(100, 300, 25), *range(300, MAX_K + 1, 100))
"""The values at which the slider for k stops: one by one at first, then ever farther apart."""

# p / (1 + p) is evenly spaced, which puts 1 in the middle, and ½ and 2 a third from each end.
P_VALUES = (*(float(f"{step / (180 - step):.3g}") for step in range(180)), math.inf)
"""The values at which the slider for p stops."""
P_STEPS = (0, 0.1, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 2, 3, 4, 6, 10, 20, math.inf)
"""The values of p that the keyboard steps through."""
P_STOPS = {
    0.0: ("0", metric_name(0), r"\#\{\,i : x_i \ne x'_i\,\}"),
    0.5: ("½", metric_name(0.5), r"\left(\sum_i \sqrt{|x_i - x'_i|}\right)^2"),
    1.0: ("1", metric_name(1), r"\sum_i |x_i - x'_i|"),
    2.0: ("2", metric_name(2), r"\sqrt{\sum_i (x_i - x'_i)^2}"),
    math.inf: ("∞", metric_name(math.inf), r"\max_i |x_i - x'_i|"),
}
"""For each p that has a name: how p is written, that name, and the formula in LaTeX."""
MINKOWSKI = r"\left(\sum_i |x_i - x'_i|^p\right)^{1/p}"
WEIGHT_TEXTS = {"uniform": "equal", "distance": "1/d", "squared": "1/d²"}


def p_text(p: float) -> str:
    """Write p for the user, such as ½, 1.25 or ∞."""
    if p in P_STOPS:
        text, _, _ = P_STOPS[p]
        return text
    return number(p, 4)


def rule_note(rule: Rule, with_k: bool = True) -> str:
    """Describe the rule for a plot that is exported alone: "k = 5, Euclidean distance."."""
    parts = [f"k = {rule.k:,}"] if with_k else []
    parts.append(f"{metric_name(rule.p)} distance")
    if rule.p not in (1, 2):  # The names Manhattan and Euclidean need no p beside them.
        parts.append(f"p = {p_text(rule.p)}")
    if rule.power:
        parts.append(f"weights {WEIGHT_TEXTS[rule.weights]}")
    return ", ".join(parts) + "."


def k_and_weights(rule: Rule) -> str:
    """Write k and any weights, such as "k = 5" or "k = 5 with weights 1/d"."""
    if rule.power:
        return f"k = {rule.k} with weights {WEIGHT_TEXTS[rule.weights]}"
    return f"k = {rule.k}"


def _ks_up_to(most: int) -> list[int]:
    """Return the slider's values of k below `most`, and then `most` itself."""
    return [*(k for k in K_VALUES if k < most), most]


def k_sweep(path: str, n: int, most: int = MAX_K) -> Timeline:
    """Return an animation of the k at `path`, from 1 to as far as n training points allow.

    It gives each value 0.6 seconds, but takes at most 12 seconds in all.
    """
    values = _ks_up_to(min(max(n, 2), most))
    return Timeline("k", path, values, seconds=min(12, 0.6 * len(values)))


def k_control(path: str, most: int = MAX_K) -> Number:
    """Return the control that sets k by slider, by typing and by key."""
    return Number(
        "k",
        "k",
        path,
        _ks_up_to(most),
        steps=range(1, most + 1),
        tip=f"How many neighbours vote (K, {key_name('Shift+K')})",
    )


def p_control(path: str, least: float = 0.0) -> Number:
    """Return the control that sets p by slider, by typing and by key."""
    return Number(
        "p",
        "p",
        path,
        [least, *(p for p in P_VALUES if p > least)],
        steps=[float(p) for p in P_STEPS if p >= least],
        stops=tuple(P_STOPS),
        tip=f"The exponent of the distance: any number, or inf (P, {key_name('Shift+P')})",
    )


def metric_control(path: str) -> Row:
    """Return the control for p, with buttons for its named values, its unit ball and formula."""
    stops = [Option(p, text, f"p = {text}: {name}") for p, (text, name, _) in P_STOPS.items()]

    def draw(scene: Scene, theme: Theme) -> tuple[list[Mark], str]:
        """Return the picture of the unit ball for the present p, and the distance's name."""
        return _unit_ball(get(scene, path), theme)

    ball = Sketch(
        "unit_ball", "Unit ball", 66, draw, tip="All places at distance 1 from the centre"
    )
    parts = (p_control(path), Choice("named_values_of_p", "p", path, stops, columns=5), ball)
    return Row("metric", parts, "p, ball and formula", stacked=True)


def weights_control(path: str) -> Choice:
    """Return the choice between equal votes and votes that count less with distance."""
    options = (
        Option("uniform", "Equal votes", "Each of the k neighbours has one vote"),
        Option("distance", "1/d", "Each vote is divided by its distance d"),
        Option("squared", "1/d²", "Each vote is divided by the square of its distance d"),
    )
    return Choice("weights", "Weights", path, options, columns=3)


def _unit_ball(p: float, theme: Theme) -> tuple[list[Mark], str]:
    """Return marks for the unit ball with its distance's name and formula, and the name as text."""
    colours = theme.colours
    # The ball and its two axes fill a square of 66 pixels. The words stand to the right of it.
    radius = theme.px(27)
    centre = np.full(2, theme.px(33))
    arms = np.eye(2) * theme.px(33)
    name = f"{metric_name(p).capitalize()} distance"
    latex = r"\textstyle " + (P_STOPS[p][2] if p in P_STOPS else MINKOWSKI)
    marks: list[Mark] = [
        Segments(centre - arms, centre + arms, colours.edge, width=1),
        Shape(
            # The outline of the places that are as far from the centre as (1, 0) is.
            centre + radius * ball_through(np.array([1.0, 0.0]), p, reach=2),
            colours.accent,
            colours.accent,
            opacity=0.2,
        ),
        Text((theme.px(80), 0), name, size=SMALL, bold=True, anchor=(0, 0)),
        Formula((theme.px(80), theme.px(43)), latex, size=17, anchor=(0, 0.5)),
    ]
    return marks, name


def k_remark(rule: Rule, n: int, classes: int) -> str:
    """Return a note if this k acts like a smaller one, which could confuse the user, or else "".

    `classes` counts the classes that have points.
    """
    k = rule.k
    if k > n:
        who = "all of them vote" if n > 1 else "it votes alone"
        return f"k = {k} is more than the {counted(n, 'point')}, so {who}."
    # A tie is broken by dropping the farthest neighbour, so an even k answers as k − 1 does.
    if k % 2 == 0 and classes == 2 and not rule.power:
        return (
            f"With two classes, the tie rule gives k = {k} the regions of k = {k - 1},"
            " except where distances tie."
        )
    return ""


def weights_remark(rule: Rule) -> str:
    """Return a sentence on why weighted votes have no training error, or "" for equal votes."""
    if rule.power:
        return "Each point outweighs all others at its own place, so training error says nothing."
    return ""
