"""Decides which classes are called by a letter in print.

A class called "Blue" means nothing in black and white, so it is printed as a letter instead. The
letters are part of the *theme*, which is the look of a picture. They depend on the *view*: the tab
that the scene has on show.
"""

from dataclasses import replace

from knngui.scene.classes import COLOUR_NAMES
from knngui.scene.scene import Scene
from knngui.ui.panels.views import SLIDES, panel_of
from knngui.ui.theme import Theme
from knngui.ui.theme.letters import USUAL_LETTERS, Letters, letters_for


def with_letters_of(scene: Scene, theme: Theme) -> Theme:
    """Return the theme in which to draw a scene. Only a theme for print is changed."""
    return replace(theme, letters=_letters(scene)) if theme.printed else theme


def _letters(scene: Scene) -> Letters:
    """Choose a letter for each class that is named after its colour."""
    if panel_of(scene.view) == "data":  # In a table, "Blue" is a real value, and must stay.
        return ()
    if not _shows_the_playgrounds_classes(scene):
        return USUAL_LETTERS
    classes = scene.playground.classes
    named = [style.name for style in classes if style.name == COLOUR_NAMES[style.colour]]
    own_names = [style.name for style in classes if style.name not in named]
    return letters_for(named, own_names)


def _shows_the_playgrounds_classes(scene: Scene) -> bool:
    """Tell whether the view on show draws the playground's points, and so uses their classes."""
    panel = panel_of(scene.view)
    # These views can take their points from the playground, and `source` says whether they do.
    if scene.view == "loss.split":
        return scene.loss.split.source == "playground"
    if panel == "curse":
        return scene.curse.source == "playground"
    # `SLIDES` holds the pictures for lessons. Of those, "Two worlds" draws the default classes.
    return panel in ("playground", SLIDES) and scene.view != "slides.two_worlds"
