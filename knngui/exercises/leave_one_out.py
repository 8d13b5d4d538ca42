"""The kind that asks how many points are wrong when each is left out in turn."""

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
"""Places with no tie in any round are rare, so each set is tried with so many sets of labels."""
_STAGING = Staging(
    "leave_one_out_error",
    "The [ringed points](alarm) are outvoted when they are left out: {leave_one_out_error}.\n"
    "[Click a row of the table to see that point's vote, or drag a point.](hint)",
    hidden=("leave_one_out_error", "mistakes", "probe", "regions", "vote_card"),
    omitted=("training_error",),
    controls=("k", "p"),
)


def leave_one_out(draws: Draws) -> Exercise:
    """Six or seven points in two classes. To let each vote on itself would change the count."""
    rule, n = Rule(draws.one_of((1, 1, 3)), draws.whole(1, 2)), draws.whole(6, 7)
    wanted = draws.whole(1, n - 2)
    while True:
        places = plane.spread_places(draws, n, plane.WIDTH, plane.HEIGHT)
        far = distances(places, places, rule.p).tolist()
        # Each point is its own nearest, so it comes first among its k + 1 nearest.
        nearest = [plane.clear_voters(row, rule.k + 1) or [] for row in far]
        if not all(nearest) or not all(plane.clear_voters(row, rule.k) for row in far):
            continue
        for _ in range(_LABELLINGS):
            labels = plane.mixed_labels(draws, n, 2)
            if _count_outvoted(labels, [each[1:] for each in nearest]) == wanted:
                flattered = _count_outvoted(labels, [each[:-1] for each in nearest])
                if flattered != wanted:
                    return _exercise(plane.task_of(places, labels), rule, flattered)


def _count_outvoted(labels: list[int], voters_of: list[list[int]]) -> int:
    """How many points have most voters against them. Two classes and an odd k never tie."""
    count = 0
    for label, voters in zip(labels, voters_of, strict=True):
        against = sum(labels[voter] != label for voter in voters)
        count += 2 * against > len(voters)
    return count


def _exercise(task: Task, rule: Rule, flattered: int) -> Exercise:
    """`flattered` is the count that comes out if each point votes on itself."""
    n = len(task)
    rounds = work_out(task, rule, LeftOut(range(n)))
    wrong = [point + 1 for point in range(n) if rounds[point].answer != task.targets[point]]
    slips = (
        (flattered, "That count comes out if each point votes on itself. Leave it out first."),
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
        working=_written(task, rule, rounds, wrong),
        scene=Scene("playground", plane.playground_of(task, rule, plane.GRID_VIEW, layers)),
        staging=_STAGING,
    )


def _written(task: Task, rule: Rule, rounds: Sequence[Working], wrong: Sequence[int]) -> Written:
    """A row for each point that is left out. `wrong` has the numbers of those that are outvoted."""
    table = [["point", "class", "voters (class, distance)", "answer", "result"]]
    for number, working in enumerate(rounds, 1):
        voters = ", ".join(
            f"{row.name} ({task.target_name(row.target)}, {row.distance:.3g})"
            for row in working.voters()
        )
        own, answer = task.target_name(task.targets[number - 1]), task.target_name(working.answer)
        table.append([str(number), own, voters, answer, "wrong" if number in wrong else "right"])
    heading = f"Leave-one-out with k = {rule.k}, {plane.distance_words(rule.p)} and equal votes"
    conclusion = f"Answer: {len(wrong)} of the {len(task)} points"
    return Written(heading, ["A point never votes on itself."], [], table, "><<<<", [conclusion])
