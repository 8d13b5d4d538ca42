"""One query's working: each step from the distances to the answer, as a student would write it.

The query is the point to be answered. The vote has k places, and a voter is a point that has one of
them, or a share of one if points tie. The place of a row or a column is its index, from 0.

A `Task` is the table of training rows. It fills missing values, and may scale its columns. "Own
units" are those before the scaling. Shapes: v voters among n rows, with d columns.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from knngui.model.arrays import Bools, Floats, Ints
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
    point: Floats  # (d,) in the columns' own units, with missing values filled
    target: Any
    distance: float  # NaN if the row is left out
    rank: int | None = None  # among the voters, from 1; None if the row does not vote
    share: float = 0.0
    vote: float = 0.0


@dataclass(frozen=True, eq=False)
class Working:
    """The record of one vote: its v voters, nearest first, and what they decide.

    Where points tie for the last places, v is more than k. A working that `work_out` has made also
    knows its `task`, and so can give its neighbours as rows with names.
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
    query: Floats  # (d,) in the columns' own units, with missing values filled
    left_out: int | None = None  # the row that is the query, if one is
    given_task: "Task | None" = None
    scales: Scaler | None = None  # those that measured the distances, if the task is scaled
    all_distances: Floats | None = None  # (n,) if they were asked for; NaN for rows left out
    filled: tuple[int, ...] = ()  # the columns in which the query's value was missing
    fills: dict[int, float] = field(default_factory=dict)  # by column, what fills a missing value

    @property
    def task(self) -> "Task":
        """The task whose rows were asked."""
        if self.given_task is None:
            raise ValueError("an estimator's working has no task: use work_out to get one that has")
        return self.given_task

    def measured(self, point: Floats) -> Floats:
        """Return a point (d,) in the units in which the distances were measured."""
        scaled = point if self.scales is None else self.scales.scaled(point)
        # A task that uses the cosine compares rows by their angle, so it gives them all length 1.
        return of_length_one(scaled, self.task.words) if self.task.cosine else scaled

    def similarity(self, row: WorkingRow) -> float:
        """Return the cosine of the angle between a row's numbers and the query's.

        This is for a task that uses the cosine, in which measured rows have length 1. A row of
        length 0 has no direction, and gives NaN.
        """
        # Columns of words, such as "red", have no part in an angle.
        query = np.delete(self.measured(self.query), self.task.words)
        point = np.delete(self.measured(row.point), self.task.words)
        if not query.any() or not point.any():
            return np.nan
        return float(np.clip(query @ point, -1, 1))

    def gaps(self, row: WorkingRow) -> Floats:
        """Return how far a row is from the query in each column (d,), in the distance's units."""
        return self.task.gaps(self.measured(self.query), self.measured(row.point))

    def filled_in(self, row: WorkingRow) -> tuple[int, ...]:
        """Return the columns in which a row's value was missing, and has been filled."""
        return tuple(columns_with_gaps(self.task.points[row.place]).tolist())

    def row(self, place: int) -> WorkingRow:
        """Return the task's row at this place.

        Its distance is NaN if it does not vote and there are no `all_distances`.
        """
        task = self.task
        place = int(place)
        name = task.row_name(place)
        point = with_fills(task.points[place], self.fills)
        target = task.targets[place].item()
        voter = self._voter_at.get(place)
        if voter is None:
            distance = np.nan if self.all_distances is None else self.all_distances[place]
            return WorkingRow(place, name, point, target, float(distance))
        return WorkingRow(
            place,
            name,
            point,
            target,
            distance=float(self.distances[voter]),
            rank=voter + 1,
            share=float(self.shares[voter]),
            vote=float(self.votes[voter]),
        )

    def voters(self) -> list[WorkingRow]:
        """Return the rows that have a share of the k places, nearest first."""
        return [self.row(place) for place in self.index]

    def rows(self) -> list[WorkingRow]:
        """Return all the rows whose distance is known, nearest first."""
        return [self.row(place) for place in self.nearest_first]

    @cached_property
    def _voter_at(self) -> dict[int, int]:
        """For the place of each row that votes, its position among the voters, from 0."""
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
        """The places of the rows in `order`, without those that are left out."""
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
        # The rule divides each vote by distance^power, so the power 0 means equal votes.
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
        # With weights, a vote is 0 if another voter lies at the query itself.
        sharing = (self.shares < 1) & (self.votes > 0)
        if self.tied or not sharing.any():
            return self.tied
        if not self.rounds:  # In regression, a choice matters if the tied points' values differ.
            return len(np.unique(self.targets[sharing])) > 1
        return self._rival_could_catch_up(sharing)

    def _rival_could_catch_up(self, sharing: Bools) -> bool:
        """Tell whether another class could tie or win, if the shared places went to single voters.

        `sharing` (v,) marks the voters that share the last places. The answer's class gets as few
        of those places as possible. Each other class, a rival, in turn gets as many as possible.
        """
        places = round(self.shares[sharing].sum())
        vote_of_a_place = self.votes[sharing].sum() / places

        def total(label: Any, favoured: bool) -> float:
            """Return a class's total vote, if it picks from the shared places first or last."""
            in_class = self.targets == label
            others = (sharing & ~in_class).sum()
            # A class that picks first takes a place for each of its tied points. A class that picks
            # last gets only the places that the other classes leave.
            taken = (sharing & in_class).sum() if favoured else places - others
            sure_votes = self.votes[in_class & ~sharing].sum()
            return float(sure_votes + vote_of_a_place * np.clip(taken, 0, places))

        least = total(self.answer, favoured=False) * (1 - ROUNDING)
        rivals = set(self.targets.tolist()) - {self.answer}
        return any(total(label, favoured=True) >= least for label in rivals)
