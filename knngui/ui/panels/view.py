"""What a view is made of. A view is one tab of a panel, with its pictures and its controls.

A view draws the *scene*, which holds all settings and data, on a *page*: some plots, a caption, and
a *headline* of figures. A *figure* is a number or a word that a lesson's text can quote. A *layer*
is a named part of the page, which a lesson can *cover* (hide for the moment).
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from knngui.scene.scene import Scene
from knngui.ui.controls import Choice, Control
from knngui.ui.plot.page import CAPTION, HINTS, SIDE_PLOTS, Page
from knngui.ui.state.timeline import Timeline

Titles = Mapping[str, str]
"""Plain words for each id. Lessons are saved with the ids, so only the words may change."""

PLAYBACK = "playback"
"""The id of the playback bar, in a lesson step's list of controls."""
CONTROLS = "controls"
"""The id of all the controls together, in a lesson step's list of covered layers."""


@dataclass(frozen=True)
class Contents:
    """A list of all that a view can draw, so that a lesson is checked without drawing it."""

    plots: Titles
    """The plots, whose titles a screen reader says. Any but the page's first can be hidden."""
    layers: Titles = field(default_factory=dict)
    headlines: Titles = field(default_factory=dict)
    """The figures of `page.headline`, each of which is a layer too."""
    published: Titles = field(default_factory=dict)
    """The figures of `page.publish`, which only a lesson's words show."""

    @property
    def figures(self) -> Titles:
        """The figures that a lesson step's words can quote, as `{id}`."""
        return {**self.headlines, **self.published}

    @property
    def hideable(self) -> Titles:
        """The layers, figures and plots that a lesson step can cover or leave out."""
        return {
            **self.layers,
            CAPTION: "Caption",
            HINTS: "Handles, and invitations to click",
            **{id: f"Figure: {title}" for id, title in self.headlines.items()},
            **{id: f"Plot: {title}" for id, title in self.plots.items()},
            SIDE_PLOTS: "All plots but the main one",
        }


@dataclass(frozen=True)
class View:
    """One tab of a panel: a function that draws it, and the controls beside it.

    A view holds no state. `draw` turns a scene into a page, and the controls edit the scene. `key`
    is the panel's name and the view's, such as "curse.surface".
    """

    key: str
    title: str
    draw: Callable[[Scene, Page], None]
    contents: Contents
    controls: Sequence[Control] = ()
    timeline: Callable[[Scene], Timeline | None] = lambda scene: None
    """Returns the animation that the view offers for a scene, if there is one."""
    timeline_choice: Choice | None = None
    """Picks among several animations. It stands in the playback bar."""
    clear: Callable[[Scene], Scene] | None = None
    """What Ctrl+N does."""
    choose_class: Callable[[Scene, int], Scene] | None = None
    """What a digit key does: it picks a class, such as that of new points. Classes count from 0."""
