"""The lecture's terms, what each means, and which step of a lesson shows it.

A term's step is found by searching the steps' text, so steps can be moved and retitled freely.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from knngui.scene.scene import Step


class Term(NamedTuple):
    """An entry of the glossary."""

    name: str
    meaning: str
    called: str = ""
    """The lesson's words for the term, if they are not its name."""

    @property
    def words(self) -> str:
        """The words to look for in the lesson, in lower case."""
        return (self.called or self.name).lower()


TERMS = (
    Term("0-1 loss", "The loss for classes: 1 for a wrong answer, and 0 for a right one."),
    Term(
        "Absolute loss",
        "A loss for numbers: |y − h(x)|, the size of the miss.",
        "|y - h(x)|",
    ),
    Term(
        "Bayes classifier",
        "The rule that knows the distribution P, and answers the likeliest class at each x.",
    ),
    Term(
        "Bayes error",
        "The risk of the Bayes classifier: the mean over x of 1 − max P(y|x). "
        "No classifier has a lower risk.",
    ),
    Term(
        "Bias",
        "The part of a model's miss that remains when we average over training samples. "
        "A large k tends to raise it.",
    ),
    Term(
        "Chebyshev distance",
        "The largest gap between two points in any one coordinate. "
        "It is the limit of the Minkowski distance as p → ∞.",
        "Chebyshev",
    ),
    Term("Classification", "Predicting a class. k-NN answers the commonest among the k nearest."),
    Term(
        "Consistent",
        "A learner is consistent if its risk tends to the Bayes error as n grows. "
        "k-NN is, if k → ∞ and k/n → 0.",
    ),
    Term(
        "Cover and Hart",
        "They proved in 1967 that, as n → ∞, the risk of 1-NN is at most twice the Bayes error. "
        "At small n the risk can be higher.",
    ),
    Term(
        "Cross-validation",
        "Hold out each part of the data in turn, predict it from the rest, and average the loss.",
    ),
    Term(
        "Curse of dimensionality",
        "When points fill many dimensions, even the nearest ones are far away. "
        "To keep them near, n must grow exponentially with d.",
    ),
    Term("Decision boundary", "The places where a classifier's answer changes to another class."),
    Term(
        "Distribution P",
        "The law that says how likely each pair (x, y) is. "
        "We assume that training pairs and new pairs come from the same P.",
        "distribution",
    ),
    Term("Error", "The share of answers that are wrong, which is the mean of the 0-1 loss."),
    Term(
        "Euclidean distance",
        "The length of the straight line between two points. "
        "It is the Minkowski distance with p = 2.",
        "Euclidean",
    ),
    Term(
        "Hypothesis",
        "A model h, which gives an answer h(x) for each point x. Learning picks one from a set H.",
    ),
    Term(
        "Intrinsic dimension",
        "The dimension of the surface on or near which the data lie. "
        "It can be far below the number of coordinates.",
    ),
    Term(
        "k nearest neighbours (k-NN)",
        "The k training points that are nearest to a new point. "
        "The k-NN classifier answers their most common label.",
        "k nearest neighbours",
    ),
    Term("Label", "The right answer y for a point x. It is a class or a number."),
    Term(
        "Leave-one-out",
        "Cross-validation that holds out one point at a time, and lets the others vote on it.",
    ),
    Term("Loss", "The price of one prediction. The worse the answer, the higher the loss."),
    Term(
        "Manhattan distance",
        "The sum of the gaps between two points in all coordinates. "
        "It is the Minkowski distance with p = 1.",
        "Manhattan",
    ),
    Term(
        "Minkowski distance",
        "Raise the gap in each coordinate to the power p, add up, and take the p-th root. "
        "For p < 1 the triangle inequality fails.",
        "Minkowski",
    ),
    Term("Mode", "The most common value in a collection, such as the labels of the neighbours."),
    Term(
        "No free lunch",
        "No learner is good on all possible data, so each must assume something. "
        "k-NN assumes that near points share their labels.",
    ),
    Term(
        "Overfitting",
        "A model overfits when it follows the noise of its training sample, "
        "and so does worse on new points.",
    ),
    Term(
        "Posterior, P(y|x)",
        "The probability that the label is y, once we know the point x.",
        "P(y|x)",
    ),
    Term(
        "Regression",
        "Predicting a number instead of a class. "
        "k-NN answers the mean label of the k nearest points.",
    ),
    Term(
        "Risk",
        "A model's mean loss on new pairs from the distribution P. A test set estimates it.",
    ),
    Term(
        "Squared loss",
        "A loss for numbers: (y − h(x))². Twice the miss costs four times as much.",
        "(y - h(x))^2",
    ),
    Term(
        "Standardising",
        "Dividing each coordinate by its standard deviation, often after taking away its mean. "
        "The units then no longer decide who is near.",
    ),
    Term(
        "Test set",
        "Pairs that played no part in training or in any choice. "
        "Their mean loss is a fair estimate of the risk.",
    ),
    Term(
        "Tie",
        "A vote in which two or more classes share the lead. "
        "The lecture's rule lowers k by one and votes again.",
    ),
    Term(
        "Training error",
        "A model's error on its own training points. It is usually lower than the risk.",
    ),
    Term("Training set", "The pairs (x, y) that a model learns from. In k-NN, only they vote."),
    Term(
        "Validation set",
        "Pairs that are held out of training to make a choice, such as k. "
        "The loss of the chosen k on them is optimistic.",
    ),
    Term(
        "Variance",
        "How much a model's answers change from one training sample to another. "
        "A small k tends to raise it.",
    ),
    Term(
        "Voronoi cell",
        "The places that are nearer to one training point than to any other. "
        "1-NN answers that point's label in the whole cell.",
    ),
    Term(
        "Weighted vote",
        "A vote in which nearer neighbours count for more, such as by 1 over their distance.",
    ),
)


def terms_matching(typed: str) -> list[Term]:
    """Return the terms that hold the typed words. Terms with them in their name come first."""
    wanted = _simplified(typed)
    matching = [term for term in TERMS if wanted in _simplified(f"{term.name} {term.meaning}")]

    def rank(term: Term) -> tuple[bool, bool]:
        """Return a sort key. False sorts first, so names that start with the words lead."""
        name = _simplified(term.name)
        return not name.startswith(wanted), wanted not in name

    return sorted(matching, key=rank)


def _simplified(text: str) -> str:
    """Return the text without what a search ignores: case, hyphens and extra spaces."""
    return " ".join(text.lower().replace("-", " ").split())


def step_showing(term: Term, lesson: Sequence[Step]) -> int:
    """Return the index of the first step with the term in bold, or else of the first to name it.

    Raise a `ValueError` if no step names the term.
    """
    texts = [f"{step.text}\n{step.scene.slides.text}".lower() for step in lesson]
    words = re.escape(term.words)
    # Markdown writes bold words between double stars. Whole words have no letter next to them.
    in_bold = rf"\*\*{words}\*\*"
    as_whole_words = rf"(?<!\w){words}(?!\w)"
    for pattern in (in_bold, as_whole_words):
        for index, text in enumerate(texts):
            if re.search(pattern, text):
                return index
    raise ValueError(f"no step of the lesson names “{term.words}”")
