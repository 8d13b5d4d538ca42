"""An axis as a view describes it, and the wording of its ticks."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal

from knngui.ui.theme.numbers import number, power_of_ten

Ticks = tuple[tuple[float, str], ...]
RoundValues = Callable[[float, float], tuple[float, list[float]]]
"""Gives a round step, and its multiples between two ends."""


@dataclass(frozen=True)
class Axis:
    """`percent` shows shares as 25%; `whole` keeps ticks on integers; `ticks` overrules all."""

    title: str
    low: float
    high: float
    log: bool = False
    percent: bool = False
    whole: bool = False
    ticks: Ticks | None = None

    def span(self) -> tuple[float, float]:
        """The ends as a `Frame` holds them, and never equal."""
        low, high = (math.log10(end) if self.log else end for end in (self.low, self.high))
        return float(low), float(high if high != low else low + 1)

    def marked(self, round_values: RoundValues, length: float) -> tuple[Ticks, str]:
        """The ticks for `length` pixels at scale 1, placed as in `span`, and their title."""
        low, high = sorted(self.span())
        slack = 1e-9 * (high - low)
        spacing, places = round_values(low - slack, high + slack)
        ticks, title = self.ticks, self.title
        if ticks is None and self.log:
            ticks = self._powers(places if spacing > 1 else None, length / (high - low))
        elif ticks is None:
            step = Decimal(f"{spacing:.0e}")
            values = [round(place / spacing) * step for place in places]
            values = [value for value in values if not self.whole or value == int(value)]
            ticks, title = _shortened(values, step, title)
            if self.percent:  # Any room above 100% is for labels.
                ticks = tuple((float(v), _plain(100 * v) + "%") for v in values if v <= 1)
        placed = ((math.log10(at) if self.log else at, text) for at, text in ticks)
        inside = ((at, text) for at, text in placed if low - slack <= at <= high + slack)
        return tuple((min(max(at, low), high), text) for at, text in inside), title

    def _powers(self, exponents: list[float] | None, decade: float) -> Ticks:
        """At these powers of ten, or else at all, and between them if a `decade` is long."""
        low, high = self.span()
        leads = (1,) if exponents or decade < 85 else (1, 3) if decade < 155 else (1, 2, 5)
        ticks = []
        for exponent in map(round, exponents or range(math.floor(low), math.ceil(high) + 1)):
            for lead in leads:
                value = Decimal(lead).scaleb(exponent)
                text = _plain(100 * value) + "%" if self.percent else number(float(value))
                if not self.percent and not -4 < exponent < 5:
                    text = (f"{lead}×" if lead > 1 else "") + power_of_ten(exponent)
                ticks.append((float(value), text))
        return tuple(ticks)


def _plain(value: Decimal) -> str:
    return f"{value.normalize() + 0:f}".replace("-", "−")


def _shortened(values: list[Decimal], step: Decimal, title: str) -> tuple[Ticks, str]:
    """Long labels give their common offset and factor to the title, as under a great zoom."""
    shown = values
    if any(len(_plain(value)) > 6 for value in values):
        if min(map(abs, values)) > 100 * step:
            offset = (
                values[0].scaleb(-step.adjusted() - 1).to_integral().scaleb(step.adjusted() + 1)
            )
            shown = [value - offset for value in values]
            size = _plain(abs(offset)) if abs(offset.adjusted()) < 13 else f"{abs(offset):e}"
            title += f" {'−' if offset > 0 else '+'} {size}"
        if any(len(_plain(value)) > 6 for value in shown):
            shown = [value.scaleb(-step.adjusted()) for value in shown]
            title += f"  (×{power_of_ten(step.adjusted())})"
    return tuple((float(at), _plain(v)) for at, v in zip(values, shown, strict=True)), title


def round_up(value: float, least: float = 0.1) -> float:
    """A round top for an axis, at or above `value`. It changes seldom, so the axis stays still."""
    value = max(value, least)
    unit = 10.0 ** math.floor(math.log10(value))
    return next(
        lead * unit for lead in (1, 1.5, 2, 3, 4, 5, 6, 8, 10) if lead * unit >= value * 0.999
    )
