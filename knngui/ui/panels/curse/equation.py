"""ℓ^d = k/n, solved for the part that is not given, with two lines of working."""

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


class Solution(NamedTuple):
    """The unknown of ℓ^d = k/n, and the way to it."""

    figure: str
    """The id of the headline figure that holds the answer."""
    rearranged: str
    """The first line of working, in LaTeX: the equation, solved for the unknown."""
    substituted: str
    """The second line, with the given numbers, up to its last equals sign."""
    answer: str


def solve(settings: CurseSettings, d: int) -> Solution:
    """The solution for the unknown that the settings name."""
    k, edge = settings.rule.k, given_text(settings.edge)
    base = f"({edge})" if "×" in edge else edge
    power = base + power_of_ten(d).removeprefix("10")
    if settings.unknown == "share":
        share = wide_number(share_for_edge(settings.edge, d))
        return Solution("share", r"\text{share} = k/n = \ell^d", f"share = {power}", share)
    if settings.unknown == "n":
        needed = points_needed(k, d, settings.edge)
        answer = f"{needed:,}" if needed < _LARGEST_IN_FULL else wide_number(Decimal(needed))
        substituted = f"n = {k} / {power}"
        if needed < _LARGEST_IN_FULL and needed * share_for_edge(settings.edge, d) != k:
            substituted += ", rounded up"
        rearranged = r"\ell^d = k/n \quad\Rightarrow\quad n = k/\ell^d"
        return Solution("needed", rearranged, substituted, answer)
    if settings.edge_from == "share":
        symbol, given, held = r"\text{share}", given_text(settings.share), settings.share
    else:
        symbol, given, held = "k/n", f"{k}/{settings.n:,}", k / settings.n
    rearranged = rf"\ell^d = {symbol} \quad\Rightarrow\quad \ell = ({symbol})^{{1/d}}"
    answer = edge_text(edge_for_share(held, d), DIGITS)
    return Solution("edge", rearranged, f"ℓ = ({given})^(1/{d})", answer)


def draw_working(page: Page, solution: Solution) -> None:
    """The two lines, under the chart. A lesson that covers the answer's figure covers it here."""
    card, px = page.card("working_card", common.BELOW, "Working"), page.theme.px
    answer = solution.answer if page.shows(solution.figure) else "?"
    second_line = f"{solution.substituted} = {answer}"
    card.add(
        Formula((0, px(26)), solution.rearranged, size=BODY + 3, anchor=(0, 0.5)),
        Text((0, px(70)), second_line, page.theme.colours.accent, BODY + 3, anchor=(0, 0.5)),
        layer="working",
    )


def given_text(value: float) -> str:
    """A typed number, with all the digits that were typed."""
    return number(value, 12)


def edge_digits(edge: float, least: int = 2) -> int:
    """As many digits as it takes to tell the edge from 1."""
    if edge == 1:
        return least
    return max(least, 1 - math.floor(math.log10(1 - edge)))


def edge_text(edge: float, least_digits: int = 2) -> str:
    """An edge below 1 is never written as 1."""
    return number(edge, edge_digits(edge, least_digits))
