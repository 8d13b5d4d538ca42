"""Lets Ctrl+C, a kill or a closed terminal reach a program that is waiting in Qt's loop."""

import signal
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QSocketNotifier

STOP_SIGNALS = [signal.SIGINT, signal.SIGTERM]
if sys.platform != "win32":
    STOP_SIGNALS.append(signal.SIGHUP)


@contextmanager
def on_stop_signal(stop: Callable[[int], None]) -> Iterator[None]:
    """Have Qt's loop call `stop` with the number of each stop signal, within the block."""
    # A Python handler runs only while Python does. So the handlers are empty, and the number
    # arrives by a socket, which wakes the loop.
    receiver, sender = socket.socketpair()
    with receiver, sender:
        sender.setblocking(False)
        signal.set_wakeup_fd(sender.fileno())
        for number in STOP_SIGNALS:
            # What `nohup` has switched off stays off, but Ctrl+C always counts.
            if number == signal.SIGINT or signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, lambda *_: None)
        notifier = QSocketNotifier(receiver.fileno(), QSocketNotifier.Type.Read)
        notifier.activated.connect(lambda: stop(receiver.recv(1)[0]))
        try:
            yield
        finally:
            notifier.setEnabled(False)
            signal.set_wakeup_fd(-1)
