"""The kind of exercise that solves ℓ^d = k/n, for the edge ℓ or for n, with no calculator.

If n points are spread evenly at random in a cube of edge 1 in d dimensions, a smaller cube of edge
ℓ is expected to hold k of them. A "slip" is a usual mistake, with the wrong answer that it gives. A
`Staging` says how the app shows the exercise.
"""

from fractions import Fraction

from knngui.exercises.draws import Draws
from knngui.exercises.number_answers import (
    WrongNumber,
    are_far_from,
    as_fraction,
    exact_text,
    number_slips,
)
from knngui.exercises.problem import Exercise, Staging
from knngui.model.curse.cube import edge_length, points_needed
from knngui.model.knn.rule import Rule
from knngui.scene.curse import CurseSettings
from knngui.scene.scene import Scene
from knngui.text.working import Written

# These are the values to draw from. One that is listed twice is twice as likely.
_DECIMAL_EDGES = tuple(map(Fraction, ("1/2", "1/2", "1/4", "3/4", "1/5", "2/5", "4/5", "1/10")))
_EDGES = (*_DECIMAL_EDGES, Fraction(1, 3), Fraction(1, 3), Fraction(2, 3), Fraction(3, 5))
_DIMENSIONS = (2, 3, 3, 3, 4, 4, 5, 6, 7, 8, 10)
_MULTIPLES = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50)
_MOST_K, _MOST_N = 200, 10_000
"""The largest k and n. They must stay fixed, or a seed would give other exercises."""
_HEADING = "A cube of edge ℓ fills a share ℓ^d of the unit cube, so ℓ^d = k/n"

_EDGE_STAGING = Staging(
    "edge",
    "The [cube](accent) must fill a share k/n of the volume, so $\\ell^d = k/n$.\n"
    "With k = {k}, n = {n} and d = {d}, its edge is {edge}. [Try another d.](hint)",
    hidden=("edge", "cube", "inside", "side_plots"),
    omitted=("needed", "count"),
    controls=("d_field", "k", "n"),
)
_N_STAGING = Staging(
    "needed",
    "The [cube](accent) holds a share $\\ell^d$ of the points, so $n = k/\\ell^d$.\n"
    "With k = {k} and d = {d}, n must be {needed}. The picture has {n} points.",
    hidden=("needed", "inside", "side_plots"),
    omitted=("simulation", "count"),
    controls=("d_field", "k", "edge"),
)


def cube(draws: Draws) -> Exercise:
    """Make an exercise in which k/n is exactly a power of a simple fraction.

    For an edge a/b, it takes k = m × a^d and n = m × b^d with a whole multiple m, so k/n = (a/b)^d.
    It tries again if k or n is too large, or if a slip gives nearly the right answer. An edge that
    the question gives is one that can be written as a short decimal.
    """
    asks_for_edge = draws.happens(1, out_of=2)
    edge = draws.one_of(_EDGES if asks_for_edge else _DECIMAL_EDGES)
    while True:
        d = draws.one_of(_DIMENSIONS)
        multiple = draws.one_of(_MULTIPLES)
        k = multiple * edge.numerator**d
        n = multiple * edge.denominator**d
        if k > _MOST_K or n > _MOST_N:
            continue
        if asks_for_edge and are_far_from(float(edge), _edge_slips(k, n, d)):
            return _edge_exercise(k, n, d)
        if not asks_for_edge and are_far_from(n, _n_slips(k, float(edge), d)):
            return _n_exercise(k, float(edge), d)


def _edge_slips(k: int, n: int, d: int) -> list[WrongNumber]:
    """Return the wrong edges that the usual mistakes give."""
    wrong = [
        (k / n, "That is k/n, the cube's volume. Its edge is a root of that."),
        (k / n / d, f"That is k/n divided by {d}. Raise k/n to the power 1/{d} instead."),
    ]
    if d > 2:
        why = f"That is the square root of k/n, which suits d = 2. Use the power 1/{d}."
        wrong.append((edge_length(k, n, 2), why))
    return wrong


def _n_slips(k: int, edge: float, d: int) -> list[WrongNumber]:
    """Return the wrong values of n that the usual mistakes give."""
    wrong = [(k / edge, f"That is k/ℓ, which suits a line. Raise ℓ to the power {d}.")]
    if k > 1:
        wrong.append((edge**-d, f"That n puts one point in the cube, and k = {k} are wanted."))
    if d > 2:
        wrong.append((k / edge**2, f"That is k/ℓ², which suits d = 2. Use the power {d}."))
    return wrong


def _edge_exercise(k: int, n: int, d: int) -> Exercise:
    """Return the exercise that gives k, n and d, and asks for the edge."""
    edge = float(as_fraction(edge_length(k, n, d)))
    steps = [
        f"k/n = {k}/{n} = ({as_fraction(edge)})^{d}",
        f"Answer: ℓ = (k/n)^(1/{d}) = {exact_text(edge)}",
    ]
    return Exercise(
        question=f"n = {n:,} points are uniform in a cube of edge 1, in d = {d} dimensions.\n"
        f"A smaller cube inside it is expected to hold k = {k} of them. How long is its edge?",
        givens={"k": k, "n": n, "d": d, "edge": edge},
        answer=edge,
        answer_text=exact_text(edge),
        hint=f"The small cube's volume, its edge to the power {d}, must be k/n. "
        "Reduce that fraction first.",
        slips=number_slips(edge, _edge_slips(k, n, d)),
        working=_written(["k", "n", "d"], [k, n, d], steps),
        scene=_scene(CurseSettings(float(d), n, Rule(k), working=True)),
        staging=_EDGE_STAGING,
    )


def _n_exercise(k: int, edge: float, d: int) -> Exercise:
    """Return the exercise that gives k, the edge and d, and asks for n."""
    n = points_needed(k, d, edge)
    share = as_fraction(edge) ** d
    steps = [
        f"ℓ^d = ({as_fraction(edge)})^{d} = {share}",
        f"Answer: n = k/ℓ^d = {k} × {1 / share} = {n:,}",
    ]
    return Exercise(
        question=f"n points are uniform in a cube of edge 1, in d = {d} dimensions.\n"
        f"A cube of edge ℓ = {edge:g} inside it is expected to hold k = {k} of them. What is n?",
        givens={"k": k, "n": n, "d": d, "edge": edge},
        answer=n,
        answer_text=exact_text(n),
        hint=f"The small cube's volume, {edge:g} to the power {d}, is the share of the n points "
        "that it holds.",
        slips=number_slips(n, _n_slips(k, edge, d)),
        working=_written(["k", "ℓ", "d"], [k, edge, d], steps),
        scene=_scene(CurseSettings(float(d), rule=Rule(k), unknown="n", edge=edge)),
        staging=_N_STAGING,
    )


def _written(names: list[str], values: list[float], steps: list[str]) -> Written:
    """Return the solution: a table of the three given values, and the steps to the answer."""
    table = [names, [f"{value:g}" for value in values]]
    # ">>>" aligns the three columns of the table to the right.
    return Written(_HEADING, preparation=[], sums=[], table=table, sides=">>>", sentences=steps)


def _scene(settings: CurseSettings) -> Scene:
    """Return a scene that shows the view "Neighbourhood" with these settings."""
    return Scene("curse.neighbourhood", curse=settings)
