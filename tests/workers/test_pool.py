import multiprocessing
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
    deadline = time.perf_counter() + 60
    while not pool.free:
        assert time.perf_counter() < deadline
        time.sleep(0.01)


def kill_the_worker(pool):
    pid = pool.call(os.getpid)
    next(child for child in multiprocessing.active_children() if child.pid == pid).kill()
    wait_for_a_worker(pool)
    return pid


@pytest.fixture
def pool(monkeypatch):
    monkeypatch.setattr("knngui.workers.pool.WORKERS", 1)
    pool = Pool()
    assert pool.call(os.getpid) == os.getpid()
    with pool.in_use():
        wait_for_a_worker(pool)
        yield pool
    assert pool.call(os.getpid) == os.getpid()


def test_a_worker_is_another_process_without_qt_and_gives_the_same_pixels(pool):
    arguments = (
        Playground().plane,
        Playground().rule,
        np.linspace(-3, 3, 90),
        np.linspace(-3, 3, 70),
        1.6,
        True,
    )
    assert pool.call(os.getpid) != os.getpid()
    wait_for_a_worker(pool)
    assert np.array_equal(pool.call(region_pixels, *arguments), region_pixels(*arguments))
    wait_for_a_worker(pool)
    assert not pool.call(eval, "'PySide6' in __import__('sys').modules")


def test_a_call_can_be_stopped_or_fail_and_the_worker_carries_on(pool):
    worker, asked = pool.call(os.getpid), count()
    wait_for_a_worker(pool)
    with interruptible(lambda: next(asked) > 1), pytest.raises(Interrupted):
        pool.call(endless)
    wait_for_a_worker(pool)
    with pytest.raises(ValueError, match="invalid literal"):
        pool.call(int, "x")
    wait_for_a_worker(pool)
    assert pool.call(os.getpid) == worker


def test_a_lost_worker_loses_no_answer_and_is_replaced(pool):
    lost = kill_the_worker(pool)
    assert [pool.call(abs, -1), pool.call(abs, -2)] == [1, 2]
    wait_for_a_worker(pool)
    assert pool.call(os.getpid) not in (os.getpid(), lost)


def test_where_no_process_may_start_the_caller_does_the_work(monkeypatch):
    def refuse(process):
        raise PermissionError

    monkeypatch.setattr(multiprocessing.get_context("spawn").Process, "start", refuse)
    pool = Pool()
    with pool.in_use():
        assert pool.call(os.getpid) == os.getpid()
