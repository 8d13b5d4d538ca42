"""One query's whole working, as a student would write it out."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from knngui.model.arrays import Floats, Ints
from knngui.model.knn.plain import ROUNDING
from knngui.model.knn.rule import Rule


class Round(NamedTuple):
    """One count of the votes: the `totals` at this `k`, and which classes have the most."""

    k: int
    totals: dict[Any, float]  # for each class, by its label
    leaders: tuple[Any, ...]


@dataclass(frozen=True, eq=False)
class Working:
    """The v points that have a share of the k places, nearest first, and what they decide.

    Where points tie for the last places, v is more than k.
    """

    rule: Rule
    index: Ints  # (v,) the voters' rows
    targets: NDArray[Any]  # (v,) their labels, or their values
    distances: Floats  # (v,)
    shares: Floats  # (v,) 1, or less for those that share the last places
    votes: Floats  # (v,) each share, divided by the distance or its square if the rule says so
    relative: bool  # whether 1/d is beyond the range of floats, so that the nearest weighs 1
    answer: Any
    rounds: tuple[Round, ...] = ()  # k, k − 1, … until one class leads; none in regression

    def with_the_rest(self, distances: Floats) -> Ints:
        """All rows, given their `distances` (n,): the voters, the rest by distance, and any NaN."""
        rest = np.delete(np.arange(len(distances)), self.index)
        return np.append(self.index, rest[distances[rest].argsort(kind="stable")])

    @property
    def shared(self) -> bool:
        """Whether some points tie for the last places."""
        return bool(np.any(self.shares < 1))

    @property
    def tied(self) -> bool:
        """Whether the vote at the full k ties, so that the answer rests on a tie rule."""
        return bool(self.rounds) and len(self.rounds[0].leaders) > 1

    @property
    def by_row_order(self) -> bool:
        """Whether even k = 1 ties, so that the earliest of the nearest points decides."""
        return bool(self.rounds) and len(self.rounds[-1].leaders) > 1

    @property
    def rests_on_tie(self) -> bool:
        """Whether the vote ties, or some choice among equally near points would change the answer.

        A choice that would make the vote tie counts too.
        """
        sharing = (self.shares < 1) & (self.votes > 0)
        if self.tied or not sharing.any():
            return self.tied
        if not self.rounds:
            return len(np.unique(self.targets[sharing])) > 1
        places = round(self.shares[sharing].sum())
        weight = self.votes[sharing].sum() / places

        def total(label: Any, favoured: bool) -> float:
            own = self.targets == label
            taken = (sharing & own).sum() if favoured else places - (sharing & ~own).sum()
            return float(self.votes[own & ~sharing].sum() + weight * np.clip(taken, 0, places))

        least = total(self.answer, favoured=False) * (1 - ROUNDING)
        rivals = set(self.targets.tolist()) - {self.answer}
        return any(total(label, favoured=True) >= least for label in rivals)
