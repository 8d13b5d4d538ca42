"""Why nearness fails in many dimensions, and the way out."""

from knngui.scene.built_in.scenes import showing
from knngui.scene.scene import Step

STEPS = (
    Step(
        showing("curse.surface", "curse", d=10.0),
        "Nearly all is near the surface",
        "Cut each edge of a cube into {cuts} parts: each dot marks a sub-cube picked at random.\n"
        "To be deep inside, one must lie in the middle {inner} of {cuts} on every axis.\n"
        "So the more dimensions, the more of them touch the surface: {share} at d = {d}.",
        omitted=("table_card", "simulated", "simulation"),
        controls=("playback",),
        play=True,
        from_start=True,
        chapter="The curse of dimensionality",
    ),
    Step(
        showing("curse.neighbourhood", "curse", d=100.0),
        "How near is near?",
        "At d = {d}, a cube that holds {k} of {n} has edge {edge}.\n"
        "The larger d is, the more of each axis “near” spans.\n"
        "Past d = 3, grey dots in the square lie outside in coordinates not shown.",
        r"\ell = (k/n)^{1/d}",
        "{n} points fill a cube of edge 1. A smaller cube is to hold {k} of them.\n"
        "How long is its edge in dimension d = {d}?",
        hidden=("edge", "cube", "inside", "curve", "ahead", "simulation"),
        omitted=("needed", "formula", "table_card"),
        controls=("d_field", "playback"),
    ),
    Step(
        showing("curse.distances", "curse", d=1000.0, distances_as="ring"),
        "All distances look alike",
        "As d grows, the nearest point loses its lead over the rest. A small p is no cure.\n"
        "At d = {d}, the nearest is {contrast} times as far as the farthest.",
        omitted=("spread", "formula"),
        controls=("p", "playback"),
        play=True,
        from_start=True,
    ),
    Step(
        showing("curse.failure", "curse", d=1000.0),
        "Coordinates of noise defeat k-NN",
        "Two coordinates tell the class. Each further one is noise, and blurs who is near.\n"
        "At d = {d} the error is {error}, and the best possible is still {bayes_error}.",
        controls=("spread", "playback"),
        play=True,
        from_start=True,
    ),
    Step(
        showing("curse.failure", "curse", d=1000.0, extra="surface"),
        "The way out: data on a sheet",
        "Lay the same data on a two-dimensional sheet, which further coordinates only bend.\n"
        "There k-NN keeps working: what counts is the data's own dimension.\n"
        "At d = {d} the error is {error}, and the best possible is {bayes_error}.",
        controls=("extra", "playback"),
        play=True,
        from_start=True,
    ),
)
