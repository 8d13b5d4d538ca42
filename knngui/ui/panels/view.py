"""What a view is made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from knngui.scene.scene import Scene
from knngui.ui.controls import Choice, Control
from knngui.ui.plot.page import Page
from knngui.ui.theme.numbers import number


@dataclass(frozen=True)
class Timeline:
    """An animation: the field at `path` runs through ascending `values` in `seconds`.

    If the field is fleeting, playing makes no undo step; otherwise a whole run makes one.
    """

    label: str
    path: str
    values: Sequence[float]
    seconds: float
    text: Callable[[float], str] = number
    stops: Sequence[float] = ()
    """If given, stepping, scrubbing and pausing come to rest on these values only."""


@dataclass(frozen=True)
class View:
    """A view holds no state: `draw` turns a scene into a page, and the controls edit the scene."""

    key: str
    title: str
    draw: Callable[[Scene, Page], None]
    controls: Sequence[Control] = ()
    timeline: Callable[[Scene], Timeline | None] = lambda scene: None
    timeline_choice: Choice | None = None
    """Picks among several animations. It stands in the playback bar."""
    clear: Callable[[Scene], Scene] | None = None
    """What Ctrl+N does."""
    choose_class: Callable[[Scene, int], Scene] | None = None
    """What the digit keys do; classes count from 0."""
