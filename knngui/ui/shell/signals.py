"""Lets Ctrl+C, a kill or a closed terminal reach a program that is waiting in Qt's loop.

Each of these arrives as a *signal* of the operating system: SIGINT, SIGTERM or SIGHUP. They have
nothing to do with Qt's signals. *Qt's loop* is the code that waits for input and handles it.
"""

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
    """Have Qt's loop call `stop` with the number of each stop signal, within a `with` block."""
    # Python calls a signal's handler only while Python code runs, and Qt's loop waits in C++.
    # But Python can at once write the signal's number, as one byte, to a socket. Qt watches the
    # other end of that connection, and wakes up. The handlers must exist, but can be empty.
    receiver, sender = socket.socketpair()
    with receiver, sender:
        sender.setblocking(False)  # `set_wakeup_fd` requires a socket whose writes never wait.
        signal.set_wakeup_fd(sender.fileno())
        for number in STOP_SIGNALS:
            # A command such as `nohup` starts a program with a signal ignored, on purpose.
            # That signal stays ignored, unless it is Ctrl+C.
            if number == signal.SIGINT or signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, lambda *_: None)
        notifier = QSocketNotifier(receiver.fileno(), QSocketNotifier.Type.Read)
        notifier.activated.connect(lambda: stop(receiver.recv(1)[0]))
        try:
            yield
        finally:
            notifier.setEnabled(False)
            signal.set_wakeup_fd(-1)  # With -1, Python stops writing to the socket.
