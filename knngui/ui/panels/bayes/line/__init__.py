"""The view "On a line", in which x is a single number, as in many textbook exercises.

Each class has a curve: its *density* (where its points tend to lie) times its *prior* (how common
it is). The best answer is the class with the highest curve. Its error, the *Bayes error*, is the
area under the other curves. The student can compare it with k-NN, or with a *threshold* of their
own: an x at which the answer changes. The extra error shows as a second area.
"""

from knngui.ui.panels.bayes.line.controls import CONTROLS, choose_class, timeline
from knngui.ui.panels.bayes.line.picture import draw
from knngui.ui.panels.view import Contents, View

CONTENTS = Contents(
    plots={"canvas": "Densities on a line", "posterior_chart": "Posterior on the line"},
    layers={
        "densities": "Densities times priors",
        "overlap": "Area of the Bayes error",
        "answers": "Band of the best answers",
        "rival": "Band of your rule, or of k-NN",
        "extra": "Area of the extra error",
        "sample": "Training points",
    },
    headlines={
        "bayes_error": "Bayes error",
        "thresholds": "Thresholds",
        "risk": "Risk of your rule, or of k-NN",
        "limit": "Limit of 1-NN",
        "twice": "Twice the Bayes error",
    },
    published={
        "excess": "Risk above the Bayes error",
        "k": "k",
        "n": "Number of points",
        "error_sum": "Sum of the intervals' errors",
    },
)

VIEW = View(
    "bayes.line", "On a line", draw, CONTENTS, CONTROLS, timeline, choose_class=choose_class
)
