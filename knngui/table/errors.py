"""The error that readers and writers raise, and the wording of its messages."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path


class FileError(Exception):
    """A file could not be read or written. The text is one line that tells the user why."""

    def __str__(self) -> str:
        return one_line(super().__str__())


class TableError(FileError, ValueError):
    """A table's values cannot be used as asked. A control shows this as a refusal."""


class DatesInDoubt(TableError):
    """The table can be read once the user says whether its dates begin with the day."""


class DecimalsInDoubt(TableError):
    """The table can be read once the user says which the decimal mark is."""


class CaseInDoubt(TableError):
    """The table can be read once the user says whether letter case tells classes apart."""


class NotForPlayground(FileError):
    """The playground cannot hold the table, but the Real data panel may."""


def one_line(text: str) -> str:
    """`text` without line breaks or terminal controls, which a file's names may bring along."""
    joiners = "\u200c\u200d"  # They are part of Persian and Indic words, and of emoji.
    return "".join(each if each.isprintable() or each in joiners else " " for each in text)


def quoted(text: str) -> str:
    """A user's text in quotes, cut to fit in a message."""
    return f'"{text}"' if len(text) <= 40 else f'"{text[:39]}…"'


def some(names: Sequence[str], most: int = 8) -> str:
    """Names as "a, b and c", or the first few and how many more there are."""
    shown = [*names[: most - 1], f"{len(names) - most + 1:,} more"] if len(names) > most else names
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


@contextmanager
def explaining(verb: str, path: Path) -> Iterator[None]:
    """Turn the system's errors into `FileError`: "Cannot save a.knn: No space left on device"."""
    try:
        yield
    except OSError as error:
        raise FileError(f"Cannot {verb} {path}: {error.strerror or error}.") from error


@contextmanager
def about(name: str) -> Iterator[None]:
    """Put a file's name before the message of any `FileError` in the block."""
    try:
        yield
    except FileError as error:
        raise type(error)(f"{name}: {error}") from error
