"""What a question covers until its author chooses otherwise.

While a step asks its question, the ids in `step.hidden` are covered, so that they do not give the
answer away. An id names a layer (a group of marks in a plot) or a figure (a number that the page
shows). A headline is a figure in large type.
"""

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
    """Return the ids of everything in the scene's view that could give an answer away."""
    view = view_for(scene.view)
    contents = view.contents
    givens = GIVENS.get(view.key, ())
    results = [id for id in (*contents.layers, *contents.headlines) if id not in givens]
    if len(contents.plots) > 1:
        results.append(SIDE_PLOTS)
    return tuple(results)


def with_question(step: Step, question: str) -> Step:
    """Return the step with this question.

    A new question covers the results, and removing the question uncovers them. A cover that the
    author has chosen stays as it is.
    """
    results = results_of(step.scene)
    hidden = step.hidden
    if question and not step.asks:
        hidden = results
    elif not question and set(hidden) == set(results):
        hidden = ()
    return step.but(question=question, hidden=hidden)


def with_answer(step: Step, figure: str) -> Step:
    """Return the step with `figure` as its answer. If that is a headline, it is covered."""
    is_headline = figure in view_for(step.scene.view).contents.headlines
    hidden = step.hidden
    if is_headline and figure not in hidden:
        hidden = (*hidden, figure)
    # The slips are typical wrong answers, which belonged to the earlier figure.
    return step.but(answer_figure=figure, hidden=hidden, slips=())
