"""The view No free lunch shows that k-NN works only where near points share labels.

The student sees the same learner in several simulated "worlds": with smooth labels, on ever finer
checkerboards, with labels by pure chance, and on a lattice where near points have opposite labels.
This teaches that no learner is good in every world.
"""

from knngui.ui.panels.loss.no_free_lunch.controls import CONTROLS, timeline
from knngui.ui.panels.loss.no_free_lunch.picture import CONTENTS, draw
from knngui.ui.panels.view import View

VIEW = View("loss.lunch", "No free lunch", draw, CONTENTS, CONTROLS, timeline)
