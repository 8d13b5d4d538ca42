"""The four kinds that ask for the class of a query: classify, metric, weights and scaling.

Each function draws its rule first, and then draws points until they suit that rule.
"""

import math
from typing import NamedTuple

from knngui.exercises import plane
from knngui.exercises.draws import Draws
from knngui.exercises.plane import Place
from knngui.exercises.problem import Exercise, Staging
from knngui.model.knn.holding_out import work_out
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task
from knngui.scene.playground import Layers
from knngui.scene.points import bounds
from knngui.scene.scene import Scene, Slip
from knngui.text.working import written

_STEPS = 5
"""Points that are to be scaled lie on a lattice of so many steps, which then come to 0.2 each."""
_WEIGHT_WORDS = {"uniform": "equal votes", "distance": "votes of 1/d", "squared": "votes of 1/d²"}
_DISTANCE_HINTS = {
    1: "For each point, add its two gaps to the query.",
    2: "For each point, add the squares of its two gaps to the query. The roots keep that order.",
    math.inf: "For each point, the distance is the larger of its two gaps to the query.",
}
_STAGING = Staging(
    "answer",
    "The table gives each distance, and marks the k = {k} [voters](accent). They answer {answer}.\n"
    "[Drag a point, or change the rule, and watch the vote.](hint)",
    hidden=("probe", "regions", "vote_card"),
    omitted=("leave_one_out_error", "training_error"),
    controls=("k", "p", "weights"),
)


class _Draft(NamedTuple):
    """Points and a query, which may or may not make a good exercise."""

    task: Task
    query: Place

    def winner(self, rule: Rule) -> int | None:
        """The class that wins by a clear margin, if one does."""
        far = plane.distances_from(self.task, self.query, rule.p)
        return plane.clear_winner(far, self.task.targets.tolist(), rule)

    def unscaled(self) -> "_Draft":
        return self._replace(task=self.task.but(scaling="none"))


def classify(draws: Draws) -> Exercise:
    """A plain vote. In most of these, the nearest point is outvoted."""
    rule, classes = Rule(draws.one_of((3, 3, 5))), draws.whole(2, 3)
    is_outvoted = draws.happens(3, out_of=5)
    while True:
        draft = _draft(draws, classes)
        winner, nearest = draft.winner(rule), draft.winner(rule.but(k=1))
        if winner is not None and nearest is not None and (winner != nearest) == is_outvoted:
            hint = f"{_DISTANCE_HINTS[rule.p]} Then count the classes of the {rule.k} nearest."
            return _exercise(draft, rule, hint)


def metric(draws: Draws) -> Exercise:
    """A vote at p = 1 or p = ∞, whose answer is not the Euclidean one."""
    rule = Rule(draws.one_of((1, 3, 3)), draws.one_of((1, math.inf)))
    classes = draws.whole(2, 3)
    while True:
        draft = _draft(draws, classes)
        winner = draft.winner(rule)
        if winner is not None and draft.winner(rule.but(p=2)) not in (None, winner):
            return _exercise(draft, rule, f"Do not judge by eye. {_DISTANCE_HINTS[rule.p]}")


def weights(draws: Draws) -> Exercise:
    """A weighted vote that overturns the majority."""
    rule = Rule(draws.one_of((3, 3, 5)), draws.whole(1, 2), draws.one_of(("distance", "squared")))
    classes = draws.whole(2, 3)
    while True:
        draft = _draft(draws, classes)
        winner = draft.winner(rule)
        if winner is not None and draft.winner(rule.but(weights="uniform")) not in (None, winner):
            divisor = "d" if rule.power == 1 else "d²"
            hint = (
                f"Find the {rule.k} nearest points first. Give each a vote of 1/{divisor}, "
                "where d is its distance, and add up the votes of each class."
            )
            return _exercise(draft, rule, hint)


def scaling(draws: Draws) -> Exercise:
    """A vote after min–max scaling, whose answer is not that of the raw coordinates."""
    rule, classes = Rule(draws.one_of((1, 3, 3)), draws.whole(1, 2)), draws.whole(2, 3)
    while True:
        draft = _lopsided_draft(draws, classes)
        winner = draft.winner(rule)
        if winner is not None and draft.unscaled().winner(rule) not in (None, winner):
            hint = (
                "On each axis, subtract the points' least value and divide by their range. "
                "Do the same to the query, and only then measure the distances."
            )
            return _exercise(draft, rule, hint)


def _draft(draws: Draws, classes: int) -> _Draft:
    """Seven or eight points on the usual grid, and a query that is not on its rim."""
    count = draws.whole(7, 8)
    while True:
        (x, y), *places = plane.spread_places(draws, count + 1, plane.WIDTH, plane.HEIGHT)
        if 0 < x < plane.WIDTH and 0 < y < plane.HEIGHT:
            return _Draft(plane.task_of(places, plane.mixed_labels(draws, count, classes)), (x, y))


def _lopsided_draft(draws: Draws, classes: int) -> _Draft:
    """Six points and a query within their range, on one short axis and one long one."""
    while True:
        lattice = plane.spread_places(draws, 7, _STEPS, _STEPS)
        if all({0, _STEPS} <= set(column) for column in zip(*lattice[1:], strict=True)):
            break
    across, up = draws.some_of((draws.whole(1, 2), draws.one_of((10, 20, 100))), 2)
    left, bottom = draws.whole(0, 4), draws.whole(0, 4)
    query, *places = [((left + x) * across, (bottom + y) * up) for x, y in lattice]
    task = plane.task_of(places, plane.mixed_labels(draws, len(places), classes))
    return _Draft(task.but(scaling="min-max"), query)


def _slips(draft: _Draft, rule: Rule, answer: int) -> tuple[Slip, ...]:
    """The usual slips that give another class, with the likeliest first."""
    tried: list[tuple[_Draft, Rule, str]] = []
    if draft.task.is_scaled:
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


def _exercise(draft: _Draft, rule: Rule, hint: str) -> Exercise:
    task, query = draft
    (working,) = work_out(task, rule, [query], every_row=True)
    answer = plane.CLASS_NAMES[working.answer]
    question = f"Which class does k-NN give the query ({query[0]}, {query[1]})?\n"
    if task.is_scaled:
        question += "First scale each axis by min–max, so that the points run from 0 to 1.\n"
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
        staging=_STAGING,
    )
