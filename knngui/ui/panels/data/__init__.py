"""The panel Real data shows k-NN in all of a table's dimensions.

Each view has a module of its name, which says what the view teaches. The other modules draw parts
of those views, or hold their controls.
"""

from knngui.ui.panels.data import (
    columns,
    controls,
    dimensions,
    errors,
    neighbours,
    predictions,
    scores,
)
from knngui.ui.panels.data.pad import cleared
from knngui.ui.panels.view import View

VIEWS = (
    View(
        "data.neighbours",
        "Neighbours",
        neighbours.draw,
        neighbours.CONTENTS,
        controls.NEIGHBOURS,
        clear=cleared,
    ),
    View("data.columns", "Columns", columns.draw, columns.CONTENTS, controls.COLUMNS),
    View("data.errors", "Errors", errors.draw, errors.CONTENTS, controls.ERRORS),
    View("data.scores", "Scores", scores.draw, scores.CONTENTS, controls.SCORES),
    predictions.VIEW,
    View(
        "data.dimensions",
        "Dimensions",
        dimensions.draw,
        dimensions.CONTENTS,
        controls.DIMENSIONS,
        dimensions.timeline,
    ),
)
