"""Loss and risk: splitting the data, regression, and no free lunch."""

from knngui.ui.panels.loss import no_free_lunch, regression, split

VIEWS = (split.VIEW, regression.VIEW, no_free_lunch.VIEW)
