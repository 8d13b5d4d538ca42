"""What is asked at each pixel, and how much of it a partial count of the votes settles."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from knngui.model.arrays import Bools, Ints
from knngui.model.fast.search.tiles import count


class Forecast(NamedTuple):
    """How a vote stands while some of its voters are undecided."""

    settled: Bools  # (...) the answer can no longer change
    answer: Ints  # (...) where it is settled
    contenders: Bools  # (classes, ...) those that may yet reach the top count
    trailing: Bools  # (classes, ...) those that need an undecided voter to do so


@dataclass(frozen=True)
class Ballot:
    """A vote among k neighbours. Its answer is the winning class, in the last `class_bits`,
    and if `tally` the winner's votes in those before."""

    classes: Ints  # (n,) numbered from 0 without gaps
    class_count: int
    k: int
    tally: bool

    @classmethod
    def of(cls, classes: Ints, k: int, tally: bool) -> "Ballot":
        """The ballot with the fewest voters that gives the same answers."""
        class_count, k = int(classes.max()) + 1, min(k, len(classes))
        tally &= k > 1
        # Here the k-th vote can at most force a tie, and is then dropped.
        if not tally and k % 2 == 0 and (class_count == 2 or k == 2):
            k -= 1
        return cls(classes.astype(np.min_scalar_type(class_count)), class_count, k, tally)

    @property
    def class_bits(self) -> int:
        return (self.class_count - 1).bit_length()

    @property
    def dtype(self) -> np.dtype[np.integer[Any]]:
        """The smallest type that holds the answers."""
        return np.min_scalar_type((self.k * self.tally + 1 << self.class_bits) - 1)

    @property
    def order_matters(self) -> bool:
        """Whether the answer can hang on a tied vote, and so on which voters are the farthest."""
        return self.k > 1 and (self.class_count > 2 or self.k % 2 == 0)

    def by_class(self, classes: Ints) -> Bools:
        """Which entries belong to each class: (...) -> (classes, ...)."""
        members: Bools = classes == self._numbers(classes.ndim)
        return members

    def forecast(self, sure: Ints, possible: Ints) -> Forecast:
        """What follows from the votes (classes, ...) that each class is sure of and may get."""
        least = np.maximum(sure, self.k - (possible.sum(axis=0, dtype=np.int32) - possible))
        most = np.minimum(possible, self.k - (sure.sum(axis=0, dtype=np.int32) - sure))
        top = np.maximum(least.max(axis=0), -(-self.k // self.class_count))
        contenders = most >= top
        settled = count(contenders, axis=0) == 1
        answer = (contenders * self._numbers(top.ndim)).max(axis=0)
        if self.tally:
            settled &= most.max(axis=0) == top
            answer = top << self.class_bits | answer
        return Forecast(settled, answer, contenders, sure < top)

    def result(self, banked: Ints, voters: Ints, seats: Ints) -> Ints:
        """The answer (..., t) when the first `seats` (t,) of `voters` (w, ..., t), which are
        classes from the nearest on, add their votes to those `banked` (classes, t)."""
        depth = len(voters)
        spread = [1] * (voters.ndim - 2)
        places = np.arange(1, depth + 1, dtype=np.min_scalar_type(depth)).reshape(-1, *spread, 1)
        if seats.min() < depth:
            voters = np.maximum(
                voters, (places > seats) * self.classes.dtype.type(self.class_count)
            )
        votes = self.by_class(voters)
        # Rank the classes by one number: most votes first, then the nearest last voter.
        class_bits = self.class_bits
        place_bits = depth.bit_length() if self.order_matters else 0
        dtype = np.min_scalar_type((self.k + 1 << place_bits + class_bits) - 1)
        standing = count(votes, axis=1) + banked.astype(dtype).reshape(len(banked), *spread, -1)
        if self.order_matters:
            standing *= 1 << place_bits
            standing += depth - (votes.view(np.uint8) * places).max(axis=1)
        standing *= 1 << class_bits
        standing += self._numbers(voters.ndim - 1)
        best = standing.max(axis=0)
        answer: Ints = best & (1 << class_bits) - 1
        if self.tally:
            answer |= (best >> place_bits + class_bits) * (1 << class_bits)
        return answer

    def _numbers(self, axes: int) -> Ints:
        """0, 1, … for the classes, to be broadcast in front of so many axes."""
        return np.arange(self.class_count, dtype=self.classes.dtype).reshape(-1, *[1] * axes)
