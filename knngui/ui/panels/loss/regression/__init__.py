"""Regression: pairs (x, y), k-NN's curve, and squared against absolute loss."""

from knngui.ui.panels.loss.regression.controls import CONTROLS, clear, timeline
from knngui.ui.panels.loss.regression.picture import CONTENTS, draw
from knngui.ui.panels.view import View

VIEW = View("loss.regression", "Regression", draw, CONTENTS, CONTROLS, timeline, clear=clear)
