"""Hands the pixels that bounds cannot settle to the rule: one of each kind, if many are alike."""

import numpy as np

from knngui.model.arrays import Floats, Ints
from knngui.model.chunks import slices
from knngui.model.fast.neighbours import Search
from knngui.model.fast.regions.grid import Picture, TiledGrid
from knngui.model.fast.regions.places import Places
from knngui.model.fast.tiles.batches import Batch
from knngui.model.fast.tiles.scores import scoring_for
from knngui.model.knn import plain
from knngui.model.knn.rule import Rule


class CloseCalls:
    """The pixels that wait for the rule, each with its kind: a number that it shares only with
    pixels that must have the same answer, or else 0."""

    def __init__(self, places: Places, rule: Rule, grid: TiledGrid) -> None:
        self._places, self._rule, self._grid = places, rule, grid
        self._weighted = rule.power > 0 and rule.k > 1
        self._waiting: list[tuple[Ints, Ints]] = []

    def add(self, pixels: Ints, candidates: Batch) -> None:
        """Take on `pixels` (m,), counted row by row, whose voters are among `candidates` (m, w)."""
        if self._weighted and self._rule.p not in (1, np.inf):  # each pixel has its own weights
            self._waiting.append((pixels, np.zeros(len(pixels), np.uint64)))
            return
        index = np.where(candidates.padding, -1, candidates.index)
        for part in slices(len(pixels), 2**16 // index.shape[1]):
            kinds = self._kinds(self._grid.places(pixels[part]), index[part].copy())
            self._waiting.append((pixels[part], kinds))

    def decide(self, search: Search, classes: Ints, pictures: list[Picture]) -> None:
        """Write the winners, and the votes if there are two pictures, into the waiting pixels."""
        if not self._waiting:
            return
        classes = classes[search.rows]
        pixels, kinds = map(np.concatenate, zip(*self._waiting, strict=True))
        kinds = np.where(kinds, kinds, np.arange(len(kinds), dtype=kinds.dtype))
        _, asked, kinds = np.unique(kinds, return_index=True, return_inverse=True)
        answers = [np.empty(len(asked), picture.dtype) for picture in pictures]
        for rows, near in search.around(self._grid.places(pixels[asked]).T.copy(), self._rule):
            answers[0][rows] = near.winners(classes)
            for votes in answers[1:]:
                totals = plain.totals(near.votes(), classes.take(near.index), classes.max() + 1)
                votes[rows] = self._rule.k * totals.max(axis=1) / totals.sum(axis=1)
        for picture, values in zip(pictures, answers, strict=True):
            picture.put(pixels, values[kinds])

    def _kinds(self, at: Floats, index: Ints) -> Ints:
        """Pixels `at` (2, m) are of one kind if their voters come in one order, with the same ties.

        `index` (m, w) lists their candidates, padded with −1.
        """
        p, k, axes = self._rule.p, self._rule.k, self._places.axes
        scoring = scoring_for(p, 2, self._grid.extent(axes))
        scores = scoring.score(at[..., None] - axes.take(index, axis=1))
        np.putmask(scores, index < 0, np.inf)
        order = (scores.argsort() + np.arange(len(index))[:, None] * index.shape[1]).T.copy()
        index, scores = index.take(order), scores.take(order)
        farther = scores[1:] > scoring.above(scores[:-1])
        ranks = np.zeros(index.shape, dtype=np.int64)
        np.cumsum(farther, axis=0, out=ranks[1:])
        votes = (ranks <= ranks[min(k, len(ranks)) - 1]) & (index >= 0)

        # Whole areas tie where gaps are equal, and on the flat sides of the balls of p = 1 and ∞.
        # Of any other two scores that are close, only the rule can tell whether they tie.
        gaps = np.abs(axes.take(index, axis=1) - at[:, None])
        tied = (gaps[:, 1:] == gaps[:, :-1]).all(axis=0)
        if p in (1, np.inf):
            level = scores[1:] <= scores[:-1] * (1 + plain.ROUNDING / 4 / len(scores))
            if p == 1:  # unless the largest gaps are equal too: then the others decide
                largest = gaps.max(axis=0)
                level &= np.abs(largest[1:] - largest[:-1]) > largest[1:] * 1e-9
            tied |= level
        # Weights differ from pixel to pixel, unless all the voters tie.
        known = ((tied if self._weighted else farther | tied) | ~votes[1:]).all(axis=0)

        marks = (index << 32 | ranks).view(np.uint64) + 1
        for _ in range(2):  # scramble them, so that sums of different marks differ
            marks *= 0x9E3779B97F4A7C15
            marks ^= marks >> 32
        return np.asarray((marks * votes).sum(axis=0) * known)
