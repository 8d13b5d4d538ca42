"""Frames a second in every view's drags, sliders and animations, and in the lesson's steps.

The cases are found from the views themselves, so a new view is timed too. The window is 1920×1080,
or 1440×860 with `QT_SCALE_FACTOR=2`. Needs a display of at least that many real pixels.

    python -m benchmarks.views                  # everything
    python -m benchmarks.views "curse.*play"    # the rows that match a regular expression
    python -m benchmarks.views "^step"          # the lesson, while presenting
"""

import gc
import math
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from itertools import chain, cycle

import numpy as np
from PySide6.QtCore import QEvent, QPointF
from PySide6.QtWidgets import QApplication

from benchmarks.driving import MOUSE_PERIOD, NewFrames, frame_rate, idle, open_window
from benchmarks.timing import heading, row
from knngui.scene.panels import PANELS
from knngui.scene.scene import Scene
from knngui.ui.canvas.canvas import Canvas
from knngui.ui.controls import Choice, Control
from knngui.ui.controls.base import binding
from knngui.ui.controls.groups import SectionWidget
from knngui.ui.controls.slider import TableSlider
from knngui.ui.lesson.player import built_in_lesson
from knngui.ui.panels.view import View
from knngui.ui.panels.views import views_of
from knngui.ui.plot.page import HiddenLayers, Page, Plot
from knngui.ui.theme import Theme
from tests.ui.user import LEFT, MIDDLE, User

SECONDS = 1.0
"""How long each gesture lasts."""
RADIUS = 40
"""A drag goes round a circle of this many pixels."""
NOTCHES = 12
"""A slider moves to and fro, this far to each side of where it was."""

Act = Callable[[float], None]
"""What the user does at each report of the mouse, given the seconds since the start."""
Gesture = Callable[[], AbstractContextManager[Act]]


@contextmanager
def dragging(user: User, canvas: Canvas, start: QPointF, button=LEFT) -> Iterator[Act]:
    viewport = canvas.viewport()

    def move(seconds: float) -> None:
        at = start + QPointF(math.cos(12 * seconds) - 1, math.sin(12 * seconds)) * RADIUS
        user.send(viewport, QEvent.Type.MouseMove, at, held=button)

    user.send(viewport, QEvent.Type.MouseButtonPress, start, button, button)
    yield move
    user.send(viewport, QEvent.Type.MouseButtonRelease, start, button)
    user.window.gestures.move(canvas, None)


@contextmanager
def sliding(user: User, slider: TableSlider) -> Iterator[Act]:
    def place_of(notch: int) -> QPointF:
        knob = round(0.75 * slider.height())
        along = (slider.width() - knob) * notch / slider.maximum()
        return QPointF(knob / 2 + along, slider.height() / 2)

    start = slider.value()
    low, high = max(0, start - NOTCHES), min(slider.maximum(), start + NOTCHES)
    notches = chain(range(start, low, -1), cycle([*range(low, high), *range(high, low, -1)]))
    user.send(slider, QEvent.Type.MouseButtonPress, place_of(start), LEFT, LEFT)
    yield lambda _: user.send(slider, QEvent.Type.MouseMove, place_of(next(notches)), held=LEFT)
    user.send(slider, QEvent.Type.MouseButtonRelease, place_of(start), LEFT)


@contextmanager
def playing(user: User) -> Iterator[Act]:
    """Play the animation over and over, so fast that each report of the mouse has a new frame."""
    playback = user.window.playback
    timeline = playback.timeline
    frames_a_second = max(1000 / MOUSE_PERIOD, len(timeline.values) / SECONDS)
    playback.speed = frames_a_second * timeline.seconds / len(timeline.values)
    playback.scrub(timeline.values[0])

    def start(_: float) -> None:
        if not playback.playing:
            playback.toggle()

    playback.loop = True
    yield start
    playback.pause()
    playback.speed, playback.loop = 1.0, False


def gestures(user: User) -> Iterator[tuple[str, Gesture]]:
    """All that can be moved in the window as it is now, by name."""
    for canvas in user.window.page_widget.canvases:
        plot = canvas.shown
        if plot.on_press:
            yield f"drag on {plot.id}", partial(dragging, user, canvas, place_to_grab(canvas))
        if plot.camera:
            centre = plot.frame.rect.center()
            yield f"pan {plot.id}", partial(dragging, user, canvas, centre, MIDDLE)
    if user.window.playback.timeline:
        yield "play", partial(playing, user)
    for slider in user.window.findChildren(TableSlider):
        if slider.isVisible() and slider.isEnabled() and slider.maximum() > 0:
            yield slider.accessibleName(), partial(sliding, user, slider)


def place_to_grab(canvas: Canvas) -> QPointF:
    """The handle that is nearest to the middle of a plot, or else the middle itself."""
    frame = canvas.shown.frame
    handles = frame.to_pixels(canvas.shown.handles)
    if len(handles) == 0:
        return frame.rect.center()
    gaps = np.hypot(*(handles - frame.rect.center().toTuple()).T)
    return QPointF(*handles[gaps.argmin()])


def look_of(plot: Plot) -> object:
    """What must change for a frame to count. Regions must be new, and not just moved along."""
    has_regions = any(hasattr(mark, "grid") for mark in plot.marks)
    return plot.marks if has_regions else (plot.marks, plot.frame.box)


def report(user: User, name: str, gesture: Gesture) -> None:
    """Time one gesture, and put the scene back. The plot that changes most often is counted."""
    store, scenes = user.window.store, [user.scene]

    def note_change() -> None:
        if store.scene != scenes[-1]:
            scenes.append(store.scene)

    with gesture() as act:
        user.settle()
        QApplication.processEvents()
        canvases = user.window.page_widget.canvases
        counters = [NewFrames(each, look_of) for each in canvases]
        store.changed.connect(note_change)
        busy, start = time.thread_time(), time.perf_counter()
        wait = frame_rate(user, act, seconds=SECONDS).longest_wait
        busy, seconds = time.thread_time() - busy, time.perf_counter() - start
        store.changed.disconnect(note_change)
        frames = max(counter.stop() for counter in counters)
    store.edit(scenes[0], "Benchmark")
    if frames:
        figures = frames / seconds, (len(scenes) - 1) / seconds, 100 * busy / seconds, wait
        row(name, *(f"{figure:.0f}" for figure in figures))


def stages(view: View) -> Iterator[tuple[str, Scene]]:
    """The view as it opens, and after each choice that brings other plots or another animation."""
    first = Scene(view=view.key)
    seen = [outline_of(view, first)]
    yield view.key, first
    for choice in choices_among([*view.controls, *filter(None, [view.timeline_choice])], first):
        for option in choice.options:
            scene = binding(choice.target).write(first, option.value)
            if (outline := outline_of(view, scene)) not in seen:
                seen.append(outline)
                yield f"{view.key}, {option.text}", scene


def choices_among(controls: list[Control], scene: Scene) -> Iterator[Choice]:
    """The visible choices that have a fixed list of options."""
    for control in controls:
        if control.visible(scene) and control.enabled(scene):
            if isinstance(control, Choice) and not callable(control.options):
                yield control
            yield from choices_among(list(control.parts), scene)


def outline_of(view: View, scene: Scene) -> tuple[list[str], str | None]:
    """The ids of a scene's plots, and the field that its animation moves."""
    page = Page(1600, 900, 1.0, Theme(), {}, HiddenLayers(), plot_names=view.contents.plots)
    view.draw(scene, page)
    timeline = view.timeline(scene)
    return [plot.id for plot in page.plots], timeline.path if timeline else None


def time_views(user: User, wanted: re.Pattern) -> None:
    window = user.window
    views = [view for panel in PANELS for view in views_of(panel)]
    for title, scene in chain.from_iterable(map(stages, views)):
        window.store.edit(scene, "Benchmark")
        for section in window.findChildren(SectionWidget):
            section.open = True
        window.playback.changed.emit()  # The controls follow, and build what has been opened.
        window.page_widget.flush()
        if not any(wanted.search(f"{title}: {name}") for name, _ in gestures(user)):
            continue
        user.settle()
        for name, gesture in list(gestures(user)):
            if wanted.search(f"{title}: {name}"):
                report(user, f"{title}: {name}", gesture)


def time_lesson(user: User, wanted: re.Pattern) -> None:
    """Each step's animation, or else its first gesture, with the answer revealed."""
    window, player, size = user.window, user.window.player, user.window.size()
    titles = [f"step {n}, {step.scene.view}" for n, step in enumerate(built_in_lesson(), start=1)]
    for index, title in enumerate(titles):
        if not wanted.search(title):
            continue
        if not player.presenting:
            player.toggle_presenting()
            idle(0.2)
            window.setFixedSize(size)  # The display may be larger than the screen to be timed.
        start = time.perf_counter()
        player.start(built_in=True, index=index)
        QApplication.processEvents()
        row(f"{title}: arriving", "", "", "", f"{1000 * (time.perf_counter() - start):.0f}")
        if player.asking:
            player.forward()
        window.playback.pause()
        user.settle()
        found = dict(gestures(user))
        if found:
            name = "play" if player.step.play and "play" in found else next(iter(found))
            report(user, f"{title}: {name}", found[name])


def main() -> None:
    wanted = re.compile(sys.argv[1] if sys.argv[1:] else "")
    user = open_window()
    gc.freeze()  # As the `knngui` command does.
    idle(2.5)  # The workers start one after another.
    columns = "frames a second", "new scenes a second", "window's thread busy, %"
    heading("gesture", *columns, "longest wait for input, ms")
    time_views(user, wanted)
    time_lesson(user, wanted)
    user.window.page_widget.suspend()


if __name__ == "__main__":
    main()
