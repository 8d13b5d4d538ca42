"""The view Regression shows k-NN predicting a number y from a number x.

The student sees pairs (x, y), k-NN's curve through them, and its *loss*: the square of an answer's
error, or its absolute value. This teaches that the neighbours' mean suits squared loss, and that
their median suits absolute loss.
"""

from knngui.ui.panels.loss.regression.controls import CONTROLS, clear, timeline
from knngui.ui.panels.loss.regression.picture import CONTENTS, draw
from knngui.ui.panels.view import View

VIEW = View("loss.regression", "Regression", draw, CONTENTS, CONTROLS, timeline, clear=clear)
