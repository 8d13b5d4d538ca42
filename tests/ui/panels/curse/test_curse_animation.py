import msgspec
import numpy as np
import pytest
from PIL import Image

from knngui.model.curse.dimensions import DIMENSIONS, whole
from knngui.scene.curse import CurseSettings
from knngui.scene.scene import Scene
from knngui.ui.export.formats import export
from knngui.ui.panels.curse import VIEWS, sweeps
from knngui.ui.panels.curse.common import eased, timeline
from knngui.ui.plot.marks import Curve
from tests.ui.reading import marks

KEYS = [view.key for view in VIEWS if view.timeline(Scene())]


@pytest.mark.parametrize("view", KEYS)
def test_playing_changes_the_picture_keeps_the_axes_and_sweeps_no_more(user, view):
    user.arrange(view=view, curse__n=100)
    first, frames = user.pixels(), [plot.frame for plot in user.page.plots]
    user.keys("Space")
    playback = user.window.playback
    while playback.playing:
        playback.advance(0.7)
        user.window.page_widget.flush()
        answers = user.window.page_widget.page.answers
        assert {name for name in answers if not answers[name].final} <= {"curse probe"}
        assert [plot.frame for plot in user.window.page_widget.page.plots] == frames
    assert user.page.figures["d"] == "1,000"
    assert not np.array_equal(user.pixels(), first)
    user.press("d: 2")
    assert np.array_equal(user.pixels(), first)


def test_steps_and_pauses_rest_on_whole_dimensions(user):
    user.keys("Ctrl+3")
    user.press("Step forward")
    assert user.scene.curse.d == 3
    user.keys("Space")
    user.window.playback.advance(5.01)
    user.keys("Space")
    assert 10 < user.scene.curse.d < 30
    assert user.scene.curse.d in DIMENSIONS
    user.slide("Animation position", 0.9, 0.66)
    assert user.scene.curse.d in (90, 95, 100)
    assert not user.window.store.dirty


def test_arrow_keys_on_the_slider_reach_the_next_dimension(user):
    user.keys("Ctrl+3")
    user.find("Animation position").setFocus()
    user.keys("Right", "Right", "Left")
    assert user.scene.curse.d == 3


def test_d_can_be_typed_or_clicked_on_the_chart(user):
    user.keys("Ctrl+3")
    user.type("d", "497")
    assert user.page.figures["d"] == "497"
    user.click((10, 0.5), on="Edge over d")
    assert user.page.figures["d"] == "10"


def test_the_drawn_d_flows_one_way_and_agrees_with_the_figures():
    values = timeline(Scene()).values
    drawn = [eased(d) for d in values]
    assert set(DIMENSIONS) <= set(values)
    assert (np.diff(values) > 0).all()
    assert 0 <= np.diff(np.log(drawn)).min() <= np.diff(np.log(drawn)).max() < 0.03
    assert [whole(d) for d in drawn] == [whole(d) for d in values]


def test_leaving_the_panel_stops_its_work(user):
    scene = user.scene
    heavy = scene.but(view="curse.distances", curse=scene.curse.but(n=10_000).with_rule(p=7.0))
    user.window.store.edit(heavy, "Heavy")
    user.window.page_widget.flush()
    assert user.window.page_widget.runner.busy
    user.keys("Ctrl+1")
    user.settle()
    user.window.page_widget.runner.wait(30)
    user.window.store.edit(heavy, "Heavy")
    user.window.page_widget.flush()
    assert not user.window.page_widget.page.settled


@pytest.fixture
def unfinished(monkeypatch):
    so_far = sweeps._so_far
    monkeypatch.setattr(sweeps, "_so_far", lambda *job: so_far(*job[:-1], job[-1][:3]))


@pytest.mark.parametrize("view", KEYS)
def test_an_unfinished_sweep_is_drawn_as_far_as_it_goes(user, unfinished, view):
    user.arrange(view=view, curse__n=50, curse__d=500.5)
    user.window.grab()
    assert user.page.progress < 0.01
    assert "…" in user.page.figures.values()
    assert ("on its way" in user.caption) == (view in KEYS[2:])


@pytest.mark.parametrize("view", KEYS)
def test_a_typed_d_is_shown_even_if_it_comes_before_all_of_the_sweep(user, monkeypatch, view):
    monkeypatch.setattr(sweeps, "_so_far", lambda *job: None)
    user.arrange(view=view, curse__n=50, curse__d=64.0)
    user.window.grab()
    assert "…" not in user.page.figures.values()


def test_the_error_on_show_does_not_wait_for_the_sweep(user, unfinished):
    user.arrange(view="curse.failure", curse__n=50, curse__d=500.0)
    assert "…" not in user.page.figures.values()
    assert "With 498 noise coordinates" in user.caption
    assert max(curve.x.max() for curve in marks(user, Curve, plot=1)) == 4


@pytest.mark.parametrize("view", KEYS)
def test_every_view_exports_its_picture_and_curves(qapp, tmp_path, view):
    scene = Scene(view=view, curse=CurseSettings(n=60, d=10.0))
    export(scene, tmp_path / "view.png", (500, 300))
    export(scene, tmp_path / "view.csv")
    assert len(Image.open(tmp_path / "view.png").getcolors(10**6)) > 100
    _, *rows = (tmp_path / "view.csv").read_text(encoding="utf-8-sig").splitlines()
    assert "Dimensions d" in rows[-1]
    assert len(rows) >= len(DIMENSIONS) - 1


@pytest.mark.parametrize("field", ["d", "n", "k", "cuts", "picks", "thickness", "spread"])
@pytest.mark.parametrize("value", [0, 10**6])
def test_a_file_cannot_ask_for_unbounded_work(field, value):
    with pytest.raises(msgspec.ValidationError, match=field):
        msgspec.convert({field: value}, CurseSettings)
