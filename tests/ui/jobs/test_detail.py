"""The step that is chosen for pictures whose times are known."""

from itertools import groupby

import pytest

from knngui.ui.jobs.detail import QUICK, TOO_SLOW, TOO_SLOW_IF_EXACT, Detail


def steps_for(seconds_at, frames=600):
    """The steps that follow each other in a gesture, given the time for each step and frame."""
    detail, steps = Detail(), []
    for frame in range(frames):
        steps.append(detail.step)
        detail.record(detail.step, seconds_at(detail.step, frame), frame / 60)
    return [step for step, _ in groupby(steps)]


def test_pictures_that_keep_up_stay_exact_through_hiccups():
    assert steps_for(lambda step, frame: 0.3 if frame % 7 == 3 else QUICK) == [1]


@pytest.mark.parametrize(("cost", "finest"), [(1.5, 2), (2.5, 3), (3.5, 4), (100, 16)])
def test_the_step_settles_on_the_finest_that_keeps_up(cost, finest):
    steps = steps_for(lambda step, frame: cost * TOO_SLOW / step)
    assert steps[-1] == finest
    assert steps == sorted(steps)


def test_times_about_the_limit_do_not_make_the_step_flicker():
    def seconds_at(step, frame):
        return TOO_SLOW_IF_EXACT * (0.9, 1.1)[frame // 20 % 2] / step**0.8

    assert steps_for(seconds_at) == [1, 2]


def test_a_hiccup_that_delays_both_pictures_under_way_changes_nothing():
    assert steps_for(lambda step, frame: 0.1 if frame % 20 < 2 else QUICK) == [1]


def test_a_drag_is_soon_exact_again_after_one_overdue_picture():
    detail = Detail()
    detail.turn_to_drafts()
    assert detail.step > 1
    for frame in range(15):
        detail.record(detail.step, 0.9 * QUICK, frame / 60)
    assert detail.step == 1


def test_pictures_become_exact_again_when_the_work_gets_lighter():
    steps = steps_for(lambda step, frame: (3.5 * TOO_SLOW if frame < 100 else QUICK / 2) / step)
    assert steps[-4:] == [4, 3, 2, 1]


def test_very_slow_pictures_get_a_step_that_keeps_up_in_one_change():
    assert steps_for(lambda step, frame: 7.5 * TOO_SLOW / step) == [1, 8]
