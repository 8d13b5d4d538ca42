"""The view "k-NN against Bayes".

The student sees k-NN's regions for a sample from a known distribution P, under the best possible
boundary. A chart shows the *true risk*, the chance of a wrong answer on a new point, over k. No k
gets below the *Bayes error*, which is the best classifier's risk. All of k-NN's extra error comes
from the places where the two disagree.

`CONTENTS` names the parts for lessons, which can hide *layers* and quote *published* values.
"""

from knngui.ui.panels.bayes.knn_risk.controls import CONTROLS, timeline
from knngui.ui.panels.bayes.knn_risk.picture import draw
from knngui.ui.panels.view import Contents, View

CONTENTS = Contents(
    plots={
        "canvas": "Sample canvas",
        "canvas_1": "Samples at k = 1",
        "vote_card": "Vote and posterior",
        "loss_chart": "Loss over k",
    },
    layers={
        "regions": "Regions",
        "disagreement": "Stripes of disagreement",
        "resamples": "Boundaries of all samples",
        "boundary": "Bayes boundary",
        "sample": "Training points",
        "probe": "Probe",
        "training_curve": "Training curve",
        "test_curve": "Test error's marker",
        "risk_curve": "True risk's curve",
        "floor": "Bayes error's line",
    },
    headlines={
        "risk": "True risk",
        "bayes_error": "Bayes error",
        "test_error": "Test error",
        "training_error": "Training error",
        "varies_1": "Disagreement between samples at k = 1",
        "varies": "Disagreement between samples",
    },
    published={
        "k": "k",
        "p": "p",
        "weights": "Weights",
        "n": "Number of points",
        "excess": "Risk above the Bayes error",
    },
)


VIEW = View("bayes.knn", "k-NN against Bayes", draw, CONTENTS, CONTROLS, timeline)
