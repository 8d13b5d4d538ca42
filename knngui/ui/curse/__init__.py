"""The panel."""

from knngui.ui.view import View

VIEWS = (View("curse.first", "First", lambda scene, page: None),)
