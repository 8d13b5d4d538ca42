"""The panels and their views. A panel's code is imported when it is first shown.

A *panel* is one main part of the app, and a *view* is one of its tabs. A view's *key* joins their
names, as in "curse.surface". The *scene* holds all the app's settings.
"""

from importlib import import_module

from knngui.scene.panels import PANELS
from knngui.scene.scene import Scene
from knngui.ui.panels.view import View
from knngui.ui.state.timeline import Timeline

SLIDES = "slides"
"""The panel of pictures that only lessons show. It has no tab."""


def panel_of(key: str) -> str:
    """Return the panel that a view's key names, or the playground if it names none."""
    panel = key.partition(".")[0]
    return panel if panel in PANELS or panel == SLIDES else "playground"


def views_of(panel: str) -> tuple[View, ...]:
    """Return a panel's views, in the order of its tabs."""
    views: tuple[View, ...] = import_module(f"knngui.ui.panels.{panel}").VIEWS
    return views


def view_for(key: str) -> View:
    """Return the view with this key, or else the first view of its panel."""
    views = views_of(panel_of(key))
    return next((view for view in views if view.key == key), views[0])


def timeline_of(scene: Scene) -> Timeline | None:
    """Return the animation that the scene's view offers, if there is one."""
    return view_for(scene.view).timeline(scene)
