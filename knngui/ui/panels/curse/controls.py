"""The controls of the four views."""

from knngui.model.curse.dimensions import MAX_D, whole
from knngui.scene.curse import MAX_CUTS, MAX_N, MAX_NEIGHBOURS, MAX_PICKS, MIN_P
from knngui.scene.failure import components_of
from knngui.scene.scene import Scene
from knngui.ui.controls import Binding, Choice, Note, Number, Option, Row
from knngui.ui.controls.base import Condition
from knngui.ui.panels.common.metric import k_control, k_remark, p_control
from knngui.ui.panels.common.sampling import seed_control
from knngui.ui.panels.curse.common import with_d

_N_VALUES = (2, 5, 10, 20, 30, 50, 100, 200, 300, 500, 1000, 2000, 3000, 5000, MAX_N)
_THICKNESSES = (0.001, 0.002, 0.005, *(step / 100 for step in range(1, 26)))
_SPREADS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1.0, 1.5, 2.0, 3.0, 5.0, 10.0)


def _cubes(scene: Scene) -> bool:
    return scene.curse.near_surface == "cubes"


def _shell(scene: Scene) -> bool:
    return not _cubes(scene)


def _sampled(scene: Scene) -> bool:
    return scene.curse.source != "playground"


def _with_source(scene: Scene, source: str) -> Scene:
    return scene.but(curse=scene.curse.but(source=source, query=None))


def _about_the_data(scene: Scene) -> str:
    if scene.curse.source == "playground" and len(scene.playground.points) > MAX_N:
        return f"{MAX_N:,} of the playground's points are picked at random."
    return ""


def _about_k(scene: Scene) -> str:
    settings = scene.curse
    if settings.source == "playground":
        classes = scene.playground.points.class_count
    else:
        classes = len({part.label for part in components_of(scene) if part.weight > 0})
    return k_remark(settings.rule, MAX_N, classes)


def _n(visible: Condition = lambda scene: True) -> Number:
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
_K, _P = k_control("curse.rule.k", MAX_NEIGHBOURS), p_control("curse.rule.p", MIN_P)
_SEED = seed_control("curse.seed", "Picks the points", stacked=True)

CUBE = (_D, _n(), _K, _P, _SEED)

SURFACE = (
    Choice(
        "near_surface",
        "Show",
        "curse.near_surface",
        (
            Option("cubes", "Sub-cubes", "Equal sub-cubes, picked at random"),
            Option("shell", "Shell", "Uniform points, and a thin shell under the surface"),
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
        visible=_cubes,
    ),
    Number(
        "picks",
        "Picks",
        "curse.picks",
        range(1, MAX_PICKS + 1),
        tip="How many sub-cubes are picked at random; one may be picked twice",
        visible=_cubes,
    ),
    Number(
        "thickness",
        "Thickness",
        "curse.thickness",
        _THICKNESSES,
        tip="The shell's thickness t, where the cube's edge is 1",
        visible=_shell,
    ),
    _n(_shell),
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
    *CUBE,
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
    _n(_sampled),
    _K,
    Note("k_note", _about_k),
    _P,
    _SEED,
    Note("figures", lambda _: "Guessing answers the commonest class. ± is a standard error."),
)
