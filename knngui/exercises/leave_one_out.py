"""The kind of exercise that asks how many points are wrong when each is left out in turn.

In one *round*, one point is left out and its k nearest other points, the *voters*, classify it. A
`Task` holds the points with their classes, and a `Rule` holds k and the p of the distance.

The order of the random draws must not change, or a seed would give other exercises.
"""

from collections.abc import Sequence

from knngui.exercises import plane
from knngui.exercises.draws import Draws
from knngui.exercises.problem import Exercise, Staging
from knngui.model.knn.holding_out import LeftOut, work_out
from knngui.model.knn.metric import distances
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task
from knngui.model.knn.working import Working
from knngui.scene.playground import Layers
from knngui.scene.scene import Scene, Slip
from knngui.text.working import Written

_LABELLINGS = 30
"""How many sets of labels are tried on one set of places, since places with no tie are rare."""
_STAGING = Staging(
    "leave_one_out_error",
    "The [ringed points](alarm) are outvoted when they are left out: {leave_one_out_error}.\n"
    "[Click a row of the table to see that point's vote, or drag a point.](hint)",
    hidden=("leave_one_out_error", "mistakes", "probe", "regions", "vote_card"),
    omitted=("training_error",),
    controls=("k", "p"),
)
"""How the window shows the exercise: what is covered until the answer, and the words after it."""


def leave_one_out(draws: Draws) -> Exercise:
    """Make an exercise with six or seven points in two classes.

    Random points are tried until they give the wanted answer. Letting each point vote on itself
    must give another count, so that a student who makes this mistake can be told so.
    """
    # 1 is listed twice, so that k = 1 comes twice as often as k = 3.
    rule = Rule(k=draws.one_of((1, 1, 3)), p=draws.whole(1, 2))
    n = draws.whole(6, 7)
    wanted = draws.whole(1, n - 2)  # This will be the answer.
    while True:
        places = plane.spread_places(draws, n, plane.WIDTH, plane.HEIGHT)
        nearest = _nearest_without_ties(places, rule)
        if nearest is None:
            continue
        # Each list has the point itself and then its k nearest others, so both get k voters.
        without_itself = [indices[1:] for indices in nearest]
        with_itself = [indices[:-1] for indices in nearest]
        for _ in range(_LABELLINGS):
            labels = plane.mixed_labels(draws, n, classes=2)
            if _count_outvoted(labels, without_itself) == wanted:
                with_own_vote = _count_outvoted(labels, with_itself)
                if with_own_vote != wanted:
                    return _exercise(plane.task_of(places, labels), rule, with_own_vote)


def _nearest_without_ties(places: list[plane.Place], rule: Rule) -> list[list[int]] | None:
    """Return the indices of each point's k + 1 nearest points, of which it is itself the first.

    Return None if for some point the k-th or the (k + 1)-th nearest is almost as far as the next.
    The voters must be clear both with and without the point's own vote.
    """
    nearest = []
    for row in distances(places, places, rule.p).tolist():  # The distances have the shape (n, n).
        indices = plane.clear_voters(row, rule.k + 1)
        if indices is None or plane.clear_voters(row, rule.k) is None:
            return None
        nearest.append(indices)
    return nearest


def _count_outvoted(labels: list[int], voters_of: list[list[int]]) -> int:
    """Count the points that have most voters against them. Two classes and an odd k never tie."""
    count = 0
    for label, voters in zip(labels, voters_of, strict=True):
        against = sum(labels[voter] != label for voter in voters)
        if 2 * against > len(voters):
            count += 1
    return count


def _exercise(task: Task, rule: Rule, with_own_vote: int) -> Exercise:
    """Return the exercise. `with_own_vote` is the count if each point may vote on itself."""
    n = len(task)
    wrong = _outvoted(task, work_out(task, rule, LeftOut(range(n))))
    slips = (  # The usual wrong answers, each with its explanation.
        (with_own_vote, "That count comes out if each point votes on itself. Leave it out first."),
        (n - len(wrong), "That is how many points are right. Count those that are wrong."),
    )
    voters = "nearest other point" if rule.k == 1 else f"{rule.k} nearest other points"
    layers = Layers(grid=True, mistakes=True)
    return Exercise(
        question=f"Leave out each of the {n} points in turn, and let the others classify it.\n"
        f"Use k = {rule.k}, {plane.distance_words(rule.p)} and equal votes.\n"
        "How many points get the wrong class?",
        table=plane.table_of(task),
        givens=plane.givens_of(task, rule),
        answer=len(wrong),
        answer_text=f"{len(wrong)} of {n}",
        hint=f"For each point, find its {voters}, and compare the vote with its own class.",
        slips=tuple(Slip(f"{count} of {n}", why) for count, why in slips if count != len(wrong)),
        working=rounds_written(task, rule),
        scene=Scene("playground", plane.playground_of(task, rule, plane.GRID_VIEW, layers)),
        staging=_STAGING,
    )


def _outvoted(task: Task, rounds: Sequence[Working]) -> list[int]:
    """Return the numbers, counted from 1, of the points whose round gives the wrong class."""
    return [point + 1 for point in range(len(task)) if rounds[point].answer != task.targets[point]]


def rounds_written(task: Task, rule: Rule) -> Written:
    """Return the written solution of leave-one-out with equal votes, with a row for each point."""
    rounds = work_out(task, rule, LeftOut(range(len(task))))
    wrong = _outvoted(task, rounds)
    table = [["point", "class", "voters (class, distance)", "answer", "result"]]
    for number, working in enumerate(rounds, start=1):
        voters = ", ".join(
            f"{row.name} ({task.target_name(row.target)}, {row.distance:.3g})"
            for row in working.voters()
        )
        truth = task.target_name(task.targets[number - 1])
        answer = task.target_name(working.answer)
        table.append([str(number), truth, voters, answer, "wrong" if number in wrong else "right"])
    heading = f"Leave-one-out with k = {rule.k}, {plane.distance_words(rule.p)} and equal votes"
    conclusion = f"Answer: {len(wrong)} of the {len(task)} points"
    return Written(
        heading,
        preparation=["A point never votes on itself."],
        sums=[],
        table=table,
        sides="><<<<",  # The first column is aligned to the right, and the others to the left.
        sentences=[conclusion],
    )
