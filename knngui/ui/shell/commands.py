"""The table of actions for editing, moving about and changing the model."""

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


def _edit(store: Store, tell: Tell, text: str, change: Callable[[Scene], Scene]) -> None:
    try:
        scene = change(store.scene)
    except ValueError as refusal:
        tell(str(refusal))
    else:
        store.edit(scene, text)


def edit_actions(store: Store, tell: Tell) -> Iterator[Action]:
    def clearing() -> Callable[[Scene], Scene] | None:
        return view_for(store.scene.view).clear

    def clear() -> None:
        if change := clearing():
            _edit(store, tell, "Clear the points", change)

    menu, redo_keys = "&Edit", ["Ctrl+Shift+Z", "Ctrl+Y"]
    yield Action("undo", menu, "Undo", store.undo, ["Ctrl+Z"], lambda: bool(store.undo_text))
    yield Action("redo", menu, "Redo", store.redo, redo_keys, lambda: bool(store.redo_text))
    yield Action("clear", menu, "Clear the points", clear, ["Ctrl+N"], lambda: bool(clearing()))


def view_actions(store: Store, show: Callable[[str], None], gestures: Gestures) -> Iterator[Action]:
    def turn(step: int) -> None:
        views = views_of(panel_of(store.scene.view))
        show(views[(views.index(view_for(store.scene.view)) + step) % len(views)].key)

    menu, zoom = "&View", gestures.zoom
    for number, (panel, title) in enumerate(PANELS.items(), 1):
        yield Action(f"show_{panel}", menu, title, partial(show, panel), [f"Ctrl+{number}"])
    yield Action("next_view", menu, "Next view", partial(turn, 1), ["V"])
    yield Action("previous_view", menu, "Previous view", partial(turn, -1), ["Shift+V"])
    yield Action("zoom_in", menu, "Zoom in", partial(zoom, 1 / ZOOM_STEP), ["+", "="], divider=True)
    yield Action("zoom_out", menu, "Zoom out", partial(zoom, ZOOM_STEP), ["-"])
    yield Action("fit", menu, "Fit", gestures.fit, ["F"])


def look_actions(look: Appearance, theme: Callable[[], Theme], tell: Tell) -> Iterator[Action]:
    def enlarge() -> None:
        before = theme(), look.text_size
        look.enlarge(1)
        if theme() == before[0]:
            look.choose(look.dark, before[1])
            tell("The text is as large as this window allows.")

    menu = "&View"
    yield Action("larger", menu, "Larger text", enlarge, ["Ctrl++", "Ctrl+="], divider=True)
    yield Action("smaller", menu, "Smaller text", partial(look.enlarge, -1), ["Ctrl+-"])
    yield Action(
        "dark", menu, "Dark theme", look.toggle_dark, ["Ctrl+D"], checked=lambda: look.dark
    )


def model_actions(store: Store, tell: Tell) -> Iterator[Action]:
    def nudge(name: str, direction: int) -> None:
        scene = store.scene
        named = (each for each in walk(view_for(scene.view).controls) if each.name == name)
        found = next((each for each in named if isinstance(each, Number)), None)
        if found and found.visible(scene) and found.enabled(scene):
            _edit(store, tell, name, lambda scene: found.stepped(scene, direction))

    def choose(label: int) -> None:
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
            [str((label + 1) % 10)],
            lambda: bool(view_for(store.scene.view).choose_class),
        )


def playback_actions(playback: Playback) -> Iterator[Action]:
    def animated() -> bool:
        return playback.timeline is not None

    menu, step = "&Model", playback.step
    yield Action("play", menu, "Play or pause", playback.toggle, ["Space"], animated, divider=True)
    yield Action("step_forward", menu, "Step forward", partial(step, 1), ["."], animated)
    yield Action("step_back", menu, "Step back", partial(step, -1), [","], animated)
