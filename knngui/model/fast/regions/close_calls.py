"""Hands the close calls, the pixels whose answer is not yet proved, to the rule in knn/plain.py.

Whole areas can be close calls, where distances tie. A pixel's voters are its k nearest points.
Pixels whose voters come in the same order, with the same ties, must get the same answer. We say
that they are of one kind, and ask the rule about only one of them.

Shapes: m pixels, each with a list of w candidates, which are the points that may vote there. A
score is a cheap number in the order of the distances, and a gap is a difference along one axis.
"""

import numpy as np

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.chunks import slices
from knngui.model.fast.neighbours import Search
from knngui.model.fast.regions.grid import Picture, TiledGrid
from knngui.model.fast.regions.places import Places
from knngui.model.fast.tiles.batches import Batch
from knngui.model.fast.tiles.scores import scoring_for
from knngui.model.knn import plain
from knngui.model.knn.rule import Rule

PAIRS_AT_ONCE = 2**16
"""How many pairs of a pixel and a candidate are scored at once."""
DIFFERENT_GAPS = 1e-9
"""Two gaps surely differ if they are this share of their size apart."""
SCRAMBLER = 0x9E3779B97F4A7C15
"""2⁶⁴ divided by the golden ratio: a usual factor for mixing the bits of a hash."""


class CloseCalls:
    """A list of the pixels that wait for the rule, each with its kind.

    A kind is a number that a pixel shares only with pixels that must have the same answer. The
    kind 0 means that nothing is known, so that the pixel is decided alone.
    """

    def __init__(self, places: Places, rule: Rule, grid: TiledGrid) -> None:
        self._places = places
        self._rule = rule
        self._grid = grid
        self._weighted = rule.power > 0 and rule.k > 1  # A vote is divided by distance^power.
        self._waiting: list[tuple[Ints, Ints]] = []  # pairs of some pixels and their kinds

    def add(self, pixels: Ints, candidates: Batch) -> None:
        """Add `pixels` (m,), counted row by row, whose voters are among `candidates` (m, w)."""
        # With weights, pixels share an answer only if all their voters tie. That happens over whole
        # areas only at p = 1 and p = ∞. For any other p, every pixel gets the kind 0.
        if self._weighted and self._rule.p not in (1, np.inf):
            self._waiting.append((pixels, np.zeros(len(pixels), np.uint64)))
            return
        index = np.where(candidates.padding, -1, candidates.index)  # Padding only fills a list up.
        for part in slices(len(pixels), PAIRS_AT_ONCE // index.shape[1]):
            kinds = self._kinds(self._grid.places(pixels[part]), index[part].copy())
            self._waiting.append((pixels[part], kinds))

    def decide(self, search: Search, classes: Ints, pictures: list[Picture]) -> None:
        """Ask the rule about one waiting pixel of each kind, and write the answers for all.

        The first picture takes the winning classes. A second one, if given, takes their votes.
        """
        if not self._waiting:
            return
        # The search merges copies of a point, and numbers only the points that it keeps.
        classes = classes[search.rows]
        pixels = np.concatenate([pixels for pixels, _ in self._waiting])
        kinds = np.concatenate([kinds for _, kinds in self._waiting])
        own_numbers = np.arange(len(kinds), dtype=kinds.dtype)
        kinds = np.where(kinds, kinds, own_numbers)  # each pixel of kind 0 becomes its own kind
        _, asked, answer_of_pixel = np.unique(kinds, return_index=True, return_inverse=True)
        queries = self._grid.places(pixels[asked]).T.copy()
        answers = [np.empty(len(asked), picture.dtype) for picture in pictures]
        with_votes = len(pictures) > 1
        for rows, near in search.around(queries, self._rule):
            answers[0][rows] = near.winners(classes)
            if with_votes:
                totals = plain.totals(near.votes(), classes.take(near.index), classes.max() + 1)
                # The winner's fraction of all the votes, times k.
                answers[1][rows] = self._rule.k * totals.max(axis=1) / totals.sum(axis=1)
        for picture, values in zip(pictures, answers, strict=True):
            picture.put(pixels, values[answer_of_pixel])

    def _kinds(self, queries: Floats, index: Ints) -> Ints:
        """Return the kinds (m,) of the pixels whose x and y are `queries` (2, m).

        `index` (m, w) lists their candidates, padded with −1.
        """
        axes = self._places.axes
        scoring = scoring_for(self._rule.p, dimensions=2, extent=self._grid.extent(axes))
        scores = scoring.score(queries[..., None] - axes.take(index, axis=1))
        np.putmask(scores, index < 0, np.inf)

        # Sort each pixel's candidates from near to far. From here on the arrays are (w, m).
        row_starts = np.arange(len(index))[:, None] * index.shape[1]
        order = (scores.argsort() + row_starts).T.copy()
        index = index.take(order)
        scores = scores.take(order)
        farther = scores[1:] > scoring.above(scores[:-1])  # clearly, than the one before
        ranks = np.zeros(index.shape, dtype=np.int64)
        np.cumsum(farther, axis=0, out=ranks[1:])
        kth_rank = ranks[min(self._rule.k, len(ranks)) - 1]
        is_voter = (ranks <= kth_rank) & (index >= 0)

        gaps = np.abs(axes.take(index, axis=1) - queries[:, None])
        tied = _surely_tied(gaps, scores, self._rule.p)
        # Weights differ from pixel to pixel, unless all the voters tie.
        certain = tied if self._weighted else farther | tied
        has_kind = (certain | ~is_voter[1:]).all(axis=0)
        return np.asarray(_hash_of_voters(index, ranks, is_voter) * has_kind)  # else 0


def _surely_tied(gaps: Floats, scores: Floats, p: float) -> Bools:
    """Mark the sorted candidates (w − 1, m) that surely tie with the one before them.

    They have `gaps` (2, w, m) and `scores` (w, m). Whole areas tie where gaps are equal, and also
    at p = 1 and ∞, where the positions at one distance form a diamond or a square with flat sides.
    Of any other two scores that are close, only the rule can tell whether they tie.
    """
    tied: Bools = (gaps[:, 1:] == gaps[:, :-1]).all(axis=0)
    if p in (1, np.inf):
        # The rule ties distances that differ by under the fraction `ROUNDING`. With this limit,
        # even a chain of all w scores differs by only a quarter of that.
        level = scores[1:] <= scores[:-1] * (1 + plain.ROUNDING / 4 / len(scores))
        if p == 1:  # unless the largest gaps are equal too: then the others decide
            largest = gaps.max(axis=0)
            level &= np.abs(largest[1:] - largest[:-1]) > largest[1:] * DIFFERENT_GAPS
        tied |= level
    return tied


def _hash_of_voters(index: Ints, ranks: Ints, is_voter: Bools) -> Ints:
    """Return one number (m,), a hash, that stands for each pixel's voters (w, m) and ranks."""
    hashes = ((index << 32) | ranks).view(np.uint64) + 1  # both numbers in one, which is not 0
    for _ in range(2):  # scramble them, so that sums of different hashes differ
        hashes *= SCRAMBLER
        hashes ^= hashes >> 32
    return np.asarray((hashes * is_voter).sum(axis=0))
