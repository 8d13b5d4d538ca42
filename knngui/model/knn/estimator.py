"""What the classifier and the regressor share: the points, the rule and the search.

A query is a point at which an answer is wanted. The rule holds k, p and the weights. Every answer
takes two steps: the `Search` finds the `Neighbours` of the queries, a batch at a time, and then a
subclass decides from them. The search merges the copies of a point into one, and `search.stand_in`
gives the merged point of each row.

In leave-one-out, each training point is asked as a query, and may not vote on itself. Shapes: n
points and m queries, with d coordinates each.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from knngui.model import checks
from knngui.model.arrays import Floats, Ints
from knngui.model.fast.copies import Copies
from knngui.model.fast.neighbours import Block, Search
from knngui.model.fast.sums import Sums
from knngui.model.knn.metric import distances
from knngui.model.knn.neighbours import Neighbours
from knngui.model.knn.rule import Rule
from knngui.model.knn.words import WordColumns
from knngui.model.knn.working import Round, Working

Answers = NDArray[Any]
"""Labels, or in regression values."""
Decision = Callable[[Neighbours, Ints | None], Answers]
"""A function that answers m queries, from their neighbours and any row (m,) left out for each."""

_LEAST_WEIGHT, _MOST_WEIGHT = 1e-300, 1e300
"""A weight outside these limits is too near the ends of the range of floats to be used."""


class Estimator(ABC):
    """The base of both k-NN models: `points` (n, d), and their labels or values, `targets` (n,)."""

    points: Floats
    targets: Answers
    words: WordColumns
    rule: Rule
    search: Search

    @property
    def k(self) -> int:
        """The number of neighbours that vote. A k above n uses all n points."""
        return self.rule.k

    @property
    def p(self) -> float:
        """The p of the l_p distance: 1 is Manhattan, and 2 is Euclidean."""
        return self.rule.p

    def using(self, rule: Rule) -> Self:
        """Return an estimator with these data and another rule. Nothing is prepared again."""
        other = copy(self)
        other.rule = rule
        return other

    def neighbours(self, queries: ArrayLike) -> Ints:
        """Return the k nearest rows of each query: (m, d) -> (m, min(k, n)).

        They come nearest first. Of two rows that tie, the earlier comes first.
        """
        return self.search.nearest(checks.query_array(queries, self.points), self.k, self.p)

    def predict(self, queries: ArrayLike) -> Answers:
        """Return the answer to each query: (m, d) -> (m,)."""
        return self._answers(queries, self._decide, self.targets.dtype)

    def predict_over_k(self, queries: ArrayLike, k_max: int) -> Answers:
        """Return the answers for k = 1 … K = min(k_max, n), from one search: (m, d) -> (m, K)."""
        knn = self._up_to(k_max)
        row_of_answers = (self.targets.dtype, (knn.k,))
        return knn._answers(queries, knn._decide_over_k, row_of_answers)

    def leave_one_out(self, rows: ArrayLike | None = None) -> Answers:
        """Return the answer (m,) for each point, or for these `rows`, with itself left out."""
        return self._left_out(self._rows(rows), self._decide, self.targets.dtype)

    def leave_one_out_over_k(self, k_max: int, rows: ArrayLike | None = None) -> Answers:
        """Return the leave-one-out answers (m, K) for k = 1 … K = min(k_max, n), in one search."""
        knn = self._up_to(k_max)
        row_of_answers = (self.targets.dtype, (knn.k,))
        return knn._left_out(self._rows(rows), knn._decide_over_k, row_of_answers)

    def predict_by(self, sums: Sums, queries: Floats, left_out: Ints | None = None) -> Answers:
        """Answer queries (m, d) whose distances to the points are added up in `sums` already.

        This saves time when the same queries are asked with more and more coordinates.
        `left_out` (m,) may name a row for each query that must not vote on it.
        """
        answers = np.empty(len(queries), self.targets.dtype)
        # A row that is left out is among those found, so one more neighbour is needed.
        wanted = self.k if left_out is None else self.k + 1
        for batch, near in self.search.around(queries, replace(self.rule, k=wanted), sums):
            own_rows = None
            if left_out is not None:
                own_rows = left_out[batch]
                near = near.without(self.search.stand_in[own_rows])
            answers[batch] = self._decide(near.under(self.rule), own_rows)
        return answers

    def working(self, query: ArrayLike) -> Working:
        """Return the working of one query (d,): who votes, with what weight, and who wins."""
        query = checks.finite_array("query", query, self.points.shape[1:])
        return self.workings(query[None])[0]

    def workings(self, queries: ArrayLike) -> list[Working]:
        """Return the `working` of each of the queries (m, d), from one search."""
        queries = checks.query_array(queries, self.points)
        by_query = {}  # The search may give the queries in another order.
        for batch, near in self.search.around(queries, self.rule):
            for row, number in enumerate(batch.tolist()):
                by_query[number] = self._working(queries[number], near[row : row + 1], None)
        return [by_query[number] for number in range(len(queries))]

    def working_without(self, row: int) -> Working:
        """Return the working for the point in this row, with itself left out."""
        rows = checks.row_array("row", [row], len(self.points))
        batches = list(self._own_neighbours(rows))
        _, near = batches[0]  # One row makes one batch.
        return self._working(self.points[rows[0]], near.without(self.search.stand_in[rows]), rows)

    @abstractmethod
    def _decide(self, near: Neighbours, left_out: Ints | None) -> Answers:
        """Return each query's answer (m,) at the rule's k. This is a `Decision`."""

    @abstractmethod
    def _decide_over_k(self, near: Neighbours, left_out: Ints | None) -> Answers:
        """Return each query's answers (m, k) at every k up to the rule's. This is a `Decision`."""

    def _rounds(self, near: Neighbours, unit: float) -> tuple[Round, ...]:
        """Return the counts of one query's votes, where the nearest point's weight is `unit`.

        Only a classifier counts votes, so by default there are none.
        """
        return ()

    def _up_to(self, k_max: int) -> Self:
        """Return this estimator with k set to `k_max`, or to n if that is less."""
        k = min(checks.whole_number("k_max", k_max), len(self.points))
        return self.using(replace(self.rule, k=k))

    def _answers(self, queries: ArrayLike, decide: Decision, answer_type: Any) -> Answers:
        """Answer every query with `decide`. Queries that are equal are searched for only once.

        `answer_type` is the NumPy type of one query's answer. If that is a row of numbers, it is
        given as (type, shape).
        """
        queries = checks.query_array(queries, self.points)
        # `distinct` lists the different queries, and `stand_in` maps each query to one of those.
        distinct, _, stand_in = Copies.of(queries, keep=1)
        answers = np.empty(len(distinct), answer_type)
        all_differ = len(distinct) == len(queries)
        asked = queries if all_differ else queries[distinct]
        for batch, near in self.search.around(asked, self.rule):
            answers[batch] = decide(near, None)
        return answers if all_differ else answers[stand_in]

    def _rows(self, rows: ArrayLike | None) -> Ints:
        """Return these row indices after a check, or all the rows for None."""
        n = len(self.points)
        return np.arange(n) if rows is None else checks.row_array("rows", rows, n)

    def _left_out(self, rows: Ints, decide: Decision, answer_type: Any) -> Answers:
        """Answer each of these rows with itself left out. See `_answers` for the arguments."""
        answers = np.empty(len(rows), answer_type)
        for batch, near in self._own_neighbours(rows):
            own_rows = rows[batch]
            answers[batch] = decide(near.without(self.search.stand_in[own_rows]), own_rows)
        return answers

    def _own_neighbours(self, rows: Ints) -> Iterator[Block]:
        """Return the neighbours of these rows in batches. Each row is still among its own."""
        if len(self.points) < 2:
            raise ValueError("points must hold at least two points to leave one out")
        return self.search.around_rows(rows, self.rule)

    def _working(self, query: Floats, near: Neighbours, left_out: Ints | None) -> Working:
        """Return the working of one query (d,), given its neighbours and any row (1,) left out."""
        # The search merges copies of a point, but the working lists each of them. `slots` says
        # where each listed row stands among the merged neighbours.
        merged_shares = near.shares()[0]
        voting_copies = np.where(merged_shares > 0, self.search.copies[near.index], 0)
        index, slots = self.search.rows_of(near, voting_copies)
        if left_out is not None:
            stays = index != left_out
            index, slots = index[stays], slots[stays]
        # A share is the part of one vote that a row gets. Copies split their merged share equally.
        shares = merged_shares[slots] / near.copies[0, slots]

        # `near` has weights in units of the nearest point's, but a student expects 1/d or 1/d².
        voter_distances = distances(query[None], self.points[index], self.p, self.words.places)[0]
        # 1/0 has no value, so a neighbour at distance 0 is given the weight 1.
        nearest = voter_distances[0] if voter_distances[0] != 0 else np.float64(1)
        with np.errstate(over="ignore"):
            unit = float(nearest**-self.rule.power)  # The power is 0, 1 or 2.
        # If the true weights do not fit in a float, show them relative to the nearest point's.
        relative = not _LEAST_WEIGHT < unit < _MOST_WEIGHT
        if relative:
            unit = 1.0

        rounds = self._rounds(near, unit)
        deciding = len(index)  # how many voters take part in the last round
        if len(rounds) > 1:  # The vote tied, so a lower k decided it.
            last_round = near.under(replace(self.rule, k=rounds[-1].k))
            deciding = int(last_round.copies[last_round.shares() > 0].sum())
        return Working(
            rule=self.rule,
            index=index,
            targets=self.targets[index],
            distances=voter_distances,
            shares=shares,
            votes=shares * near.weights[0, slots] * unit,
            relative=relative,
            answer=self._decide(near, left_out).item(),
            rounds=rounds,
            deciding=deciding,
            query=query,
            left_out=None if left_out is None else int(left_out[0]),
        )
