"""Chooses what a step's question covers, unless the author of the lesson has chosen that.

A *step* is one screen of a lesson, and its *scene* names the *view* (the tab) that it shows. While
the step asks its question, the ids in `step.hidden` are covered, so that they do not show the
answer. An id names a *layer* (a part of the picture, such as the regions) or a *figure* (a number
that the view shows). A *headline* is a figure that stands above the plots.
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
"""For each view, the layers and figures that show only data or settings. These stay uncovered."""


def results_of(scene: Scene) -> tuple[str, ...]:
    """Return the ids of everything in the scene's view that could give an answer away."""
    view = view_for(scene.view)
    contents = view.contents
    givens = GIVENS.get(view.key, ())
    results = [id for id in (*contents.layers, *contents.headlines) if id not in givens]
    if len(contents.plots) > 1:
        results.append(SIDE_PLOTS)  # This one id covers every plot but the first.
    return tuple(results)


def with_question(step: Step, question: str) -> Step:
    """Return the step with this question.

    A new question covers the results, and removing the question uncovers them. If the author has
    chosen other things to cover, that choice stays.
    """
    results = results_of(step.scene)
    hidden = step.hidden
    if question and not step.asks:  # So far, the step has no question and covers nothing.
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
