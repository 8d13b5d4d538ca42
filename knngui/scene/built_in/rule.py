"""What k-NN does: the vote, ties, weights, its code and its cost."""

from typing import Any

from knngui.model.knn.rule import Rule
from knngui.scene.base import Box
from knngui.scene.built_in.scenes import showing
from knngui.scene.playground import Layers, Playground, with_data
from knngui.scene.points import Points
from knngui.scene.scene import Scene, Step

_BLUE = [(-0.5, 0.65), (-0.35, -0.95), (-1.4, -0.2), (-2.9, 0.4), (-2.3, -0.9), (-1.5, -1.6)]
_ORANGE = [(0.55, 0.25), (1.05, -0.7), (1.5, 1.1), (2.4, 0.1), (1.9, -1.4), (3.1, 1.3)]
_FEW = with_data(Playground(), Points(_BLUE + _ORANGE, [0] * len(_BLUE) + [1] * len(_ORANGE))).but(
    camera=Box(-3.4, 3.4, -1.9, 1.7), probe=(0.0, 0.0), rule=Rule(3)
)


def _few_points(view: str = "slides.vote", **fields: Any) -> Scene:
    return Scene(view, _FEW.but(**fields))


STEPS = (
    Step(
        _few_points(),
        "The nearest points vote",
        "Take the k training points nearest to the new one, and count their classes.\n"
        "The vote is {score}, so k-NN answers {answer}. Click to move the new point.",
        question="The purple cross is a new point. Would you call it Blue or Orange?",
        hidden=("probe",),
        omitted=("weights",),
        controls=("k",),
        chapter="The rule",
    ),
    Step(
        _few_points("playground", probe=None, layers=Layers(probe=False)),
        "The same vote at every place",
        "Colour each place by the class that wins the vote of its k nearest points, here k = {k}.\n"
        "The line where the answer changes is the decision boundary. Drag a point to move it.",
        omitted=("leave_one_out_error", "training_error", "p"),
    ),
    Step(
        _few_points(rule=Rule(4)),
        "When the vote ties",
        "On a tie, lower k by one and vote again: the farthest voter drops out.\n"
        "Here k = {k} votes {score}, and k = {deciding_k} decides for {answer}.\n"
        "So with two classes, an even k answers as k − 1 does.",
        omitted=("weights",),
        controls=("k",),
    ),
    Step(
        _few_points(probe=(0.12, 0.05), rule=Rule(5, weights="squared")),
        "Nearer points can count for more",
        "Give each vote a weight of {weights}, and add up the weights of each class.\n"
        "Equal votes would answer {equal_answer}. Weighted, it is {score} for {answer}.",
        controls=("k", "weights"),
    ),
    Step(
        _few_points("slides.code"),
        "The rule is three lines of code",
        "Read the purple lines: measure, keep the k nearest, vote.\n"
        "This code is from the program's source, and on our first new point it answers {answer}.\n"
        "There is no training step: k-NN only stores its points and their labels.",
    ),
    Step(
        showing("slides.cost"),
        "Each answer costs n × d",
        "Plain search compares the new point with all n points, in all d coordinates.\n"
        "Twice the points, or twice the coordinates, is twice the work.",
        controls=("d", "playback"),
        play=True,
        from_start=True,
    ),
)
