"""What the page shows while results are on their way."""

import time

import numpy as np
import pytest
from PySide6.QtCore import QEvent, Qt

from knngui.scene.panels import PANELS
from knngui.scene.points import Points
from knngui.ui.canvas.pending import Pale
from knngui.ui.jobs.pacing import BLINK, MOMENT
from knngui.ui.jobs.run import Run
from knngui.ui.panels.views import views_of
from knngui.ui.plot.marks import Areas, Curve
from tests.ui.user import LEFT, pixels_of


@pytest.fixture
def stalled(monkeypatch):
    """Jobs whose functions' names are put in this set take until they are taken out again."""
    names, perform = set(), Run.perform

    def perform_slowly(run, hold):
        while not run.cancelled and {run.request[0].__name__, "all"} & names:
            time.sleep(0.002)
        perform(run, hold)

    monkeypatch.setattr(Run, "perform", perform_slowly)
    return names


def now(user):
    """The page as it is, final or not."""
    user.window.page_widget.flush()
    return user.window.page_widget.page


def marks(page, kind):
    return [mark for plot in page.plots for mark in plot.marks if isinstance(mark, kind)]


def begin_a_drag(user):
    x, y = user.scene.playground.points.xy[0]
    user.mouse(QEvent.MouseButtonPress, (x, y), LEFT, LEFT)
    user.mouse(QEvent.MouseMove, (x + 0.5, y), Qt.NoButton, LEFT)


@pytest.mark.parametrize("way", ["open", "undo", "example"])
def test_nothing_computed_for_other_data_is_shown(user, stalled, tmp_path, way):
    table = tmp_path / "other.csv"
    table.write_text("x,y,kind\n" + "".join(f"{i},{i * i % 7},{'ab'[i % 2]}\n" for i in range(40)))
    user.press("Error curve")
    if way == "undo":
        user.arrange(playground__points=Points([(0, 0), (1, 1), (2, 0)], [0, 1, 0]))
    before = user.page
    assert marks(before, Areas)
    assert marks(before, Curve)
    stalled.add("all")
    {
        "open": lambda: user.window.open(table),
        "undo": lambda: user.keys("Ctrl+Z"),
        "example": lambda: user.choose("Example", "Spirals"),
    }[way]()
    page = now(user)
    assert "Leave-one-out error: …. Training error: …" in user.find("Figures").text()
    assert page.figures["leave_one_out_error"] == "…"
    assert not marks(page, Areas | Curve)
    stalled.clear()
    assert user.page.figures["leave_one_out_error"].endswith("%")


def test_quick_results_replace_each_other_with_no_gap(user, monkeypatch):
    monkeypatch.setattr("knngui.ui.canvas.live_page.BLINK", 300 * BLINK)  # On a slow machine too.
    frames = []
    user.window.page_widget.drawn.connect(lambda: frames.append(user.window.page_widget.page))
    user.choose("Example", "Spirals")
    user.settle()
    assert frames
    assert all(marks(page, Areas) and "…" not in page.figures.values() for page in frames)


@pytest.mark.parametrize("change", [begin_a_drag, lambda user: user.type("k", "9")])
def test_a_figure_that_trails_for_long_looks_pending(user, stalled, qtbot, monkeypatch, change):
    figure, figures = user.page.figures["leave_one_out_error"], user.find("Figures")
    monkeypatch.setattr("knngui.ui.jobs.slot.MOMENT", 100 * MOMENT)
    stalled.add("errors_of")
    change(user)
    assert now(user).figures["leave_one_out_error"] == figure
    monkeypatch.setattr("knngui.ui.jobs.slot.MOMENT", MOMENT)
    user.window.page_widget.schedule()
    qtbot.waitUntil(lambda: "Leave-one-out error: …" in figures.text())
    assert f"Neighbours k: {user.scene.playground.rule.k}" in figures.text()
    assert now(user).figures["leave_one_out_error"] == "…"
    stalled.clear()
    assert user.page.figures["leave_one_out_error"].endswith("%")


def test_late_regions_turn_pale_under_points_that_do_not(user, stalled, qtbot):
    before = user.pixels().astype(int)
    x, y = user.position(user.scene.playground.points.xy[1]).toPoint().toTuple()
    stalled.add("regions_of")
    begin_a_drag(user)
    qtbot.waitUntil(lambda: any(isinstance(mark, Pale) for mark in now(user).plots[0].marks))
    after = pixels_of(user.canvas().viewport().grab().toImage()).astype(int)
    assert np.median(255 - after.min(axis=2)) < 0.6 * np.median(255 - before.min(axis=2))
    assert (after[y, x] == before[y, x]).all()
    stalled.clear()
    assert not marks(user.page, Pale)


def test_every_view_has_a_pending_look_for_each_of_its_results(user, qtbot, monkeypatch):
    stage, ask = user.window.page_widget, user.window.page_widget.runner.ask
    late = set()
    user.arrange(data=user.scene.data.with_share(0.2))  # Predictions needs rows to answer.
    monkeypatch.setattr(
        stage.runner, "ask", lambda name, *rest: ask(name, *rest)._replace(late=name in late)
    )
    for view in (view for panel in PANELS for view in views_of(panel)):
        user.window.show_view(view.key)
        qtbot.waitUntil(lambda: not now(user).missing, timeout=60_000)
        prompt = now(user)
        for names in (*({name} for name in prompt.answers), prompt.answers):
            late.update(names)
            stage.schedule()
            page = now(user)
            late.clear()
        if prompt.answers:
            assert marks(page, Pale) or "…" in page.figures.values(), view.key
