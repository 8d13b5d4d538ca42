"""The controls of the four views on the curse of dimensionality.

`CUBE` is for the view "Neighbourhood", `SURFACE` for "Surface and ball", `DISTANCES` for "Distances
look alike" and `FAILURE` for "k-NN fails". A text such as "curse.edge" is the path of the setting
that a control edits.

In "Neighbourhood", a small cube of *edge* ℓ inside a d-dimensional cube of edge 1 holds the *share*
ℓ^d = k/n of the points. The user picks which of these is the *unknown*.
"""

from dataclasses import replace

from knngui.model.curse.concentration import pair_distance
from knngui.model.curse.dimensions import MAX_D, whole
from knngui.scene.curse import (
    MAX_CUTS,
    MAX_N,
    MAX_NEIGHBOURS,
    MAX_PICKS,
    MIN_EDGE,
    MIN_P,
    MIN_SHARE,
)
from knngui.scene.failure import components_of
from knngui.scene.scene import Scene
from knngui.ui.controls import Binding, Choice, Note, Number, Option, Row, Toggle
from knngui.ui.controls.base import Condition
from knngui.ui.panels.common.metric import k_control, k_remark, p_control
from knngui.ui.panels.common.sampling import seed_control
from knngui.ui.panels.curse.common import DIGITS, with_d
from knngui.ui.theme.numbers import number

# The values at which the sliders stop.
_N_VALUES = (2, 5, 10, 20, 30, 50, 100, 200, 300, 500, 1000, 2000, 3000, 5000, MAX_N)
_THICKNESSES = (0.001, 0.002, 0.005, *(step / 100 for step in range(1, 26)))
_FRACTIONS = (0.001, 0.002, 0.005, *(step / 100 for step in range(1, 101)))
_SPREADS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1.0, 1.5, 2.0, 3.0, 5.0, 10.0)


def _shows_sub_cubes(scene: Scene) -> bool:
    """Tell whether the picture is the cube that is cut into equal sub-cubes."""
    return scene.curse.near_surface == "cubes"


def _shows_shell(scene: Scene) -> bool:
    """Tell whether the picture is the thin shell under the cube's surface."""
    return scene.curse.near_surface == "shell"


def _finds_edge(scene: Scene) -> bool:
    """Tell whether the edge ℓ is the unknown in ℓ^d = k/n."""
    return scene.curse.unknown == "edge"


def _from_counts(scene: Scene) -> bool:
    """Tell whether the edge is found from k and n, and not from a typed share."""
    return scene.curse.edge_from_counts


def _uses_k(scene: Scene) -> bool:
    """Tell whether k is one of the numbers that are given."""
    return _from_counts(scene) or scene.curse.unknown == "n"


def _about_pairs(scene: Scene) -> str:
    """Return a note on the distance between two random points. It is known only for p = 2.

    p = 2 is the Euclidean distance. The variance tells how much the distance varies between pairs.
    """
    if scene.curse.rule.p != 2:
        return ""
    mean, variance = pair_distance(whole(scene.curse.d))
    return (
        f"The distance between two random points has mean {number(mean, DIGITS + 1)} and "
        f"variance {number(variance, 4)}. The variance tends to 7/120."
    )


def _is_sampled(scene: Scene) -> bool:
    """Tell whether the data are drawn from a distribution, so that the user can choose n."""
    return scene.curse.source != "playground"


def _with_source(scene: Scene, source: str) -> Scene:
    """Return the scene with other data. The query goes back to where it starts."""
    return scene.but(curse=scene.curse.but(source=source, query=None))


def _about_the_data(scene: Scene) -> str:
    """Return a note if the playground has more points than the view can use, or else ""."""
    if scene.curse.source == "playground" and len(scene.playground.points) > MAX_N:
        return f"{MAX_N:,} of the playground's points are picked at random."
    return ""


def _about_k(scene: Scene) -> str:
    """Return the note under the control for k, such as one on ties at an even k, or ""."""
    settings = scene.curse
    if settings.source == "playground":
        classes = scene.playground.points.class_count
    else:
        # A component is one Gaussian of the distribution. One with weight 0 gives no points.
        classes = len({part.label for part in components_of(scene) if part.weight > 0})
    return k_remark(settings.rule, MAX_N, classes)


def _n_control(visible: Condition = lambda scene: True) -> Number:
    """Return the slider for the number of points, which shows only while `visible` holds."""
    return Number("n", "n", "curse.n", _N_VALUES, tip="How many points there are", visible=visible)


_DIMENSION = Binding(lambda scene: whole(scene.curse.d), with_d)
_D = Row(
    "d",
    (
        Number(
            "d_field",
            "d",
            _DIMENSION,
            limits=(1, MAX_D),
            tip="The number of dimensions",
        ),
        Choice(
            "d_stops",
            "d",
            _DIMENSION,
            [Option(d, str(d), f"Go to d = {d:,}") for d in (1, 2, 3, 10, 100, 1000)],
            columns=3,
        ),
    ),
    "d",
    stacked=True,
)
_K = k_control("curse.rule.k", MAX_NEIGHBOURS)
_P = p_control("curse.rule.p", MIN_P)
_SEED = seed_control("curse.seed", "Picks the points", stacked=True)

CUBE = (
    Choice(
        "unknown",
        "Unknown",
        "curse.unknown",
        (
            Option("edge", "Find ℓ", "The edge of the cube that holds a share of the data"),
            Option("share", "Find share", "The share of the data in a cube of edge ℓ"),
            Option("n", "Find n", "The n at which a cube of edge ℓ holds k points"),
        ),
        columns=3,
    ),
    _D,
    Choice(
        "edge_from",
        "Given",
        "curse.edge_from",
        (
            Option("counts", "From k and n", "The cube holds k of the n points"),
            Option("share", "From a share", "The cube holds a share that you type, such as 0.1"),
        ),
        columns=2,
        visible=_finds_edge,
    ),
    Number(
        "edge",
        "Edge ℓ",
        "curse.edge",
        _FRACTIONS,
        limits=(MIN_EDGE, 1.0),
        digits=DIGITS,
        tip="The edge of the inner cube, where the whole cube's is 1",
        visible=lambda scene: not _finds_edge(scene),
    ),
    Number(
        "share",
        "Share",
        "curse.share",
        _FRACTIONS,
        limits=(MIN_SHARE, 1.0),
        digits=DIGITS,
        tip="The share of the data that the inner cube holds: 0.1 is a tenth",
        visible=lambda scene: _finds_edge(scene) and not _from_counts(scene),
    ),
    _n_control(lambda scene: scene.curse.unknown != "n"),
    replace(_K, visible=_uses_k),
    replace(_P, visible=_from_counts),
    Toggle(
        "working",
        "Show the working",
        "curse.working",
        tip="Two lines of working, in place of the table",
        visible=_from_counts,
    ),
    _SEED,
)

SURFACE = (
    Choice(
        "near_surface",
        "Show",
        "curse.near_surface",
        (
            Option("cubes", "Sub-cubes", "Equal sub-cubes, picked at random"),
            Option("shell", "Shell", "Uniform points, and a thin shell under the surface"),
            Option("ball", "Ball in cube", "The share of the cube that its inscribed ball fills"),
            Option("nearest", "Nearest in ball", "From a ball's centre to the nearest of n points"),
        ),
        columns=2,
    ),
    _D,
    Number(
        "cuts",
        "Cuts",
        "curse.cuts",
        range(3, MAX_CUTS + 1),
        tip="How many sub-cubes lie along each edge",
        visible=_shows_sub_cubes,
    ),
    Number(
        "picks",
        "Picks",
        "curse.picks",
        range(1, MAX_PICKS + 1),
        tip="How many sub-cubes are picked at random; one may be picked twice",
        visible=_shows_sub_cubes,
    ),
    Number(
        "thickness",
        "Thickness",
        "curse.thickness",
        _THICKNESSES,
        tip="The shell's thickness t, where the cube's edge is 1",
        visible=_shows_shell,
    ),
    _n_control(lambda scene: not _shows_sub_cubes(scene)),
    _SEED,
)

DISTANCES = (
    Choice(
        "picture",
        "Show",
        "curse.distances_as",
        (
            Option("histogram", "Histogram", "How many points lie at each distance"),
            Option("ring", "Ring", "The points around the query, each at its true distance"),
        ),
        columns=2,
    ),
    _D,
    _n_control(),
    _K,
    _P,
    _SEED,
    Note("pairs_note", _about_pairs),
)

FAILURE = (
    Choice(
        "extra",
        "Further coordinates",
        "curse.extra",
        (
            Option("noise", "Noise", "Each further coordinate is Gaussian noise"),
            Option("surface", "Sheet", "The way out: they only bend the plane into a curved sheet"),
        ),
        columns=2,
    ),
    _D,
    Choice(
        "data",
        "Data",
        Binding(lambda scene: scene.curse.source, _with_source),
        (
            Option("xor", "XOR"),
            Option("bayes", "Bayes panel's P"),
            Option("playground", "Playground"),
        ),
        tip="Where the first two coordinates and the labels come from",
    ),
    Note("data_note", _about_the_data),
    Number(
        "spread",
        "Spread",
        "curse.spread",
        _SPREADS,
        tip="The size of the further coordinates: 1 is the data's own spread",
    ),
    _n_control(_is_sampled),
    _K,
    Note("k_note", _about_k),
    _P,
    _SEED,
    Note("figures", lambda _: "Guessing answers the commonest class. ± is a standard error."),
)
