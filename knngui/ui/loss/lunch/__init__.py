"""No free lunch: worlds in which k-NN's assumption holds, fades, and is turned against it."""

from knngui.ui.loss.lunch.controls import CONTROLS, timeline
from knngui.ui.loss.lunch.picture import draw
from knngui.ui.view import View

VIEW = View("loss.lunch", "No free lunch", draw, CONTROLS, timeline)
