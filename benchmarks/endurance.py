"""A seeded random user in a real window: `python -m benchmarks.endurance [ACTIONS] [SEED]`.

It fails on an exception, on a Python or Qt warning, and on a picture that differs at rest from
the model's answer. It needs a display, and Linux for the memory figures.
"""

import faulthandler
import gc
import sys
import tempfile
import time
import traceback
import warnings
from collections import Counter
from pathlib import Path

from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from benchmarks.driving import open_window
from benchmarks.timing import heading, row
from knngui.commands.window import share_heaps
from tests.ui.random_user import RandomUser

REST_EVERY = 500


def resident_megabytes() -> float:
    status = Path("/proc/self/status").read_text()
    return int(status.split("VmRSS:")[1].split()[0]) / 1024


def main(actions: int = 100_000, seed: int = 0) -> int:
    faulthandler.enable()
    share_heaps()  # As the command does.
    faults: Counter[str] = Counter()

    def fault(text: str) -> None:
        faults[text] += 1
        if faults[text] == 1:
            print(text, file=sys.stderr, flush=True)

    sys.excepthook = lambda *error: fault("".join(traceback.format_exception(*error)))
    warnings.simplefilter("always", RuntimeWarning)
    warnings.showwarning = lambda message, _, file, line, *rest: fault(f"{file}:{line}: {message}")
    qInstallMessageHandler(lambda kind, context, message: fault(f"Qt: {message}"))

    heading("actions", "minutes", "faults", "resident MB", "Python objects", "widgets")
    start = time.perf_counter()
    with tempfile.TemporaryDirectory() as folder:
        user = RandomUser(open_window().window, seed, Path(folder))
        for done in range(1, actions + 1):
            try:
                user.act()
                if done % REST_EVERY == 0:
                    user.rest()
            except Exception:
                fault(traceback.format_exc())
            if done % (actions // 10) == 0:
                gc.collect()
                minutes = f"{(time.perf_counter() - start) / 60:.1f}"
                sizes = len(gc.get_objects()), len(QApplication.allWidgets())
                row(f"{done:,}", minutes, faults.total(), f"{resident_megabytes():.0f}", *sizes)
        user.window.close()
    print(f"\n{dict(user.done)}")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
