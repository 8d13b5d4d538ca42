"""The view Regression shows k-NN predicting a number y from a number x.

The student sees pairs (x, y), k-NN's curve through them, and its loss. This teaches that the
neighbours' mean suits squared loss, and that their median suits absolute loss.

The *loss* is the cost of a wrong answer: the error squared, or its absolute value. The *median* is
the middle one of the neighbours' values.
"""

from knngui.ui.panels.loss.regression.controls import CONTROLS, clear, timeline
from knngui.ui.panels.loss.regression.picture import CONTENTS, draw
from knngui.ui.panels.view import View

VIEW = View("loss.regression", "Regression", draw, CONTENTS, CONTROLS, timeline, clear=clear)
