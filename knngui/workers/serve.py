"""A worker process: calls come in on standard input, and it ends when that closes."""

import os
import pickle
import signal
import sys
import threading
import time
from typing import IO, Literal

from knngui.model.interrupt import Interrupted, interruptible

Reply = Literal["ready", "go on?", "done", "stopped", "failed"]

ASK_EVERY = 0.06
"""Seconds after which a long call asks whether it is still wanted."""


def send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))
    pipe.flush()


class _Asker:
    """A call's `should_stop`. The call may use two threads."""

    def __init__(self) -> None:
        self._lock, self._asked, self._stop = threading.Lock(), time.monotonic(), False

    def __call__(self) -> bool:
        with self._lock:
            if not self._stop and time.monotonic() - self._asked > ASK_EVERY:
                send(sys.stdout.buffer, ("go on?", None))
                self._stop = not pickle.load(sys.stdin.buffer)
                self._asked = time.monotonic()
            return self._stop


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the window's to deal with.
    import knngui.workers.pixels  # noqa: F401  (so that the first call finds it loaded)

    send(sys.stdout.buffer, ("ready", None))
    while True:
        function, arguments = pickle.load(sys.stdin.buffer)
        try:
            with interruptible(_Asker()):
                message = ("done", function(*arguments))
        except Interrupted:
            message = ("stopped", None)
        except Exception:
            message = ("failed", None)
        send(sys.stdout.buffer, message)


if __name__ == "__main__":
    try:
        _serve()
    except (EOFError, OSError):
        os._exit(0)
