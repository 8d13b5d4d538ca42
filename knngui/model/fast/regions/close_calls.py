"""Hands the pixels that bounds cannot settle to the rule: one of each kind, if many are alike."""

from dataclasses import replace

import numpy as np

from knngui.model.arrays import Floats, Ints
from knngui.model.chunks import slices
from knngui.model.fast.neighbours import Search
from knngui.model.fast.regions.grid import Grid, Picture
from knngui.model.fast.regions.verdict import Question
from knngui.model.fast.tiles.batches import Batch
from knngui.model.fast.tiles.scores import Scoring
from knngui.model.knn import plain
from knngui.model.knn.rule import Rule
from knngui.model.knn.voting import vote


class CloseCalls:
    """Writes the rule's answers into the `pictures`. The question's scoring is in double floats."""

    def __init__(self, question: Question, grid: Grid, pictures: list[Picture]) -> None:
        self._question, self._grid, self._pictures = question, grid, pictures
        self._waiting: list[tuple[Ints, Ints]] = []

    def add(self, pixels: Ints, tiles: Ints, everyone: Batch) -> None:
        """Take on `pixels` (m,), counted row by row, in `tiles` (m,) that list all their voters."""
        if self._question.rule.power:  # no two pixels have the same weights
            self._waiting.append((pixels, np.zeros(len(pixels), np.uint64)))
            return
        index = np.ascontiguousarray(np.where(everyone.padding, -1, everyone.index))
        for part in slices(len(pixels), 2**16 // index.shape[1]):
            self._sort_out(pixels[part], index.take(tiles[part], axis=0))

    def finish(self, search: Search, classes: Ints, rule: Rule) -> None:
        """Decide the pixels that wait, by the `search` of all points, which have these classes."""
        if not self._waiting:
            return
        classes = classes[search.rows]
        pixels, kinds = map(np.concatenate, zip(*self._waiting, strict=True))
        kinds = np.where(kinds, kinds, np.arange(len(kinds), dtype=kinds.dtype))
        _, asked, kinds = np.unique(kinds, return_index=True, return_inverse=True)
        answers = np.empty((2, len(asked)))
        for rows, near in search.around(self._grid.places(pixels[asked]).T.copy(), rule):
            answers[0, rows] = near.winners(classes)
            if self._question.with_votes:
                totals = plain.totals(near.votes(), classes.take(near.index), classes.max() + 1)
                answers[1, rows] = rule.k * totals.max(axis=1) / totals.sum(axis=1)
        for picture, values in zip(self._pictures, answers, strict=False):
            picture.put(pixels, values.astype(picture.dtype)[kinds])

    def _sort_out(self, pixels: Ints, index: Ints) -> None:
        """Vote at once where only the vote ties. `index` (m, w) lists candidates, or −1."""
        places, rule, scoring, with_votes = self._question
        at, width = self._grid.places(pixels), index.shape[1]
        scores = scoring.score(at[..., None] - places.axes.take(index, axis=1))
        np.putmask(scores, index < 0, np.inf)
        # With its slot in a score's last bits, a plain sort does the work of the slower argsort.
        slots = (1 << (width - 1).bit_length()) - 1
        order = (np.sort(scores.view(np.int64) & ~slots | np.arange(width)) & slots).T.copy()
        order += np.arange(len(index)) * width
        scoring = replace(scoring, slack=scoring.slack + slots * 2.0**-51)
        head, voters = scores.take(order[: rule.k + 1]), index.take(order[: rule.k])
        clear = (head[1:] > scoring.above(head[:-1])).all(axis=0)
        if places.copies is not None:
            clear &= (places.copies.take(voters) == 1).all(axis=0)
        if clear.any():
            voters = places.classes.take(voters.T[clear])
            winners = vote(voters)
            self._pictures[0].put(pixels[clear], winners)
            if with_votes:
                self._pictures[1].put(pixels[clear], (voters == winners[:, None]).sum(axis=1))
        if not clear.all():
            order = order.compress(~clear, axis=1)
            kinds = self._kinds(scoring, at[:, ~clear], index.take(order), scores.take(order))
            self._waiting.append((pixels[~clear], kinds))

    def _kinds(self, scoring: Scoring, at: Floats, index: Ints, scores: Floats) -> Ints:
        """A number (m,) that the pixels `at` (2, m) share if their voters come in one order, with
        the same ties; or 0 where only the rule can tell what ties. The rest is (w, m), sorted."""
        places, rule, _, _ = self._question
        farther = scores[1:] > scoring.above(scores[:-1])
        ranks = np.zeros(index.shape, dtype=np.int64)
        np.cumsum(farther, axis=0, out=ranks[1:])
        votes = (ranks <= ranks[min(rule.k, len(ranks)) - 1]) & (index >= 0)

        # Whole areas tie between copies, and along the flat sides of the balls of p = 1 and p = ∞.
        spots = places.axes.take(index, axis=1)
        tied = (spots[:, 1:] == spots[:, :-1]).all(axis=0)
        if rule.p in (1, np.inf):
            level = np.abs(np.diff(scores, axis=0)) <= scores[1:] * plain.ROUNDING / 4 / len(scores)
            if rule.p == 1:  # unless the largest gaps are equal too: then the others decide
                largest = np.abs(spots - at[:, None]).max(axis=0)
                level &= np.abs(largest[1:] - largest[:-1]) > largest[1:] * 1e-9
            tied |= level
        known = (farther | tied | ~votes[1:]).all(axis=0)

        marks = (index << 32 | ranks).view(np.uint64) + 1
        for _ in range(2):  # scramble them, so that sums of different marks differ
            marks *= 0x9E3779B97F4A7C15
            marks ^= marks >> 32
        return np.asarray((marks * votes).sum(axis=0) * known)
