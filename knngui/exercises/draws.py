"""Random choices that one seed repeats in every release."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

T = TypeVar("T")


class Draws:
    """A stream of choices. It uses only raw bits, which NumPy promises never to change."""

    def __init__(self, *seed: int) -> None:
        self._bits = np.random.PCG64(seed)

    def whole(self, least: int, most: int) -> int:
        """A whole number from `least` to `most`, both included."""
        return least + int(self._bits.random_raw()) % (most - least + 1)

    def one_of(self, options: Sequence[T]) -> T:
        """One of the options. An option that is listed twice is twice as likely."""
        return options[self.whole(0, len(options) - 1)]

    def happens(self, times: int, out_of: int) -> bool:
        """True, with a chance of `times` in `out_of`."""
        return self.whole(1, out_of) <= times

    def some_of(self, options: Sequence[T], count: int) -> list[T]:
        """`count` different options, in a random order."""
        left = list(options)
        return [left.pop(self.whole(0, len(left) - 1)) for _ in range(count)]
