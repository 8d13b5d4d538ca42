"""Each kind of exercise as a step: what its view covers, and the figure that answers it."""

import pytest

from knngui.exercises import KINDS, exercise, mark, step_of
from knngui.scene.markup import figures_in
from knngui.ui.controls.base import walk
from knngui.ui.export.offscreen import PAGE, Output, offscreen_page
from knngui.ui.panels.views import view_for
from knngui.ui.plot.marks import Areas, Bars, Segments, Shape
from knngui.ui.theme import Theme


@pytest.mark.parametrize("kind", KINDS)
def test_the_view_s_own_figure_is_the_answer(qapp, kind):
    with offscreen_page(Output(PAGE, Theme())) as offscreen:
        for number in range(1, 5):
            made = exercise(kind, 0, number)
            step = step_of(made)
            figures = offscreen.redraw(step.scene).figures
            figure = figures[step.answer_figure]
            assert mark(str(made.answer), figure).is_right
            assert not any(mark(slip.answer, figure).is_right for slip in step.slips)
            assert set(figures_in(step.text)) <= set(figures)
            controls = walk(view_for(step.scene.view).controls)
            assert set(step.controls) <= {control.name for control in controls}


def marks_of(user, kinds):
    return [each for each in user.page.plots[0].marks if isinstance(each, kinds)]


@pytest.mark.parametrize("kind", KINDS[:6])
def test_the_regions_and_the_voters_wait_for_the_answer(user, kind):
    user.arrange(lesson=(step_of(exercise(kind, 0)),))
    user.window.player.start(False, 0)
    assert not marks_of(user, (Areas, Shape, Bars))
    assert user.page.working is None
    if kind == "regression":
        assert len(marks_of(user, Segments)) == 1, "a line marks the x that is asked about"
    user.keys("PgDown")
    assert marks_of(user, (Areas, Shape, Bars))
