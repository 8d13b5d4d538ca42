"""The panel."""

from knngui.ui.view import View

VIEWS = (View("bayes.first", "First", lambda scene, page: None),)
