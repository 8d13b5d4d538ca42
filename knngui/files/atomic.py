"""Replaces a file in one step, so that a crash or a full disk leaves the old one whole."""

import errno
import os
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from knngui.table.errors import FileError, explaining

PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)
"""Seconds between tries at a file that another program holds."""
_USUAL_PERMISSIONS = 0o666
"""Everyone may read and write. The system then removes what the user's settings do not allow."""
_OWNER_MAY_READ_AND_WRITE = 0o600


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield an empty file to write and close; it becomes `path` if the block succeeds.

    The temporary file has the suffix of `path`, for writers that pick their format by it.
    """
    with explaining("write", path):
        target = Path(os.path.realpath(path))
        mode = _mode_to_keep(target)
        # The temporary file has a hidden, random name. It is in the same folder, because a rename
        # is a single step only within one disk. The name is cut so that it cannot become too long.
        temporary = target.with_name(f".{target.stem[:40]}.{os.urandom(4).hex()}{target.suffix}")
        permissions = _USUAL_PERMISSIONS if mode is None else mode | _OWNER_MAY_READ_AND_WRITE
        temporary.touch(mode=permissions, exist_ok=False)
        try:
            yield temporary
            _once_free(lambda: _flush(temporary))
            if mode is not None:
                with suppress(OSError):  # A memory stick may have no permissions to set.
                    temporary.chmod(mode)
            _once_free(lambda: os.replace(temporary, target))
        finally:
            # Clean up after a failure. After a success, the temporary file is already gone.
            _once_free(lambda: temporary.unlink(missing_ok=True))


def _flush(path: Path) -> None:
    """Make the system write a file's content to the disk itself."""
    # Windows flushes only a file that is open for writing, and moves only a closed one.
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def _once_free(action: Callable[[], None]) -> None:
    """Run an action on a file, and try again after each pause while permission is refused.

    Windows refuses a file that a virus scanner or a sync client has open for a moment.
    """
    for pause in PAUSES:
        with suppress(PermissionError):
            return action()
        time.sleep(pause)
    return action()


def _mode_to_keep(target: Path) -> int | None:
    """Return the permissions of the file about to be replaced, or None if it is new.

    Raise an error if the path is not an ordinary file, or if the file is read-only.
    """
    try:
        mode = target.stat().st_mode
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(mode):
        raise FileError(f"Cannot write {target}: it is a folder or a device, not a file.")
    if not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, "the file is read-only")
    return stat.S_IMODE(mode)
