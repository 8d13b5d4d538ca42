"""Regression: pairs (x, y), k-NN's step curve, and squared against absolute loss."""

from knngui.ui.loss.regression.controls import CONTROLS, clear, timeline
from knngui.ui.loss.regression.picture import draw
from knngui.ui.view import View

VIEW = View("loss.regression", "Regression", draw, CONTROLS, timeline, clear=clear)
