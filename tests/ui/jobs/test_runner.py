import threading

import pytest

from knngui.model.interrupt import checkpoint
from knngui.ui.jobs.runner import EAGER, Runner


@pytest.fixture
def runner():
    runner = Runner(lambda eager: None)
    yield runner
    runner.close()
    assert not runner.busy


def endless(began):
    yield "first"
    began.set()
    while True:
        checkpoint()


def test_the_running_job_finishes_and_only_the_newest_waiting_one_follows(runner):
    began, gate, finished = threading.Event(), threading.Event(), []

    def job(number):
        began.set()
        gate.wait(30)
        finished.append(number)
        return number

    runner.ask("job", (job, (1,)))
    assert began.wait(30)
    for number in (2, 3, 4):
        assert runner.ask("job", (job, (number,))) == (None, False, False)
    gate.set()
    runner.wait(30)
    assert runner.ask("job", (job, (4,))) == (4, True, True)
    assert finished == [1, 4]


def test_a_long_job_shows_its_parts_holds_up_nothing_and_stops_when_superseded(runner):
    began, other = threading.Event(), threading.Event()
    runner.ask("long", (endless, (began,)))
    assert began.wait(30)
    assert runner.ask("long", (endless, (began,))) == ("first", True, False)
    runner.ask("other", (other.set, ()))
    assert other.wait(30)
    runner.ask("long", (abs, (-7,)))
    runner.wait(30)
    assert runner.ask("long", (abs, (-7,))) == (7, True, True)


def test_work_that_is_no_longer_asked_for_stops(runner):
    began = threading.Event()
    runner.ask("long", (endless, (began,)))
    assert began.wait(30)
    runner.keep_only(())
    runner.wait(30)
    assert not runner.busy


def test_a_failure_is_raised_once_on_the_asking_thread(runner):
    runner.ask("job", (int, ("x",)))
    runner.wait(30)
    with pytest.raises(ValueError, match="invalid literal"):
        runner.raise_failure()
    assert runner.ask("job", (int, ("x",))) == (None, True, True)
    runner.raise_failure()


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_eager_jobs_overlap_and_an_older_result_never_follows_a_newer(order):
    arrived = threading.Semaphore(0)
    runner = Runner(lambda eager: eager and arrived.release())
    began, gates = threading.Semaphore(0), [threading.Event(), threading.Event()]

    def job(number):
        began.release()
        gates[number].wait(30)
        return number

    for number in (0, 1):
        runner.ask("job", (job, (number,)), EAGER)
        assert began.acquire(timeout=30)
    gates[order[0]].set()
    assert arrived.acquire(timeout=30)
    assert runner.ask("job", (job, (1,)), EAGER)[0] == order[0]
    gates[order[1]].set()
    runner.wait(30)
    assert runner.ask("job", (job, (1,)), EAGER) == (1, True, True)
    assert not began.acquire(blocking=False)
