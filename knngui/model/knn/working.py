"""One query's whole working, as a student would write it out."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from knngui.model.arrays import Floats, Ints
from knngui.model.knn.filling import columns_with_gaps, with_fills
from knngui.model.knn.plain import ROUNDING
from knngui.model.knn.rule import Rule
from knngui.model.knn.scaling import Scaler, of_length_one

if TYPE_CHECKING:
    from knngui.model.knn.task import Task

SMALL_TABLE = 100
"""The working for a table of up to this many rows lists them all, and not only the voters."""


class Round(NamedTuple):
    """One count of the votes: the `totals` at this `k`, and which classes have the most."""

    k: int
    totals: dict[Any, float]  # for each class, by its label
    leaders: tuple[Any, ...]


class WorkingRow(NamedTuple):
    """One row of a task, as it stands in a query's working."""

    place: int  # in the task, from 0
    name: int | str  # what the row is called when it is shown
    point: Floats  # (d,) in the columns' own units, with its gaps filled
    target: Any
    distance: float  # NaN if the row is left out
    rank: int | None = None  # among the voters, from 1; None if the row does not vote
    share: float = 0.0
    vote: float = 0.0


@dataclass(frozen=True, eq=False)
class Working:
    """The v points that have a share of the k places, nearest first, and what they decide.

    Where points tie for the last places, v is more than k. A working that `work_out` has made
    also knows its `task`, and so can give its neighbours as rows with names.
    """

    rule: Rule
    index: Ints  # (v,) the voters' rows
    targets: NDArray[Any]  # (v,) their labels, or their values
    distances: Floats  # (v,)
    shares: Floats  # (v,) 1, or less for those that share the last places
    votes: Floats  # (v,) each share, divided by the distance or its square if the rule says so
    relative: bool  # whether 1/d is beyond the range of floats, so that the nearest weighs 1
    answer: Any
    rounds: tuple[Round, ...]  # k, k − 1, … until one class leads; none in regression
    deciding: int  # how many of the voters are left in the last round
    query: Floats  # (d,) in the columns' own units, with its gaps filled
    left_out: int | None = None  # the row that is the query, if one is
    given_task: "Task | None" = None
    scales: Scaler | None = None  # those that measured the distances, if the task is scaled
    all_distances: Floats | None = None  # (n,) if they were asked for; NaN for rows left out
    filled: tuple[int, ...] = ()  # the places of the query's values that were gaps
    fills: dict[int, float] = field(default_factory=dict)  # for the gaps of the rows in `order`

    @property
    def task(self) -> "Task":
        """The task whose rows were asked."""
        if self.given_task is None:
            raise ValueError("an estimator's working has no task: use work_out to get one that has")
        return self.given_task

    def measured(self, point: Floats) -> Floats:
        """A point (d,) in the units in which the distances were measured."""
        scaled = point if self.scales is None else self.scales.scaled(point)
        return of_length_one(scaled, self.task.words) if self.task.cosine else scaled

    def similarity(self, row: WorkingRow) -> float:
        """The cosine of the angle between a row's numbers and the query's, if the task uses it.

        A row of length 0 has no direction, and gives NaN.
        """
        query = np.delete(self.measured(self.query), self.task.words)
        point = np.delete(self.measured(row.point), self.task.words)
        return float(np.clip(query @ point, -1, 1)) if query.any() and point.any() else np.nan

    def gaps(self, row: WorkingRow) -> Floats:
        """How far a row is from the query in each column (d,), as the distance measures it."""
        return self.task.gaps(self.measured(self.query), self.measured(row.point))

    def filled_in(self, row: WorkingRow) -> tuple[int, ...]:
        """The places of a row's values that were gaps."""
        return tuple(columns_with_gaps(self.task.points[row.place]).tolist())

    def row(self, place: int) -> WorkingRow:
        """The task's row at this place. Only a voter has a distance without `all_distances`."""
        task, place = self.task, int(place)
        point = with_fills(task.points[place], self.fills)
        known = place, task.row_name(place), point, task.targets[place].item()
        voter = self._voter_at.get(place)
        if voter is None:
            distance = np.nan if self.all_distances is None else self.all_distances[place]
            return WorkingRow(*known, float(distance))
        share, vote = float(self.shares[voter]), float(self.votes[voter])
        return WorkingRow(*known, float(self.distances[voter]), voter + 1, share, vote)

    def voters(self) -> list[WorkingRow]:
        """The rows that have a share of the k places, nearest first."""
        return [self.row(place) for place in self.index]

    def rows(self) -> list[WorkingRow]:
        """All the rows whose distance is known, nearest first."""
        return [self.row(place) for place in self.nearest_first]

    @cached_property
    def _voter_at(self) -> dict[int, int]:
        return {place: voter for voter, place in enumerate(self.index.tolist())}

    @cached_property
    def order(self) -> Ints:
        """The places of the voters, then of the other rows by distance, then of those left out."""
        if self.all_distances is None:
            return self.index
        rest = np.delete(np.arange(len(self.all_distances)), self.index)
        return np.append(self.index, rest[self.all_distances[rest].argsort(kind="stable")])

    @property
    def nearest_first(self) -> Ints:
        """The `order` without the rows that are left out."""
        if self.all_distances is None:
            return self.index
        return self.order[~np.isnan(self.all_distances[self.order])]

    @property
    def lists_every_row(self) -> bool:
        """Whether every row has its distance, and they are few enough to be listed."""
        return self.all_distances is not None and len(self.all_distances) <= SMALL_TABLE

    @property
    def weighted(self) -> bool:
        """Whether the votes are divided by distance. Voters at distance 0 vote by their shares."""
        return bool(self.rule.power and self.distances[0] > 0)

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
