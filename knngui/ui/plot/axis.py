"""An axis as a view describes it, and the ticks that it gets."""

import math
from dataclasses import dataclass
from decimal import Decimal

from knngui.ui.theme.numbers import number, power_of_ten

Ticks = tuple[tuple[float, str], ...]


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

    def marked(self, room: int) -> tuple[Ticks, str]:
        """About `room` ticks or fewer, placed as in `span`, and the title to go with them."""
        low, high = self.span()
        if self.ticks is not None:
            placed = ((math.log10(at) if self.log else at, text) for at, text in self.ticks)
            return tuple(tick for tick in placed if low <= tick[0] <= high), self.title
        if self.log:
            return self._powers(low, high, room), self.title
        # A step over half of the span could leave one lone tick, which gives no scale.
        step, finer = (_round_step(abs(high - low) / n, self.whole) for n in (max(room, 2), 5))
        step = finer if 2 * step > abs(high - low) * 1.001 else step
        first, last = (Decimal(end) / step for end in sorted((low, high)))
        slack = Decimal("1e-9")
        values = [i * step for i in range(math.ceil(first - slack), math.floor(last + slack) + 1)]
        if self.percent:  # Any room above 100% is for labels.
            return tuple((float(v), _plain(100 * v) + "%") for v in values if v <= 1), self.title
        return _shortened(values, step, self.title)

    def _powers(self, low: float, high: float, room: int) -> Ticks:
        decades = high - low
        leads = (1, 2, 5) if 2.6 * decades <= room else (1, 3) if 1.45 * decades <= room else (1,)
        stride = int(_round_step(decades / max(room, 2), whole=True))
        ticks = []
        for exponent in range(
            math.floor(low / stride) * stride, math.floor(high + 1e-9) + 1, stride
        ):
            for lead in leads:
                if low - 1e-9 <= (at := exponent + math.log10(lead)) <= high + 1e-9:
                    value = Decimal(lead).scaleb(exponent)
                    if self.percent:
                        ticks.append((at, _plain(100 * value) + "%"))
                    elif -4 < exponent < 5:
                        ticks.append((at, number(float(value))))
                    else:
                        ticks.append(
                            (at, (f"{lead}×" if lead > 1 else "") + power_of_ten(exponent))
                        )
        return tuple(ticks)


def _round_step(least: float, whole: bool) -> Decimal:
    exponent = math.floor(math.log10(least))
    step = next(
        s for lead in (1, 2, 5, 10) if (s := Decimal(lead).scaleb(exponent)) >= least * 0.999
    )
    return max(step, Decimal(1)) if whole else step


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
