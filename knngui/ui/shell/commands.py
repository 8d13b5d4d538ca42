"""The menus' actions for editing, moving about and changing the model.

The *store* holds the *scene*, which is all the data and settings, with its undo history. A *panel*
is a topic, such as the playground, and a *view* is one of its tabs.

An `Action` takes an id, its menu, its text, the function to run, its keys, and a function that
tells whether it is enabled. In "&Edit", the & marks the letter for Alt+E.
"""

from collections.abc import Callable, Iterator
from functools import partial

from knngui.scene.base import MAX_CLASSES
from knngui.scene.panels import PANELS
from knngui.scene.scene import Scene
from knngui.ui.canvas.gestures import Gestures
from knngui.ui.canvas.mouse_and_keys import ZOOM_STEP
from knngui.ui.controls import Number
from knngui.ui.controls.actions import Action
from knngui.ui.controls.base import walk
from knngui.ui.panels.views import panel_of, view_for, views_of
from knngui.ui.state.playback import Playback
from knngui.ui.state.store import Store
from knngui.ui.theme import Theme
from knngui.ui.theme.appearance import Appearance

Tell = Callable[[str], None]
"""A function that shows the user a message."""


def _edit(store: Store, tell: Tell, text: str, change: Callable[[Scene], Scene]) -> None:
    """Edit the scene as an undo step called `text`, or tell the user why that is refused."""
    try:
        scene = change(store.scene)
    except ValueError as refusal:
        tell(str(refusal))
    else:
        store.edit(scene, text)


def edit_actions(store: Store, tell: Tell) -> Iterator[Action]:
    """Yield the actions of the Edit menu: undo, redo and clearing the points."""

    def clearing() -> Callable[[Scene], Scene] | None:
        """Return the view's function for clearing its points, or None if it has none."""
        return view_for(store.scene.view).clear

    def clear() -> None:
        if change := clearing():
            _edit(store, tell, "Clear the points", change)

    menu = "&Edit"
    redo_keys = ["Ctrl+Shift+Z", "Ctrl+Y"]
    yield Action("undo", menu, "Undo", store.undo, ["Ctrl+Z"], lambda: bool(store.undo_text))
    yield Action("redo", menu, "Redo", store.redo, redo_keys, lambda: bool(store.redo_text))
    yield Action("clear", menu, "Clear the points", clear, ["Ctrl+N"], lambda: bool(clearing()))


def view_actions(store: Store, show: Callable[[str], None], gestures: Gestures) -> Iterator[Action]:
    """Yield the actions that change the panel, the view and the zoom.

    `show` goes to the view or the panel with a given name, such as "playground".
    """

    def change_view(step: int) -> None:
        """Show the panel's next (1) or previous (-1) view. After the last comes the first."""
        views = views_of(panel_of(store.scene.view))
        index = views.index(view_for(store.scene.view))
        show(views[(index + step) % len(views)].key)

    menu = "&View"
    zoom = gestures.zoom  # `zoom(factor)` shows `factor` times as much, so below 1 it zooms in.
    for number, (panel, title) in enumerate(PANELS.items(), start=1):
        yield Action(f"show_{panel}", menu, title, partial(show, panel), [f"Ctrl+{number}"])
    yield Action("next_view", menu, "Next view", partial(change_view, 1), ["V"])
    yield Action("previous_view", menu, "Previous view", partial(change_view, -1), ["Shift+V"])
    yield Action("zoom_in", menu, "Zoom in", partial(zoom, 1 / ZOOM_STEP), ["+", "="], divider=True)
    yield Action("zoom_out", menu, "Zoom out", partial(zoom, ZOOM_STEP), ["-"])
    yield Action("fit", menu, "Fit", gestures.fit, ["F"])


def look_actions(look: Appearance, theme: Callable[[], Theme], tell: Tell) -> Iterator[Action]:
    """Yield the actions that change the size of the text and the theme."""

    def enlarge() -> None:
        """Make the text larger. If the window has no room for that, keep the size and say so."""
        theme_before = theme()
        size_before = look.text_size
        look.enlarge(steps=1)
        if theme() == theme_before:  # The theme limits its scale to what fits the window.
            look.choose(look.dark, size_before)
            tell("The text is as large as this window allows.")

    menu = "&View"
    yield Action("larger", menu, "Larger text", enlarge, ["Ctrl++", "Ctrl+="], divider=True)
    yield Action("smaller", menu, "Smaller text", partial(look.enlarge, steps=-1), ["Ctrl+-"])
    yield Action(
        "dark", menu, "Dark theme", look.toggle_dark, ["Ctrl+D"], checked=lambda: look.dark
    )


def _number_control(scene: Scene, name: str) -> Number | None:
    """Return the view's control for the number with this name, such as "k", if there is one."""
    for control in walk(view_for(scene.view).controls):  # `walk` also looks inside groups.
        if control.name == name and isinstance(control, Number):
            return control
    return None


def model_actions(store: Store, tell: Tell) -> Iterator[Action]:
    """Yield the actions that step k and p, and those that choose a class by a digit key.

    k is the number of neighbours. p is the power in the distance: 1 is Manhattan, and 2 Euclidean.
    """

    def nudge(name: str, direction: int) -> None:
        """Move the view's control called `name` one step up (1) or down (-1), if it is usable."""
        scene = store.scene
        control = _number_control(scene, name)
        # A key must not change what the view hides or disables with the present settings.
        if control and control.visible(scene) and control.enabled(scene):
            _edit(store, tell, name, lambda scene: control.stepped(scene, direction))

    def choose(label: int) -> None:
        """Act on a digit key, so that the user can pick a class without the mouse.

        Each view decides what for. In the playground, new points get the class `label`.
        """
        if chooser := view_for(store.scene.view).choose_class:
            _edit(store, tell, "Choose a class", lambda scene: chooser(scene, label))

    menu = "&Model"
    for name, key in ("k", "K"), ("p", "P"):
        yield Action(f"{name}_up", menu, f"{name} up", partial(nudge, name, 1), [key])
        yield Action(
            f"{name}_down", menu, f"{name} down", partial(nudge, name, -1), [f"Shift+{key}"]
        )
    for label in range(MAX_CLASSES):
        yield Action(
            f"class_{label + 1}",
            f"{menu}/Choose the class",
            f"Class {label + 1}",
            partial(choose, label),
            [str((label + 1) % 10)],  # The tenth class has the key 0.
            enabled=lambda: bool(view_for(store.scene.view).choose_class),
        )


def playback_actions(playback: Playback) -> Iterator[Action]:
    """Yield the actions that play and step an animation, in views that have one."""

    def animated() -> bool:
        return playback.timeline is not None

    menu = "&Model"
    step = playback.step
    yield Action("play", menu, "Play or pause", playback.toggle, ["Space"], animated, divider=True)
    yield Action("step_forward", menu, "Step forward", partial(step, 1), ["."], animated)
    yield Action("step_back", menu, "Step back", partial(step, -1), [","], animated)
