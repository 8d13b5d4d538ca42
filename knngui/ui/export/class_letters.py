"""Decides which of a scene's classes go by a letter in print.

A class called "Blue" means nothing in black and white, so it is printed as a letter instead.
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
    if panel_of(scene.view) == "data":  # Every word of a table is the user's own.
        return ()
    if not _shows_the_playgrounds_classes(scene):
        return USUAL_LETTERS
    classes = scene.playground.classes
    named = [style.name for style in classes if style.name == COLOUR_NAMES[style.colour]]
    return letters_for(named, [style.name for style in classes if style.name not in named])


def _shows_the_playgrounds_classes(scene: Scene) -> bool:
    """Tell whether the view on show draws the playground's points, and so uses their classes."""
    panel = panel_of(scene.view)
    if scene.view == "loss.split":
        return scene.loss.split.source == "playground"
    if panel == "curse":
        return scene.curse.source == "playground"
    return panel in ("playground", SLIDES) and scene.view != "slides.two_worlds"
