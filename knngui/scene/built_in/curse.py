"""The lesson's chapter on why nearness fails in many dimensions, and when it still works.

Each `Step` (see scene/scene.py) is one screen: a scene, a title and words. In the words, `{name}`
is a value from the view, and `[words](colour)` colours them. `hidden` parts of the view are covered
until the `question` is answered, and `omitted` parts are never shown.
"""

from knngui.scene.built_in.scenes import showing
from knngui.scene.scene import Step

STEPS = (
    Step(
        showing("curse.surface", "curse", d=10.0),
        "Nearly all is near the surface",
        "Cut each edge of a cube into {cuts} parts. A dot marks a sub-cube picked at random.\n"
        "To be deep inside, it must lie in the middle {inner} of {cuts} on every axis.\n"
        "At d = {d}, {share} of them lie in the outer layer, and [touch the surface](alarm).",
        omitted=("table_card", "simulated", "simulation"),
        controls=("playback",),
        play=True,
        from_start=True,
        chapter="The curse of dimensionality",
    ),
    Step(
        showing("curse.neighbourhood", "curse", d=100.0),
        "How near is near?",
        "A [cube](accent) expected to hold k of n points has volume $\\ell^d = k/n$.\n"
        "At d = {d}, one that holds {k} of {n} has edge {edge}.\n"
        "As d grows, “near” spans nearly all: the **curse of dimensionality**.",
        question="{n} points fill a cube of edge 1. A smaller cube is to hold {k} of them.\n"
        "How long is its edge in dimension d = {d}?",
        hidden=("edge", "cube", "inside", "table"),
        omitted=("needed", "edge_chart", "simulation", "count"),
        controls=("d_field", "playback"),
    ),
    Step(
        showing("curse.distances", "curse", d=1000.0, distances_as="ring"),
        "All distances look alike",
        "As d grows, the nearest point loses its lead. A small p is no cure.\n"
        "At d = {d}, the nearest is [{contrast}](accent) times as far as the farthest.",
        omitted=("spread", "formula"),
        controls=("p", "playback"),
        play=True,
        from_start=True,
        extra=True,
    ),
    Step(
        showing("curse.failure", "curse", d=1000.0),
        "Coordinates of noise defeat k-NN",
        "Two coordinates tell the class.\n"
        "Each further one is noise, and blurs who is near.\n"
        "At d = {d} the [error](alarm) is {error}, "
        "and the [Bayes error](best) still {bayes_error}.",
        omitted=("d", "baseline"),
        controls=("spread", "playback"),
        play=True,
        from_start=True,
        extra=True,
    ),
    Step(
        showing("curse.failure", "curse", d=1000.0, extra="surface"),
        "The way out: data on a sheet",
        "Lay the same data on a sheet, which further coordinates only bend.\n"
        "What counts is the sheet's own dimension: the **intrinsic dimension**.\n"
        "At d = {d} the [error](accent) is {error}, and the [Bayes error](best) {bayes_error}.",
        omitted=("d", "baseline"),
        controls=("extra", "playback"),
        play=True,
        from_start=True,
        extra=True,
    ),
)
