"""The equation ℓ^d = k/n, solved for the part that is not given, with two lines of working.

n points are spread evenly over a cube of edge 1 in d dimensions. A smaller cube of edge ℓ fills the
*share* (fraction) ℓ^d of it, so it holds about that share of the points: k of the n. The *working*
is the calculation as a student would write it.
"""

import math
from decimal import Decimal
from typing import NamedTuple

from knngui.model.curse.cube import edge_for_share, points_needed, share_for_edge
from knngui.scene.curse import CurseSettings
from knngui.ui.panels.curse import common
from knngui.ui.panels.curse.common import DIGITS, wide_number
from knngui.ui.plot.marks import Formula, Text
from knngui.ui.plot.page import Page
from knngui.ui.theme import BODY
from knngui.ui.theme.numbers import number, power_of_ten

_LARGEST_IN_FULL = 10**12
"""A count this large or larger is written with a power of ten."""


class Solution(NamedTuple):
    """The value of the unknown in ℓ^d = k/n, and the two lines of working that lead to it."""

    figure: str
    """The id of the headline figure that holds the answer."""
    rearranged: str
    """The first line of working, in LaTeX: the equation, solved for the unknown."""
    substituted: str
    """The second line, with the given numbers, up to its last equals sign."""
    answer: str


def solve(settings: CurseSettings, d: int) -> Solution:
    """Solve the equation for the unknown that the settings name."""
    if settings.unknown == "share":
        return _solve_for_share(settings.edge, d)
    if settings.unknown == "n":
        return _solve_for_n(settings.rule.k, settings.edge, d)
    return _solve_for_edge(settings, d)


def _solve_for_share(edge: float, d: int) -> Solution:
    """Find the share of the data that a cube with this edge holds."""
    share = wide_number(share_for_edge(edge, d))
    substituted = f"share = {_power_text(edge, d)}"
    return Solution("share", r"\text{share} = k/n = \ell^d", substituted, share)


def _solve_for_n(k: int, edge: float, d: int) -> Solution:
    """Find how many points are needed for a cube with this edge to hold k of them."""
    needed = points_needed(k, d, edge)
    substituted = f"n = {k} / {_power_text(edge, d)}"
    if needed < _LARGEST_IN_FULL:
        answer = f"{needed:,}"
        if needed * share_for_edge(edge, d) != k:
            substituted += ", rounded up"
    else:
        answer = wide_number(Decimal(needed))
    rearranged = r"\ell^d = k/n \quad\Rightarrow\quad n = k/\ell^d"
    return Solution("needed", rearranged, substituted, answer)


def _solve_for_edge(settings: CurseSettings, d: int) -> Solution:
    """Find the edge of the cube that holds a typed share of the data, or else k of n points."""
    if settings.edge_from == "share":
        symbol = r"\text{share}"
        given = given_text(settings.share)
        share = settings.share
    else:
        symbol = "k/n"
        given = f"{settings.rule.k}/{settings.n:,}"
        share = settings.rule.k / settings.n
    rearranged = rf"\ell^d = {symbol} \quad\Rightarrow\quad \ell = ({symbol})^{{1/d}}"
    answer = edge_text(edge_for_share(share, d), DIGITS)
    return Solution("edge", rearranged, f"ℓ = ({given})^(1/{d})", answer)


def _power_text(edge: float, d: int) -> str:
    """Write the edge to the power d, such as 0.1³."""
    base = given_text(edge)
    # A number such as 2×10⁻⁵ needs brackets before it is raised to a power.
    if "×" in base:
        base = f"({base})"
    # `power_of_ten(3)` is "10³", so removing the "10" leaves the small raised digits.
    raised_d = power_of_ten(d).removeprefix("10")
    return base + raised_d


def draw_working(page: Page, solution: Solution) -> None:
    """Draw the two lines of working. If a lesson hides the answer, it is written as "?"."""
    card = page.card("working_card", common.BELOW, "Working")
    px = page.theme.px
    answer = solution.answer if page.shows(solution.figure) else "?"
    second_line = f"{solution.substituted} = {answer}"
    card.add(
        Formula((0, px(26)), solution.rearranged, size=BODY + 3, anchor=(0, 0.5)),
        Text((0, px(70)), second_line, page.theme.colours.accent, BODY + 3, anchor=(0, 0.5)),
        layer="working",
    )


def given_text(value: float) -> str:
    """Write a number that the user gave, with all the digits that were typed."""
    return number(value, 12)


def edge_digits(edge: float, least: int = 2) -> int:
    """Return how many digits it takes to tell the edge from 1, but at least `least`.

    For 0.9977, 1 − edge is 0.0023, which starts at the third decimal. One more digit makes 4.
    """
    if edge == 1:
        return least
    return max(least, 1 - math.floor(math.log10(1 - edge)))


def edge_text(edge: float, least_digits: int = 2) -> str:
    """Write an edge with enough digits that one below 1 is never rounded to 1."""
    return number(edge, edge_digits(edge, least_digits))
