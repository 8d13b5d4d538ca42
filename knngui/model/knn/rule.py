"""The three choices that define k-NN.

They are k, the p of the l_p distance (Σ |x − x′|^p)^(1/p), and the weights of the votes. p = 1 is
the Manhattan distance, and p = 2 is the Euclidean.
"""

from dataclasses import dataclass, replace
from typing import Any

from knngui.model import checks

WEIGHTS = {"uniform": 0, "distance": 1, "squared": 2}
"""Each kind of weight, and the power (exponent) of the distance d by which a vote is divided. So a
vote counts 1, 1/d or 1/d²."""


@dataclass(frozen=True)
class Rule:
    """A k-NN rule: the `k` points nearest under the l_`p` distance vote, with these `weights`."""

    k: int = 3
    p: float = 2.0
    weights: str = "uniform"

    def __post_init__(self) -> None:
        # The class is frozen, so the checked values must be stored in this indirect way.
        object.__setattr__(self, "k", checks.whole_number("k", self.k))
        object.__setattr__(self, "p", checks.real_number("p", self.p))
        checks.one_of("weights", self.weights, WEIGHTS)

    def but(self, **changes: Any) -> "Rule":
        """Return a copy of the rule with some choices changed."""
        return replace(self, **changes)

    @property
    def power(self) -> int:
        """The power of its distance by which a vote is divided: 0, 1 or 2."""
        return WEIGHTS[self.weights]
