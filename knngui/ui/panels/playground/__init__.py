"""The Playground: the student places points by hand, and k-NN's regions follow at once.

A "region" is the part of the plane in which k-NN answers with one class. The module `picture` draws
the view, and `controls` lists what stands beside it.
"""

from knngui.ui.panels.playground.controls import CONTROLS, SWEEP, choose_class, clear, timeline
from knngui.ui.panels.playground.picture import CONTENTS, draw
from knngui.ui.panels.view import View

VIEWS = (
    View(
        "playground", "Playground", draw, CONTENTS, CONTROLS, timeline, SWEEP, clear, choose_class
    ),
)
