"""The kind of exercise that asks for k-NN's prediction of a number y from a number x.

k-NN predicts the mean y of the "voters": the k pairs whose x is nearest to the query.

A "slip" is a usual mistake, with the wrong answer that it gives. The order of the random draws must
not change, or a seed would give other exercises.
"""

import numpy as np

from knngui.exercises import plane
from knngui.exercises.draws import Draws
from knngui.exercises.number_answers import WrongNumber, are_far_from, exact_text, number_slips
from knngui.exercises.problem import Exercise, Staging
from knngui.model.knn.holding_out import work_out
from knngui.model.knn.rule import Rule
from knngui.scene.base import Box
from knngui.scene.loss import LossSettings, Regression
from knngui.scene.points import Points
from knngui.scene.scene import Scene
from knngui.text.working import written

_LARGEST_X, _LARGEST_Y = 14, 9
_VIEW = Box(-0.7, _LARGEST_X + 1.0, -0.7, _LARGEST_Y + 1.5)
_STAGING = Staging(
    "answer",
    "The [band](accent) holds the k = {k} pairs nearest to x = {x}. Their mean y is {answer}.\n"
    "[Drag a pair, or change k, and watch the prediction.](hint)",
    hidden=("probe", "model"),
    omitted=("test_loss", "training_loss", "loss_chart", "formula"),
    controls=("k",),
)
"""How the window shows the exercise: what is covered until the answer, and the words after it."""


def regression(draws: Draws) -> Exercise:
    """Make an exercise with six or seven pairs (x, y).

    The mean of the neighbours' y is far from what any slip gives, such as their median or the
    nearest y.
    """
    rule = Rule(k=draws.one_of((2, 3, 3, 4)))
    n = draws.whole(6, 7)
    while True:
        # The query and the n values of x are all different.
        query, *xs = draws.some_of(range(_LARGEST_X + 1), n + 1)
        xs.sort()
        ys = [draws.whole(1, _LARGEST_Y) for _ in xs]
        distances = [abs(x - query) for x in xs]
        voters = plane.clear_voters(distances, rule.k)
        pairs = list(zip(xs, ys, strict=True))
        are_apart = all(plane.has_room(pair, pairs[:index]) for index, pair in enumerate(pairs))
        # Try again if the k-th nearest is nearly a tie, if two pairs crowd each other in the
        # picture, or if the query is not between the pairs.
        if voters is None or not are_apart or not xs[0] < query < xs[-1]:
            continue
        values = [ys[voter] for voter in voters]
        wrong = _slips(values, nearest_is_clear=plane.clear_voters(distances, 1) is not None)
        wrong.append((sum(ys) / n, f"That is the mean of all {n} pairs. Use the {rule.k} nearest."))
        if are_far_from(sum(values) / rule.k, wrong):
            return _exercise(Points(pairs), query, rule, wrong)


def _slips(values: list[int], nearest_is_clear: bool) -> list[WrongNumber]:
    """Return the slips that can be made with the voters' values, which come nearest first.

    `nearest_is_clear` tells whether one pair is clearly the nearest, with no tie.
    """
    k = len(values)
    wrong: list[WrongNumber] = []
    if k > 2:  # The median of two values is their mean.
        why = "That is the median of the neighbours' y. Take their mean."
        wrong.append((float(np.median(values)), why))
    if nearest_is_clear:
        wrong.append((values[0], f"That is the y of the nearest pair alone. Use the {k} nearest."))
    wrong.append((sum(values), f"That is the sum of the neighbours' y. Divide it by k = {k}."))
    return wrong


def _exercise(pairs: Points, query: int, rule: Rule, wrong: list[WrongNumber]) -> Exercise:
    """Return the exercise that asks for the prediction at x = `query`."""
    settings = Regression(
        pairs, curve=None, rule=rule, residuals=False, camera=_VIEW, query=float(query), table=True
    )
    task = settings.task
    working = work_out(task, rule, [[query]], every_row=True)[0]
    answer = float(working.answer)
    text = written(working, every_row=True)
    terms = " + ".join(f"{value:g}" for value in working.targets)
    mean = f"Answer: the mean is ({terms}) / {rule.k} = {exact_text(answer)}"
    return Exercise(
        question=f"Which y does k-NN regression predict at x = {query}?\n"
        f"Use the mean of the k = {rule.k} nearest pairs, with equal weights.",
        table=plane.table_of(task),
        givens=plane.givens_of(task, rule, [query]),
        answer=answer,
        answer_text=exact_text(answer),
        hint=f"Only x tells which pairs are near. Take the {rule.k} whose x is nearest to {query}, "
        "and average their y.",
        slips=number_slips(answer, wrong),
        working=text._replace(heading=f"k = {rule.k}, equal weights", sentences=[mean]),
        scene=Scene("loss.regression", loss=LossSettings(regression=settings)),
        staging=_STAGING,
    )
