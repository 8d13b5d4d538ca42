"""The four kinds that ask for the class of a query: classify, metric, weights and scaling.

Each function draws its rule first, and then takes the first draft that suits that rule.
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
    """A plain vote. In most of these, the nearest point is outvoted."""
    rule, is_outvoted = Rule(draws.one_of((3, 3, 5))), draws.happens(3, out_of=5)

    def suits(draft: Candidate) -> bool:
        winner, nearest = draft.winner(rule), draft.winner(rule.but(k=1))
        return None not in (winner, nearest) and (winner != nearest) == is_outvoted

    draft = next(filter(suits, candidates.scattered(draws, classes=draws.whole(2, 3))))
    hint = f"{_DISTANCE_HINTS[rule.p]} Then count the classes of the {rule.k} nearest."
    return _exercise(draft, rule, hint)


def metric(draws: Draws) -> Exercise:
    """A vote at p = 1 or p = ∞, whose answer is not the Euclidean one."""
    rule = Rule(draws.one_of((1, 3, 3)), draws.one_of((1, math.inf)))
    tried, euclidean = candidates.contested(draws, draws.whole(2, 3), rule), rule.but(p=2)
    draft = next(each for each in tried if _differ(each.winner(rule), each.winner(euclidean)))
    return _exercise(draft, rule, f"Do not judge by eye. {_DISTANCE_HINTS[rule.p]}")


def weights(draws: Draws) -> Exercise:
    """A weighted vote that overturns the majority."""
    rule = Rule(draws.one_of((3, 3, 5)), draws.whole(1, 2), draws.one_of(("distance", "squared")))
    tried, equal = candidates.scattered(draws, draws.whole(2, 3)), rule.but(weights="uniform")
    draft = next(each for each in tried if _differ(each.winner(rule), each.winner(equal)))
    hint = (
        f"Find the {rule.k} nearest points first. Give them {_WEIGHT_WORDS[rule.weights]}, "
        "where d is the distance, and add up the votes of each class."
    )
    return _exercise(draft, rule, hint)


def scaling(draws: Draws) -> Exercise:
    """A vote after min–max scaling, whose answer is not that of the raw coordinates."""
    rule = Rule(draws.one_of((1, 3, 3)), draws.whole(1, 2))
    tried = candidates.lopsided(draws, classes=draws.whole(2, 3))
    draft = next(each for each in tried if _differ(each.winner(rule), each.unscaled().winner(rule)))
    hint = (
        "On each axis, subtract the points' least value and divide by their range. "
        "Do the same to the query, and only then measure the distances."
    )
    return _exercise(draft, rule, hint)


def _differ(winner: int | None, other: int | None) -> bool:
    """Whether two votes both have a clear winner, and not the same one."""
    return winner is not None and other is not None and winner != other


def _slips(draft: Candidate, rule: Rule, answer: int) -> tuple[Slip, ...]:
    """The usual slips that give another class, with the likeliest first."""
    tried: list[tuple[Candidate, Rule, str]] = []
    if draft.scaling != "none":
        why = "That class wins with no scaling, where the long axis drowns the short one."
        tried.append((draft.unscaled(), rule, why))
    if rule.power:
        why = "That class wins with equal votes. Here a nearer point counts for more."
        tried.append((draft, rule.but(weights="uniform"), why))
    for p in (2, 1, math.inf):
        if p != rule.p and (p == 2 or rule.p == math.inf):
            used, asked = plane.distance_words(p), plane.distance_words(rule.p)
            tried.append((draft, rule.but(p=p), f"That class wins with {used}. Use {asked}."))
    if rule.k > 1:
        why = f"That is the class of the nearest point alone. Here the {rule.k} nearest vote."
        tried.append((draft, rule.but(k=1), why))
    if rule.p == 2:
        why = "That class wins if the gaps are added as they are. For p = 2, square them first."
        tried.append((draft, rule.but(p=1), why))
    winners = [(other.winner(other_rule), why) for other, other_rule, why in tried]
    return tuple(
        Slip(plane.CLASS_NAMES[winner], why)
        for winner, why in winners
        if winner is not None and winner != answer
    )


def _exercise(draft: Candidate, rule: Rule, hint: str) -> Exercise:
    task, query = plane.task_of(draft.places, draft.labels).but(scaling=draft.scaling), draft.query
    (working,) = work_out(task, rule, [query], every_row=True)
    answer = plane.CLASS_NAMES[working.answer]
    question = f"Which class does k-NN give the query ({query[0]}, {query[1]})?\n"
    if task.is_scaled:
        question += (
            "First scale each axis by min–max, from 0 to 1 for the points. Scale the query too.\n"
        )
    question += (
        f"Use k = {rule.k}, {plane.distance_words(rule.p)} and {_WEIGHT_WORDS[rule.weights]}."
    )
    camera = bounds(task.points, 0.14) if task.is_scaled else plane.GRID_VIEW
    playground = plane.playground_of(task, rule, camera, Layers(grid=True))
    return Exercise(
        question=question,
        table=plane.table_of(task),
        givens=plane.givens_of(task, rule, query),
        answer=answer,
        answer_text=answer,
        hint=hint,
        slips=_slips(draft, rule, working.answer),
        working=written(working, every_row=True),
        scene=Scene("playground", playground.but(probe=(float(query[0]), float(query[1])))),
        staging=_SCALED_STAGING if task.is_scaled else _STAGING,
    )
