"""The table of actions for editing, moving about and changing the model."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from knngui.scene.base import MAX_CLASSES
from knngui.scene.scene import Scene
from knngui.ui.canvas.mouse_and_keys import ZOOM_STEP
from knngui.ui.controls import Number
from knngui.ui.controls.actions import Action
from knngui.ui.controls.base import walk
from knngui.ui.panels.views import PANELS, panel_of, views_of

if TYPE_CHECKING:
    from knngui.ui.shell.window import MainWindow


def commands(window: "MainWindow") -> Iterator[Action]:
    yield from _editing(window)
    yield from _viewing(window)
    yield from _modelling(window)


def _edit(window: "MainWindow", text: str, change: Callable[[Scene], Scene]) -> None:
    try:
        scene = change(window.store.scene)
    except ValueError as refusal:
        window.notify(str(refusal))
    else:
        window.store.edit(scene, text)


def _editing(window: "MainWindow") -> Iterator[Action]:
    store = window.store

    def clear() -> None:
        if window.view.clear:
            _edit(window, "Clear the points", window.view.clear)

    yield Action("&Edit", "Undo", store.undo, ["Ctrl+Z"], lambda: bool(store.undo_text))
    yield Action(
        "&Edit", "Redo", store.redo, ["Ctrl+Shift+Z", "Ctrl+Y"], lambda: bool(store.redo_text)
    )
    yield Action("&Edit", "Clear the points", clear, ["Ctrl+N"], lambda: bool(window.view.clear))


def _viewing(window: "MainWindow") -> Iterator[Action]:
    def turn(step: int) -> None:
        views = views_of(panel_of(window.view.key))
        window.show_view(views[(views.index(window.view) + step) % len(views)].key)

    def enlarge() -> None:
        before = window.page_widget.theme, window.appearance.text_size
        window.appearance.enlarge(1)
        if window.page_widget.theme == before[0]:
            window.appearance.choose(window.appearance.dark, before[1])
            window.notify("The text is as large as this window allows.")

    for number, (panel, title) in enumerate(PANELS.items(), 1):
        yield Action("&View", title, partial(window.show_view, panel), [f"Ctrl+{number}"])
    yield Action("&View", "Next view", partial(turn, 1), ["V"])
    yield Action("&View", "Previous view", partial(turn, -1), ["Shift+V"])
    zoom, look = window.gestures.zoom, window.appearance
    yield Action("&View", "Zoom in", partial(zoom, 1 / ZOOM_STEP), ["+", "="], divider=True)
    yield Action("&View", "Zoom out", partial(zoom, ZOOM_STEP), ["-"])
    yield Action("&View", "Fit", window.gestures.fit, ["F"])
    yield Action("&View", "Larger text", enlarge, ["Ctrl++", "Ctrl+="], divider=True)
    yield Action("&View", "Smaller text", partial(look.enlarge, -1), ["Ctrl+-"])
    yield Action("&View", "Dark theme", look.toggle_dark, ["Ctrl+D"], checked=lambda: look.dark)


def _modelling(window: "MainWindow") -> Iterator[Action]:
    def control(name: str) -> Number | None:
        named = (each for each in walk(window.view.controls) if each.name == name)
        found = next((each for each in named if isinstance(each, Number)), None)
        scene = window.store.scene
        return found if found and found.visible(scene) and found.enabled(scene) else None

    def nudge(name: str, direction: int) -> None:
        if found := control(name):
            _edit(window, name, lambda scene: found.stepped(scene, direction))

    def choose(label: int) -> None:
        if chooser := window.view.choose_class:
            _edit(window, "Choose a class", lambda scene: chooser(scene, label))

    for name in "kp":
        yield Action("&Model", f"{name} up", partial(nudge, name, 1), [name.upper()])
        yield Action("&Model", f"{name} down", partial(nudge, name, -1), [f"Shift+{name.upper()}"])
    for label in range(MAX_CLASSES):
        yield Action(
            "&Model/Choose the class",
            f"Class {label + 1}",
            partial(choose, label),
            [str((label + 1) % 10)],
            lambda: bool(window.view.choose_class),
        )
    playback = window.playback

    def animated() -> bool:
        return playback.timeline is not None

    yield Action("&Model", "Play or pause", playback.toggle, ["Space"], animated, divider=True)
    yield Action("&Model", "Step forward", partial(playback.step, 1), ["."], animated)
    yield Action("&Model", "Step back", partial(playback.step, -1), [","], animated)
