"""The four kinds of exercise that ask for a query's class: classify, metric, weights, scaling.

Each function draws its rule first: k, the weights and p. With p = 1 the distance adds the
differences in x and y, 2 is the straight line (Euclidean), and ∞ takes the larger difference. A
value that is listed twice is twice as likely. The function then takes the first candidate (some
labelled points and a query) that suits the rule. Its `winner` is None if the vote is nearly a tie.

The order of the random draws must not change, or a seed would give other exercises.
"""

import math

from knngui.exercises import candidates, plane
from knngui.exercises.candidates import Candidate
from knngui.exercises.draws import Draws
from knngui.exercises.problem import Exercise, Staging
from knngui.model.knn.holding_out import work_out
from knngui.model.knn.rule import Rule
from knngui.scene.playground import Layers
from knngui.scene.points import bounds
from knngui.scene.scene import Scene, Slip
from knngui.text.working import written

_WEIGHT_WORDS = {"uniform": "equal votes", "distance": "votes of 1/d", "squared": "votes of 1/d²"}
_DISTANCE_HINTS = {
    1: "For each point, add its two gaps to the query.",
    2: "For each point, add the squares of its two gaps to the query. The roots keep that order.",
    math.inf: "For each point, the distance is the larger of its two gaps to the query.",
}
_STAGING = Staging(
    "answer",
    "The table marks the k = {k} [nearest](accent), and the vote goes to {answer}.\n"
    "[Drag a point, or change the rule, and watch the vote.](hint)",
    hidden=("probe", "regions", "vote_card"),
    omitted=("leave_one_out_error", "training_error"),
    controls=("k", "p", "weights"),
)
_SCALED_STAGING = _STAGING._replace(
    text="The ticks show the raw units. After scaling, the query lies at {scaled_query}.\n"
    + _STAGING.text
)


def classify(draws: Draws) -> Exercise:
    """Make an exercise with equal votes.

    In three exercises of five, the winner is not the class of the nearest point, so that a student
    cannot just look at that point.
    """
    rule = Rule(k=draws.one_of((3, 3, 5)))
    is_outvoted = draws.happens(3, out_of=5)

    def suits(candidate: Candidate) -> bool:
        winner = candidate.winner(rule)
        nearest_class = candidate.winner(rule.but(k=1))
        if winner is None or nearest_class is None:
            return False
        return winner != nearest_class if is_outvoted else winner == nearest_class

    stream = candidates.scattered(draws, classes=draws.whole(2, 3))
    candidate = next(filter(suits, stream))
    hint = f"{_DISTANCE_HINTS[rule.p]} Then count the classes of the {rule.k} nearest."
    return _exercise(candidate, rule, hint)


def metric(draws: Draws) -> Exercise:
    """Make an exercise with a vote at p = 1 or p = ∞, whose answer is not the Euclidean one."""
    rule = Rule(k=draws.one_of((1, 3, 3)), p=draws.one_of((1, math.inf)))
    euclidean = rule.but(p=2)

    def suits(candidate: Candidate) -> bool:
        return _differ(candidate.winner(rule), candidate.winner(euclidean))

    stream = candidates.contested(draws, classes=draws.whole(2, 3), rule=rule)
    candidate = next(filter(suits, stream))
    return _exercise(candidate, rule, f"Do not judge by eye. {_DISTANCE_HINTS[rule.p]}")


def weights(draws: Draws) -> Exercise:
    """Make an exercise with a weighted vote, whose answer is not that of equal votes."""
    rule = Rule(
        k=draws.one_of((3, 3, 5)),
        p=draws.whole(1, 2),
        weights=draws.one_of(("distance", "squared")),
    )
    equal_votes = rule.but(weights="uniform")

    def suits(candidate: Candidate) -> bool:
        return _differ(candidate.winner(rule), candidate.winner(equal_votes))

    stream = candidates.scattered(draws, classes=draws.whole(2, 3))
    candidate = next(filter(suits, stream))
    hint = (
        f"Find the {rule.k} nearest points first. Give them {_WEIGHT_WORDS[rule.weights]}, "
        "where d is the distance, and add up the votes of each class."
    )
    return _exercise(candidate, rule, hint)


def scaling(draws: Draws) -> Exercise:
    """Make an exercise with a vote after min–max scaling, which changes the answer.

    Min–max scaling maps the points of each axis to the range from 0 to 1.
    """
    rule = Rule(k=draws.one_of((1, 3, 3)), p=draws.whole(1, 2))

    def suits(candidate: Candidate) -> bool:
        return _differ(candidate.winner(rule), candidate.unscaled().winner(rule))

    stream = candidates.lopsided(draws, classes=draws.whole(2, 3))
    candidate = next(filter(suits, stream))
    hint = (
        "On each axis, subtract the points' least value and divide by their range. "
        "Do the same to the query, and only then measure the distances."
    )
    return _exercise(candidate, rule, hint)


def _differ(winner: int | None, other: int | None) -> bool:
    """Tell whether two votes both have a clear winner, and not the same one."""
    return winner is not None and other is not None and winner != other


def _slips(candidate: Candidate, rule: Rule, answer: int) -> tuple[Slip, ...]:
    """Return the usual mistakes that give another class than `answer`, with the likeliest first."""
    # Each mistake is a vote with the wrong scaling or the wrong rule, and the sentence on it.
    mistakes: list[tuple[Candidate, Rule, str]] = []
    if candidate.scaling != "none":
        why = "That class wins with no scaling, where the long axis drowns the short one."
        mistakes.append((candidate.unscaled(), rule, why))
    if rule.power:  # The power is 0 for equal votes, so here the votes are weighted.
        why = "That class wins with equal votes. Here a nearer point counts for more."
        mistakes.append((candidate, rule.but(weights="uniform"), why))
    for p in (2, 1, math.inf):
        # A student may use p = 2 in place of any other p, and p = 1 in place of p = ∞.
        if p != rule.p and (p == 2 or rule.p == math.inf):
            used, asked = plane.distance_words(p), plane.distance_words(rule.p)
            mistakes.append(
                (candidate, rule.but(p=p), f"That class wins with {used}. Use {asked}.")
            )
    if rule.k > 1:
        why = f"That is the class of the nearest point alone. Here the {rule.k} nearest vote."
        mistakes.append((candidate, rule.but(k=1), why))
    if rule.p == 2:
        why = "That class wins if the gaps are added as they are. For p = 2, square them first."
        mistakes.append((candidate, rule.but(p=1), why))
    slips = []
    for mistaken_candidate, mistaken_rule, why in mistakes:
        winner = mistaken_candidate.winner(mistaken_rule)
        if winner is not None and winner != answer:
            slips.append(Slip(plane.CLASS_NAMES[winner], why))
    return tuple(slips)


def _exercise(candidate: Candidate, rule: Rule, hint: str) -> Exercise:
    """Return the exercise that asks for the class of the candidate's query under this rule."""
    task = plane.task_of(candidate.places, candidate.labels).but(scaling=candidate.scaling)
    query = candidate.query
    working = work_out(task, rule, [query], every_row=True)[0]
    answer = plane.CLASS_NAMES[working.answer]
    question = f"Which class does k-NN give the query ({query[0]}, {query[1]})?\n"
    if task.is_scaled:
        question += (
            "First scale each axis by min–max, from 0 to 1 for the points. Scale the query too.\n"
        )
    question += (
        f"Use k = {rule.k}, {plane.distance_words(rule.p)} and {_WEIGHT_WORDS[rule.weights]}."
    )
    # Points that are to be scaled do not lie on the usual grid, so the picture is fitted to them.
    camera = bounds(task.points, margin=0.14) if task.is_scaled else plane.GRID_VIEW
    playground = plane.playground_of(task, rule, camera, Layers(grid=True))
    return Exercise(
        question=question,
        table=plane.table_of(task),
        givens=plane.givens_of(task, rule, query),
        answer=answer,
        answer_text=answer,
        hint=hint,
        slips=_slips(candidate, rule, working.answer),
        working=written(working, every_row=True),
        scene=Scene("playground", playground.but(probe=(float(query[0]), float(query[1])))),
        staging=_SCALED_STAGING if task.is_scaled else _STAGING,
    )
