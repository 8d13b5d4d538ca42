"""The panel."""

from knngui.ui.view import View

VIEWS = (View("loss.first", "First", lambda scene, page: None),)
