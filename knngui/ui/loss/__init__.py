"""Loss and risk: splitting the data, regression, and no free lunch."""

from knngui.ui.loss import lunch, regression, split

VIEWS = (split.VIEW, regression.VIEW, lunch.VIEW)
