"""The controls of the view No free lunch, and its animation.

A *world* is one way to label points. Points that are *scattered* at random have labels at some
*level*: from smooth, through ever finer checkerboards, to pure chance. `SQUARES[level]` is the
number of squares along a side. In the *lattice* world the points are the squares of a chessboard,
so near points have opposite labels.
"""

from knngui.model.loss.worlds import SQUARES
from knngui.scene.base import put
from knngui.scene.loss import MAX_LOSS_K, SIDES
from knngui.scene.scene import Scene
from knngui.ui.controls import Binding, Choice, Note, Number, Option, Toggle
from knngui.ui.panels.common.metric import k_control
from knngui.ui.panels.common.sampling import resample_button
from knngui.ui.panels.loss.shared import SIZES
from knngui.ui.state.timeline import Timeline, nearest_index

PATH = "loss.lunch"
"""Where this view's settings lie in the scene."""


def level_name(level: float) -> str:
    """Return a level's name, such as "smooth", "4 × 4" or "chance"."""
    squares = SQUARES[int(level)]
    if squares == SQUARES[0]:
        return "smooth"
    if squares == SQUARES[-1]:
        return "chance"
    return f"{squares} × {squares}"


def timeline(scene: Scene) -> Timeline | None:
    """Return the animation through all the levels. The lattice has none."""
    if not _scattered(scene):
        return None
    return Timeline("Labels", f"{PATH}.level", range(len(SQUARES)), seconds=12, text=level_name)


def _scattered(scene: Scene) -> bool:
    """Tell whether the world has scattered points, and is not the lattice."""
    return scene.loss.lunch.world == "scattered"


def _set_squares(scene: Scene, squares: float) -> Scene:
    """Set the level whose number of squares along a side is nearest to this one."""
    return put(scene, f"{PATH}.level", nearest_index(SQUARES, squares))


_WORLDS = (
    Option("scattered", "Scattered", "Fixed random points, with labels from smooth to pure chance"),
    Option("lattice", "Lattice", "A chessboard's sites, where near points have opposite labels"),
)
_BACKGROUNDS = (Option("truth", "True labels"), Option("answers", "k-NN's answers"))

CONTROLS = (
    Choice("world", "World", f"{PATH}.world", _WORLDS, columns=2),
    Number(
        "squares",
        "Squares along a side",
        Binding(lambda scene: SQUARES[scene.loss.lunch.level], _set_squares),
        SQUARES,
        tip="From smooth labels, through an ever finer checkerboard, to pure chance",
        visible=_scattered,
    ),
    Note(
        "ends",
        lambda scene: "1 is one smooth boundary, and ∞ is pure chance.",
        lines=2,
        visible=_scattered,
    ),
    Number(
        "side",
        "Sites along a side",
        f"{PATH}.side",
        range(SIDES[0], SIDES[1] + 1),
        tip="The size of the chessboard",
        visible=lambda scene: not _scattered(scene),
    ),
    k_control(f"{PATH}.rule.k", MAX_LOSS_K),
    Number("n", "Points", f"{PATH}.n", SIZES, tip="How many training points", visible=_scattered),
    Choice(
        "background", "Colours", f"{PATH}.background", _BACKGROUNDS, tip="What colours the square"
    ),
    Toggle("mistakes", "Test mistakes", f"{PATH}.mistakes", tip="Mark where the test goes wrong"),
    resample_button(f"{PATH}.seed"),
)
