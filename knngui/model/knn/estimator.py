"""What the classifier and the regressor share: the points, the rule and the search."""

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
# The answers of some neighbours' queries, given the row (m,) left out for each, if any.
Decision = Callable[[Neighbours, Ints | None], Answers]


class Estimator(ABC):
    """`points` (n, d) with `targets` (n,), which answer queries by a `rule`."""

    points: Floats
    targets: Answers
    words: WordColumns
    rule: Rule
    search: Search

    @property
    def k(self) -> int:
        """How many places there are to vote from. A k above n uses all n points."""
        return self.rule.k

    @property
    def p(self) -> float:
        """The p of the l_p distance."""
        return self.rule.p

    def using(self, rule: Rule) -> Self:
        """The same data under another rule, without preparing it again."""
        other = copy(self)
        other.rule = rule
        return other

    def neighbours(self, queries: ArrayLike) -> Ints:
        """The k nearest rows, the earlier of two tied first: (m, d) -> (m, min(k, n))."""
        return self.search.nearest(checks.query_array(queries, self.points), self.k, self.p)

    def predict(self, queries: ArrayLike) -> Answers:
        """The answer to each query: (m, d) -> (m,)."""
        return self._answers(queries, self._decide, self.targets.dtype)

    def predict_over_k(self, queries: ArrayLike, k_max: int) -> Answers:
        """The answers for k = 1 … K = min(k_max, n), from one search: (m, d) -> (m, K)."""
        knn = self._up_to(k_max)
        return knn._answers(queries, knn._decide_over_k, (self.targets.dtype, (knn.k,)))

    def leave_one_out(self, rows: ArrayLike | None = None) -> Answers:
        """The answer for each point, or for these `rows`, with itself left out: (m,)."""
        return self._left_out(self._rows(rows), self._decide, self.targets.dtype)

    def leave_one_out_over_k(self, k_max: int, rows: ArrayLike | None = None) -> Answers:
        """`leave_one_out` for k = 1 … K = min(k_max, n), from one search: (m, K)."""
        knn = self._up_to(k_max)
        return knn._left_out(self._rows(rows), knn._decide_over_k, (self.targets.dtype, (knn.k,)))

    def predict_by(self, sums: Sums, queries: Floats, left_out: Ints | None = None) -> Answers:
        """`predict` for queries (m, d) that are scored already, each with a row `left_out` (m,)."""
        answers = np.empty(len(queries), self.targets.dtype)
        wider = replace(self.rule, k=self.k + (left_out is not None))
        for numbers, near in self.search.around(queries, wider, sums):
            own = None if left_out is None else left_out[numbers]
            voters = near if own is None else near.without(self.search.stand_in[own])
            answers[numbers] = self._decide(voters.under(self.rule), own)
        return answers

    def working(self, query: ArrayLike) -> Working:
        """Who votes on one query (d,), with what weight, and how that decides."""
        query = checks.finite_array("query", query, self.points.shape[1:])
        return self.workings(query[None])[0]

    def workings(self, queries: ArrayLike) -> list[Working]:
        """The `working` of each of the queries (m, d), from one search."""
        queries = checks.query_array(queries, self.points)
        found = {
            number: self._working(queries[number], near[row : row + 1], None)
            for numbers, near in self.search.around(queries, self.rule)
            for row, number in enumerate(numbers.tolist())
        }
        return [found[number] for number in range(len(queries))]

    def working_without(self, row: int) -> Working:
        """The working for the point in this row, with itself left out."""
        rows = checks.row_array("row", [row], len(self.points))
        ((_, near),) = self._own_neighbours(rows)
        return self._working(self.points[rows[0]], near.without(self.search.stand_in[rows]), rows)

    @abstractmethod
    def _decide(self, near: Neighbours, left_out: Ints | None) -> Answers:
        """The `Decision` at the rule's k: (m,)."""

    @abstractmethod
    def _decide_over_k(self, near: Neighbours, left_out: Ints | None) -> Answers:
        """The `Decision` at every k up to the rule's: (m, k)."""

    def _rounds(self, near: Neighbours, unit: float) -> tuple[Round, ...]:
        """The counts of one query's votes, if the nearest point's whole vote is `unit`."""
        return ()

    def _up_to(self, k_max: int) -> Self:
        k = min(checks.whole_number("k_max", k_max), len(self.points))
        return self.using(replace(self.rule, k=k))

    def _answers(self, queries: ArrayLike, decide: Decision, each: Any) -> Answers:
        """An answer of the type `each` for every query. Queries that coincide are asked once."""
        queries = checks.query_array(queries, self.points)
        distinct, _, stand_in = Copies.of(queries, keep=1)
        answers = np.empty(len(distinct), each)
        asked = queries if len(distinct) == len(queries) else queries[distinct]
        for numbers, near in self.search.around(asked, self.rule):
            answers[numbers] = decide(near, None)
        return answers if asked is queries else answers[stand_in]

    def _rows(self, rows: ArrayLike | None) -> Ints:
        n = len(self.points)
        return np.arange(n) if rows is None else checks.row_array("rows", rows, n)

    def _left_out(self, rows: Ints, decide: Decision, each: Any) -> Answers:
        answers = np.empty(len(rows), each)
        for numbers, near in self._own_neighbours(rows):
            own = rows[numbers]
            answers[numbers] = decide(near.without(self.search.stand_in[own]), own)
        return answers

    def _own_neighbours(self, rows: Ints) -> Iterator[Block]:
        if len(self.points) < 2:
            raise ValueError("points must hold at least two points to leave one out")
        return self.search.around_rows(rows, self.rule)

    def _working(self, query: Floats, near: Neighbours, left_out: Ints | None) -> Working:
        # The search merges copies of a point, but the working lists each of them.
        shares = near.shares()[0]
        counts = self.search.copies[near.index] * (shares > 0)
        index, slots = self.search.rows_of(near, counts)
        if left_out is not None:
            index, slots = index[index != left_out], slots[index != left_out]
        shares = shares[slots] / near.copies[0, slots]

        far = distances(query[None], self.points[index], self.p, self.words.places)[0]
        with np.errstate(over="ignore"):
            unit = float((far[0] or np.float64(1)) ** -self.rule.power)
        relative = not 1e-300 < unit < 1e300
        unit = 1.0 if relative else unit
        votes = shares * near.weights[0, slots] * unit
        answer, rounds = self._decide(near, left_out).item(), self._rounds(near, unit)
        deciding = len(index)
        if len(rounds) > 1:
            last = near.under(replace(self.rule, k=rounds[-1].k))
            deciding = int(last.copies[last.shares() > 0].sum())
        voters = index, self.targets[index], far, shares, votes
        row = None if left_out is None else int(left_out[0])
        return Working(self.rule, *voters, relative, answer, rounds, deciding, query, row)
