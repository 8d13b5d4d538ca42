"""What a question covers until its author chooses otherwise."""

from knngui.scene.scene import Scene, Step
from knngui.ui.panels.views import view_for
from knngui.ui.plot.page import SIDE_PLOTS

GIVENS = {
    "playground": ("k", "p", "weights"),
    "bayes.distribution": ("components",),
    "bayes.knn": ("sample",),
    "bayes.line": ("densities", "sample"),
    "bayes.data": ("sample",),
    "curse.neighbourhood": ("d",),
    "curse.surface": ("d",),
    "curse.distances": ("d",),
    "curse.failure": ("d", "points", "sheet"),
    "loss.regression": ("pairs",),
    "loss.split": ("training_points", "validation_points", "test_points"),
    "loss.lunch": ("points",),
    "data.neighbours": ("d",),
    "slides.cost": ("n", "d"),
    "slides.vote": ("k", "weights"),
}
"""The layers and figures of each view that show its data or its settings, and so no answer."""


def results_of(scene: Scene) -> tuple[str, ...]:
    """The ids of everything in the scene's view that could give an answer away."""
    view = view_for(scene.view)
    contents, givens = view.contents, GIVENS.get(view.key, ())
    results = [id for id in (*contents.layers, *contents.headlines) if id not in givens]
    if len(contents.plots) > 1:
        results.append(SIDE_PLOTS)
    return tuple(results)


def with_question(step: Step, question: str) -> Step:
    """The step with this question. A new question covers the results; removing it uncovers them.

    A cover that the author has chosen stays as it is.
    """
    results, hidden = results_of(step.scene), step.hidden
    if question and not step.asks:
        hidden = results
    elif not question and set(hidden) == set(results):
        hidden = ()
    return step.but(question=question, hidden=hidden)


def with_answer(step: Step, figure: str) -> Step:
    """The step with the id of the figure that answers it. If that is a headline, it is covered."""
    is_headline = figure in view_for(step.scene.view).contents.headlines
    hidden = (*step.hidden, figure) if is_headline and figure not in step.hidden else step.hidden
    return step.but(answer_figure=figure, hidden=hidden, slips=())
