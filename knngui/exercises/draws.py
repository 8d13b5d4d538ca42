"""Random choices that are the same for the same seed, in every version of the app.

To "draw" is to choose at random. A seed is one or more whole numbers that start the generator.
"""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

T = TypeVar("T")


class Draws:
    """A stream of random choices from a seed.

    It uses only the generator's raw bits, which NumPy promises never to change.
    """

    def __init__(self, *seed: int) -> None:
        self._bits = np.random.PCG64(seed)

    def whole(self, least: int, most: int) -> int:
        """Draw a whole number from `least` to `most`, both included."""
        # The remainder of 64 random bits picks one of the `most - least + 1` numbers.
        return least + int(self._bits.random_raw()) % (most - least + 1)

    def one_of(self, options: Sequence[T]) -> T:
        """Draw one of the options. An option that is listed twice is twice as likely."""
        return options[self.whole(0, len(options) - 1)]

    def happens(self, times: int, out_of: int) -> bool:
        """Return True with a chance of `times` in `out_of`."""
        return self.whole(1, out_of) <= times

    def some_of(self, options: Sequence[T], count: int) -> list[T]:
        """Draw `count` different options, in a random order."""
        remaining = list(options)
        return [remaining.pop(self.whole(0, len(remaining) - 1)) for _ in range(count)]
