"""What a view is made of."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from knngui.scene.scene import Scene
from knngui.ui.controls import Choice, Control
from knngui.ui.plot.page import CAPTION, HINTS, SIDE_PLOTS, Page
from knngui.ui.state.timeline import Timeline

Titles = Mapping[str, str]
"""Plain words for each id. Lessons are saved with the ids, so only the words may change."""

PLAYBACK, CONTROLS = "playback", "controls"
"""The playback bar, among a step's controls; all the controls, among the layers that it covers."""


@dataclass(frozen=True)
class Contents:
    """All that a view can draw, so that a lesson can be edited and checked without drawing it."""

    plots: Titles
    """Their titles are their accessible names. Any but the page's first can be hidden."""
    layers: Titles = field(default_factory=dict)
    headlines: Titles = field(default_factory=dict)
    """The figures of `page.headline`, each of which is a layer too."""
    published: Titles = field(default_factory=dict)
    """The figures of `page.publish`, which only a lesson's words show."""

    @property
    def figures(self) -> Titles:
        """What a step's words can quote, as `{id}`."""
        return {**self.headlines, **self.published}

    @property
    def hideable(self) -> Titles:
        """What a step can cover or leave out."""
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
    """A view holds no state: `draw` turns a scene into a page, and the controls edit the scene."""

    key: str
    title: str
    draw: Callable[[Scene, Page], None]
    contents: Contents
    controls: Sequence[Control] = ()
    timeline: Callable[[Scene], Timeline | None] = lambda scene: None
    timeline_choice: Choice | None = None
    """Picks among several animations. It stands in the playback bar."""
    clear: Callable[[Scene], Scene] | None = None
    """What Ctrl+N does."""
    choose_class: Callable[[Scene, int], Scene] | None = None
    """What the digit keys do; classes count from 0."""
