"""The panel Loss and risk has three views: Split the data, Regression and No free lunch.

A "loss" is the cost of one answer. The "risk" is the mean loss over all the points that could be
drawn. Each view has a folder of its own.
"""

from knngui.ui.panels.loss import no_free_lunch, regression, split

VIEWS = (split.VIEW, regression.VIEW, no_free_lunch.VIEW)
