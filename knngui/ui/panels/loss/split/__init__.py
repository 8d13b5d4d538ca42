"""The view Split the data teaches why k is chosen on one set and tested on another.

The *training* set votes, the *validation* set chooses k, and the *test* set judges the result. A
set's *loss* is its fraction of wrong answers.

The view has three stages, each with a module. In `choosing` the student picks k and tests it
once. In `repeating` the test is taken many times. In `averaging` the whole procedure runs on
many samples.
"""

from knngui.model.knn.validation import K_MAX
from knngui.scene.playground import why_optimistic
from knngui.scene.scene import Scene
from knngui.ui.panels.common.metric import rule_note
from knngui.ui.panels.loss.split import averaging, choosing, repeating
from knngui.ui.panels.loss.split.controls import CONTROLS, timeline
from knngui.ui.panels.view import Contents, View
from knngui.ui.plot.page import Page

_STAGES = {"choose": choosing, "repeat": repeating, "average": averaging}

CONTENTS = Contents(
    plots={
        "canvas": "Split canvas",
        "validation_canvas": "Validation set",
        "test_canvas": "Test set",
        "average_chart": "Mean losses",
        "histogram_chart": "Test losses",
        "sets_card": "Sets",
        "loss_chart": "Loss over k",
    },
    layers={
        "regions": "Regions",
        "training_points": "Training points",
        "validation_points": "Validation points",
        "test_points": "Test points",
        "mistakes": "Rings on mistakes",
        "training_curve": "Training curve",
        "validation_curve": "Validation curve",
        "test_curve": "Test loss's marker",
        "histogram": "Histogram",
        "bar_figures": "Figures that repeat the training and validation bars",
    },
    headlines={
        "training_loss": "Training loss",
        "validation_loss": "Validation loss",
        "test_loss": "Test loss",
        "risk": "True risk",
        "mean_loss": "Mean test loss",
        "spread": "Spread of test losses",
    },
    published={
        "k": "k",
        "best_k": f"k of least validation loss, of 1 to {K_MAX}",
        "training_size": "Number of training points",
        "validation_size": "Number of validation points",
        "test_size": "Number of test points",
        "repeats": "Number of test sets or samples",
    },
)


def draw(scene: Scene, page: Page) -> None:
    """Add the notes that all stages share, and then draw the present stage."""
    page.publish("k", str(scene.loss.split.rule.k))
    if scene.loss.split.stage != "average":  # There each data set chooses its own k.
        page.note(rule_note(scene.loss.split.rule))
    # "world" means that the points are sampled from a known distribution, not placed by hand.
    if scene.loss.split.source == "world":
        page.note("The points are simulated.")
    # If the two axes were picked from a wider table to suit these points, a note warns of that.
    page.note(why_optimistic(scene.picked_from))
    _STAGES[scene.loss.split.stage].draw(scene, page)


VIEW = View("loss.split", "Split the data", draw, CONTENTS, CONTROLS, timeline)
