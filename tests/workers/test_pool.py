import os
import time
from itertools import count

import numpy as np
import pytest

from knngui.model.interrupt import Interrupted, checkpoint, interruptible
from knngui.scene.playground import Playground
from knngui.workers.pixels import region_pixels
from knngui.workers.pool import Pool


def endless():
    while True:
        checkpoint()


def wait_for_a_worker(pool):
    deadline = time.monotonic() + 60
    while not pool.free:
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture
def pool():
    pool = Pool()
    assert pool.call(os.getpid) == os.getpid()
    assert not pool.workers
    pool.open()
    wait_for_a_worker(pool)
    yield pool
    pool.close()


def test_a_worker_is_another_process_and_gives_the_same_pixels(pool):
    arguments = Playground().knn, np.linspace(-3, 3, 90), np.linspace(-3, 3, 70), 1.6, True
    assert pool.call(os.getpid) != os.getpid()
    assert np.array_equal(pool.call(region_pixels, *arguments), region_pixels(*arguments))


def test_a_call_can_be_stopped_or_fail_and_the_worker_carries_on(pool):
    worker, asked = pool.call(os.getpid), count()
    with interruptible(lambda: next(asked) > 1), pytest.raises(Interrupted):
        pool.call(endless)
    with pytest.raises(ValueError, match="invalid literal"):
        pool.call(int, "x")
    assert pool.call(os.getpid) == worker


def test_a_lost_worker_loses_no_answer_and_is_replaced(pool):
    lost = pool.workers[0].process
    lost.kill()
    lost.wait()
    assert [pool.call(abs, -1), pool.call(abs, -2)] == [1, 2]
    wait_for_a_worker(pool)
    assert pool.call(os.getpid) not in (os.getpid(), lost.pid)


def test_a_worker_ends_when_the_window_s_process_is_gone(pool):
    process = pool.workers[0].process
    process.stdin.close()
    assert process.wait(60) == 0
