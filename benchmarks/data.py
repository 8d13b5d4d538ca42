"""The Real data panel: drawing on the digits, changes of the rule, and a table of MNIST's size.

Run under a display, such as `xvfb-run -s "-screen 0 1920x1080x24"`.
"""

import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks.driving import drag_rate, frame_rate, idle, open_window, with_fields
from benchmarks.timing import heading, row
from knngui.files.scenes import read_scene, write_scene
from knngui.scene.data import OWN, DataSettings
from knngui.table.roles import Roles
from knngui.table.table import table_of


def _without(pixel):
    return {"roles": Roles(tuple(at for at in range(64) if at != pixel), label=64)}


CHANGES = {
    "k": [{"rule__k": k} for k in (5, 15, 3)],
    "p to 1": [{"rule__p": 1.0}],
    "columns at p = 1": [_without(at) for at in (20, 28, 36)],
    "p to ½": [{"rule__p": 0.5}],
    "p to 2": [{"rule__p": 2.0}],
    "columns at p = 2": [_without(at) for at in (21, 29, 37)],
}


def _change(user, **fields):
    """Milliseconds until the figures are on screen, and until all is."""
    page, start = user.window.page_widget, time.perf_counter()
    user.window.store.edit(with_fields(user.scene, "data", fields), "Benchmark")
    page.flush()
    figures = None
    while not page.at_rest:
        idle(0.002)
        first = [each for name, each in page.page.answers.items() if name != "data over d"]
        if figures is None and all(each.final for each in first):
            figures = time.perf_counter() - start
    user.window.repaint()
    whole = time.perf_counter() - start
    return 1e3 * (figures or whole), 1e3 * whole


def _drawing(user):
    frame = user.canvas().shown.frame
    start = frame.width / 2 + 100, frame.height / 2
    rates = [drag_rate(user, start, radius=100)]
    user.keys("Ctrl+N")
    card = user.canvas("Nearest rows")
    rates.append(drag_rate(user, start, lambda _: card.shown.marks, radius=100))
    user.keys("Ctrl+N")
    return *(f"{rate.frames:.0f}" for rate in rates), f"{rates[0].longest_wait:.0f}"


def digits(user):
    user.keys("Ctrl+5")
    user.settle()
    heading("frames a second of the stroke", "with new neighbours", "longest wait, ms")
    row(*_drawing(user))
    heading("ms to the figures (and to the whole curve)", *CHANGES)
    for view in ("data.neighbours", "data.errors", "data.dimensions"):
        user.window.show_view(view)
        user.arrange(data=DataSettings())
        cells = []
        for changes in CHANGES.values():
            few = changes[:1] if view == "data.dimensions" else changes
            figures, whole = map(median, zip(*(_change(user, **each) for each in few), strict=True))
            curve_comes_later = whole > 1.5 * figures
            cells.append(f"{figures:.0f} ({whole:.0f})" if curve_comes_later else f"{figures:.0f}")
        row(view, *cells)


def _like_mnist():
    """60,000 of the digits, enlarged to 28×28, moved a little and roughened."""
    generator, source = np.random.default_rng(0), DataSettings().setup.task
    rows, places = generator.integers(len(source), size=60_000), np.arange(20) * 8 // 20
    small = source.points.reshape(-1, 8, 8)[rows][:, places][:, :, places]
    small *= generator.uniform(10, 255 / 16, small.shape)
    images, corners = np.zeros((len(rows), 28, 28)), generator.integers(3, 6, (len(rows), 2))
    for image, figure, (top, left) in zip(images, small.round(), corners, strict=True):
        image[top : top + 20, left : left + 20] = figure
    titles, points = [f"pixel {at}" for at in range(784)], images.reshape(-1, 784)
    return table_of("large", points, source.targets[rows], titles, "digit", source.names.classes)


def large(user):
    user.window.show_view("data.neighbours")
    user.arrange(data=DataSettings())  # The columns chosen for the digits must not carry over.
    heading("60,000 × 784", "ms")
    # The table must be in the scene before it can be chosen as the source.
    _, until_all_is_shown = _change(user, own=_like_mnist(), source=OWN)
    row("first picture, with the map", f"{until_all_is_shown:.0f}")
    for p in (2.0, 1.0):
        _change(user, rule__p=p)
        row(f"a query at p = {p:g}", f"{median(_change(user, row=r)[1] for r in range(1, 8)):.0f}")
    _change(user, rule__p=2.0)
    row("drawing: frames a second, with new neighbours, longest wait", ", ".join(_drawing(user)))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "large.knn"
        for name, work in (
            ("save", lambda: write_scene(path, user.scene)),
            ("reopen", lambda: read_scene(path)),
        ):
            start = time.perf_counter()
            work()
            took = 1e3 * (time.perf_counter() - start)
            row(f"{name}, {path.stat().st_size / 1e6:.0f} MB", f"{took:.0f}")
    user.window.store.edit(user.scene.but(view="data.errors"), "Benchmark")
    user.settle, settle = lambda: None, user.settle  # The search takes a minute.
    row("longest wait for input in leave-one-out", f"{frame_rate(user, bool).longest_wait:.0f}")
    user.settle, start = settle, time.perf_counter()
    _change(user, cancelled=True)
    user.window.page_widget.runner.wait(60)
    row("cancelling it", f"{1e3 * (time.perf_counter() - start):.0f}")


if __name__ == "__main__":
    person = open_window()
    for part in (digits, large):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part(person)
    person.window.page_widget.suspend()
