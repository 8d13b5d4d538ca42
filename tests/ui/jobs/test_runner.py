import threading
from copy import copy
from time import perf_counter, sleep

import numpy as np
import pytest

from knngui.model.interrupt import checkpoint
from knngui.scene.tables import built_in
from knngui.ui.jobs import run, slot
from knngui.ui.jobs.pacing import EAGER, GROWING, MOMENT, OVERDUE, PICTURE, PLAIN, SLOW
from knngui.ui.jobs.run import report_progress
from knngui.ui.jobs.runner import Runner
from knngui.ui.jobs.same import same
from knngui.ui.jobs.slot import Answer


@pytest.fixture
def runner(qapp):
    runner = Runner()
    yield runner
    runner.close()
    assert not runner.busy


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock(monkeypatch):
    """Time stands still for the jobs, unless the test moves it."""
    clock = Clock()
    for module in (run.__name__, slot.__name__, Runner.__module__):
        monkeypatch.setattr(f"{module}.perf_counter", clock)
    return clock


class Gated:
    """A job that returns its argument once it is let through, and can be stopped meanwhile."""

    def __init__(self, stoppable=True):
        self.began, self.open, self.stoppable = [], set(), stoppable

    def __call__(self, value):
        self.began.append(value)
        until(lambda: (self.stoppable and checkpoint()) or value in self.open)
        return value


def until(condition):
    deadline = perf_counter() + 20
    while not (found := condition()):
        assert perf_counter() < deadline
        sleep(0.001)
    return found


def final(runner, job, *arguments, pace=PLAIN):
    until(lambda: runner.ask("job", (job, arguments), pace).final)
    return runner.ask("job", (job, arguments), pace).value


def endless(began):
    yield "first"
    began.set()
    while True:
        checkpoint()


def test_the_running_job_finishes_and_only_the_newest_request_follows(runner, clock):
    job = Gated()
    for number in (1, 2, 3, 4):
        assert runner.ask("job", (job, (number,))) == Answer()
    job.open.add(1)
    runner.wait(30)
    assert runner.ask("job", (job, (4,))) == Answer(1)
    job.open.add(4)
    assert final(runner, job, 4) == 4
    assert job.began == [1, 4]


def test_a_long_job_shows_its_parts_holds_up_nothing_and_stops_when_superseded(runner):
    began, other = threading.Event(), threading.Event()
    runner.ask("job", (endless, (began,)))
    assert began.wait(30)
    assert runner.ask("job", (endless, (began,))) == Answer("first", fresh=True)
    runner.ask("other", (other.set, ()))
    assert other.wait(30)
    assert final(runner, abs, -7) == 7


def test_a_long_job_tells_its_progress_and_is_cancelled_by_not_being_asked_for(runner, clock):
    def job():
        clock.now += 2 * MOMENT
        report_progress(0.25)
        until(checkpoint)

    until(lambda: runner.ask("job", (job, ())) == Answer(progress=0.25))
    runner.keep_only(())
    runner.wait(30)
    assert not runner.busy


@pytest.mark.parametrize("pace", [PLAIN, EAGER, SLOW])
@pytest.mark.parametrize("stoppable", [False, True])
@pytest.mark.parametrize("b_ends_first", [False, True])
def test_going_from_a_to_b_and_back_never_shows_b(runner, clock, pace, stoppable, b_ends_first):
    job = Gated(stoppable)
    job.open.add("A")
    assert final(runner, job, "A", pace=pace) == "A"
    runner.ask("job", (job, ("B",)), pace)
    until(lambda: "B" in job.began)
    for moment in (True, False):
        if moment == b_ends_first:
            job.open.add("B")
            runner.wait(30)
        assert runner.ask("job", (job, ("A",)), pace) == Answer("A", fresh=True, final=True)


def test_a_request_that_returns_after_its_run_was_stopped_is_run_again(runner, clock):
    job = Gated()
    runner.ask("job", (job, ("A",)))
    until(lambda: job.began)
    runner.ask("job", (job, ("B",)))
    clock.now += 2 * MOMENT
    runner.wait(30)
    job.open.add("A")
    assert final(runner, job, "A") == "A"
    assert job.began == ["A", "A"]


@pytest.mark.parametrize("pace", [PLAIN, EAGER, SLOW, GROWING])
def test_after_any_quick_changes_only_the_last_request_s_result_is_called_fresh(runner, pace):
    def job(number):
        for part in range(3):
            sleep(0.0003 * number)
            yield number, part

    rng = np.random.default_rng(0)
    for _ in range(20):
        for number, pause, dice in zip(*rng.integers(0, [[3], [3], [8]], (3, 6)), strict=True):
            if dice == 0:
                runner.start_afresh()
            answer = runner.ask("job", (job, (number,)), pace)
            if answer.fresh or (dice == 0 and answer.value):
                assert answer.value[0] == number
            sleep(pause / 1000)
        assert final(runner, job, number, pace=pace) == (number, 2)


def test_a_job_that_failed_is_reported_once_and_tried_again(runner):
    outcomes = iter(["x", "1"])

    def job():
        return int(next(outcomes))

    runner.ask("job", (job, ()))
    runner.wait(30)
    assert runner.ask("job", (job, ())) == Answer()
    with pytest.raises(ValueError, match="invalid literal"):
        runner.raise_failure()
    assert final(runner, job) == 1
    runner.raise_failure()


def test_a_job_that_keeps_failing_rests_until_the_next_change(runner):
    outcomes = iter(["x", "x", "1"])

    def job():
        return int(next(outcomes))

    assert final(runner, job) is None
    runner.start_afresh()
    assert final(runner, job) == 1


def test_a_job_that_fails_twice_between_two_frames_is_still_reported(runner):
    assert final(runner, int, "x") is None
    with pytest.raises(ValueError, match="invalid literal"):
        runner.raise_failure()


def test_a_result_for_other_data_is_withheld_and_a_job_on_them_is_not_waited_for(runner, clock):
    job = Gated(stoppable=False)
    job.open.add("old")
    final(runner, job, "old")
    assert runner.ask("job", (job, ("old, dragged",))) == Answer("old")
    until(lambda: len(job.began) == 2)
    runner.start_afresh()
    assert runner.ask("job", (job, ("new",))) == Answer()
    until(lambda: "new" in job.began)
    job.open.add("old, dragged")
    assert runner.ask("job", (job, ("new",))) == Answer()
    job.open.add("new")
    assert final(runner, job, "new") == "new"


def test_a_trailing_result_turns_late_and_stays_so_until_results_come_promptly(runner, clock):
    job = Gated(stoppable=False)
    job.open.add(0)
    final(runner, job, 0)
    assert runner.ask("job", (job, (1,))) == Answer(0)
    assert runner.due == MOMENT
    until(lambda: 1 in job.began)
    clock.now += 0.6 * MOMENT
    assert runner.ask("job", (job, (2,))) == Answer(0)
    clock.now += 0.6 * MOMENT
    assert runner.ask("job", (job, (2,))) == Answer(0, late=True)
    job.open.add(1)
    runner.wait(30)
    assert runner.ask("job", (job, (2,))) == Answer(1, late=True)
    job.open.add(2)
    runner.wait(30)
    assert runner.ask("job", (job, (3,))) == Answer(2)
    job.open.add(3)


def test_a_slow_job_rests_between_runs_and_says_when_it_is_due(runner, clock):
    def job(number):
        clock.now += 0.01
        return number

    final(runner, job, 1, pace=SLOW)
    assert runner.ask("job", (job, (2,)), SLOW) == Answer(1)
    assert not runner.busy
    assert runner.due == pytest.approx(0.01 * SLOW.period)
    clock.now = runner.due
    assert final(runner, job, 2, pace=SLOW) == 2


def test_a_growing_curve_keeps_its_first_parts_back(runner, clock):
    began = threading.Event()
    runner.ask("job", (endless, (began,)), GROWING)
    assert began.wait(30)
    assert runner.ask("job", (endless, (began,)), GROWING) == Answer()


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_eager_jobs_overlap_and_an_older_result_never_follows_a_newer(runner, clock, order):
    job = Gated(stoppable=False)
    for number in (0, 1):
        runner.ask("job", (job, (number,)), EAGER)
    until(lambda: len(job.began) == 2)
    job.open.add(order[0])
    until(lambda: runner.ask("job", (job, (1,)), EAGER).value == order[0])
    job.open.add(order[1])
    runner.wait(30)
    assert runner.ask("job", (job, (1,)), EAGER) == Answer(1, fresh=True, final=True)
    assert sorted(job.began) == [0, 1]


def test_a_table_reaches_its_job_uncopied_and_an_equal_one_starts_no_new_run(runner):
    table, job = built_in("iris"), lambda rows: rows
    assert final(runner, job, table) is table
    assert final(runner, job, copy(table)) is table
    assert same(table.lines, table.lines.copy())


@pytest.mark.parametrize("kind", [float, np.float64, np.array])
def test_a_value_that_is_no_number_is_still_the_same(kind):
    assert same((1, kind(float("nan"))), (1, kind(float("nan"))))
    assert not same(kind(float("nan")), kind(1.0))


class Picture(Gated):
    """A job whose drafts come at once, and whose exact results wait to be let through."""

    def __call__(self, value, step=1):
        return f"draft of {value}" if step > 1 else super().__call__(value)


def shown_soon(runner, job, number, value):
    until(lambda: runner.ask("job", (job, (number,)), PICTURE).value == value)
    return runner.ask("job", (job, (number,)), PICTURE)


def test_drafts_stand_in_during_a_gesture_and_new_input_stops_the_sharpening(runner, clock):
    runner.drafts, job = True, Picture()
    runner.ask("job", (job, (1,)), PICTURE)
    until(lambda: job.began)
    assert runner.due == OVERDUE
    clock.now = runner.due
    assert shown_soon(runner, job, 1, "draft of 1") == Answer("draft of 1", fresh=True)
    shown_soon(runner, job, 2, "draft of 2")
    until(lambda: not runner.busy)
    assert job.began == [1]

    clock.now = runner.due
    runner.ask("job", (job, (2,)), PICTURE)
    until(lambda: job.began == [1, 2])
    shown_soon(runner, job, 3, "draft of 3")
    until(lambda: not runner.busy)

    clock.now = runner.due
    job.open |= {3, 4}
    assert final(runner, job, 3, pace=PICTURE) == 3
    clock.now += MOMENT
    assert final(runner, job, 4, pace=PICTURE) == 4  # The next gesture begins with no draft.


def test_an_export_gets_no_draft(runner, clock):
    job = Picture()
    runner.ask("job", (job, (1,)), PICTURE)
    clock.now += 2 * OVERDUE
    runner.ask("job", (job, (1,)), PICTURE)
    runner.wait(0.05)
    assert runner.ask("job", (job, (1,)), PICTURE) == Answer()


def test_a_frame_waits_only_once_two_pictures_are_under_way(runner, clock):
    job = Gated()
    runner.ask("job", (job, (1,)), EAGER)
    assert (runner.regions_near, runner.regions_crowded) == (True, False)
    runner.ask("job", (job, (2,)), EAGER)
    assert runner.regions_crowded
    before = runner.regions_started
    job.open |= {1, 2}
    assert final(runner, job, 2, pace=EAGER) == 2
    assert runner.regions_started != before
    assert not runner.regions_near
