import gc
import os
import signal

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # The tests share the cores already.
if os.name == "nt":  # There, the offscreen platform looks for fonts nowhere else.
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.join(os.environ["WINDIR"], "Fonts"))

# A shell ignores Ctrl+C in what it starts in the background, and so would the commands that the
# tests start and then interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

pytest_plugins = ["tests.sweeps"]


def pytest_collection_finish():
    """The modules and tests stay to the end, so no garbage collection needs to search them."""
    gc.collect()
    gc.freeze()
