"""The playground: points placed by hand, and k-NN's regions as they follow."""

from knngui.ui.panels.playground.controls import CONTROLS, SWEEP, choose_class, clear, timeline
from knngui.ui.panels.playground.picture import CONTENTS, draw
from knngui.ui.panels.view import View

VIEWS = (
    View(
        "playground", "Playground", draw, CONTENTS, CONTROLS, timeline, SWEEP, clear, choose_class
    ),
)
