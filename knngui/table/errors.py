"""The errors that the readers and writers of files raise, and helpers that word their messages."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

_LONGEST_QUOTE = 40
"""The most characters of a user's text that a message shows."""


class FileError(Exception):
    """An error in reading or writing a file. The text is one line that tells the user why."""

    def __str__(self) -> str:
        return one_line(super().__str__())


class TableError(FileError, ValueError):
    """An error for a table whose values cannot be used as asked.

    This is also a `ValueError`, because the window's controls catch that type, and show its message
    as the reason why a change was refused.
    """


class DatesInDoubt(TableError):
    """An error that asks the user whether dates such as 3/4/2020 begin with the day."""


class DecimalsInDoubt(TableError):
    """An error that asks the user which the decimal mark is, for numbers such as 1,234."""


class CaseInDoubt(TableError):
    """An error that asks the user whether labels such as "AA" and "Aa" are one class."""


class NotForPlayground(FileError):
    """An error for a table that the playground cannot hold, though the Real data panel may.

    The playground is the view that draws points on a plane. It takes at most two features, and only
    a few classes.
    """


def one_line(text: str) -> str:
    """Replace line breaks and other unprintable characters by spaces, as in names from a file."""
    # These two invisible characters are kept, because Persian and Indic words and emoji need them.
    joiners = "\u200c\u200d"
    return "".join(letter if letter.isprintable() or letter in joiners else " " for letter in text)


def quoted(text: str) -> str:
    """Put a user's text in quotes, and cut it short if it is too long for a message."""
    if len(text) > _LONGEST_QUOTE:
        text = text[: _LONGEST_QUOTE - 1] + "…"
    return f'"{text}"'


def some(names: Sequence[str], most: int = 8) -> str:
    """Join names as "a, b and c". A list longer than `most` is cut, as in "a, b and 7 more"."""
    if not names:
        return ""
    shown = list(names)
    if len(shown) > most:
        kept = shown[: most - 1]
        shown = [*kept, f"{len(names) - len(kept):,} more"]
    before_last = ", ".join(shown[:-1])
    last = shown[-1]
    return " and ".join(part for part in (before_last, last) if part)


def some_columns(names: Sequence[str]) -> str:
    """Write "column a" for one name, and "columns a and b" for more."""
    noun = "column" if len(names) == 1 else "columns"
    return f"{noun} {some(names)}"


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
        # The new error keeps the same class, so that callers can still tell which kind it is.
        raise type(error)(f"{name}: {error}") from error
