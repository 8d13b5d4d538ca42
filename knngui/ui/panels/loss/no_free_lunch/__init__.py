"""No free lunch: worlds in which k-NN's assumption holds, fades, and is turned against it."""

from knngui.ui.panels.loss.no_free_lunch.controls import CONTROLS, timeline
from knngui.ui.panels.loss.no_free_lunch.picture import CONTENTS, draw
from knngui.ui.panels.view import View

VIEW = View("loss.lunch", "No free lunch", draw, CONTENTS, CONTROLS, timeline)
