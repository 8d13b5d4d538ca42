"""Reads a file's bytes, within the size limit, and turns them into text."""

from pathlib import Path

from knngui.files.errors import FileError, explaining

MAX_BYTES = 50 * 10**6
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1250")


def check_size(size: int, what: str) -> None:
    """Refuse `size` bytes if they pass the limit. `what` is the subject of the message."""
    if size > MAX_BYTES:
        raise FileError(f"{what} is larger than the limit of {MAX_BYTES // 10**6} MB.")


def read_bytes(path: Path) -> bytes:
    """All of a file, which is neither empty nor too large."""
    with explaining("open", path), path.open("rb") as file:
        check_size(path.stat().st_size, path.name)
        content = file.read(MAX_BYTES + 1)  # A pipe or a device has no size to check first.
    check_size(len(content), path.name)
    if not content:
        raise FileError(f"{path.name} is empty.")
    return content


def decoded(content: bytes) -> str:
    """The text that a file's bytes stand for."""
    import chardet  # Here, it does not slow the start of a window with no table.

    found = chardet.detect(content, max_bytes=len(content), include_encodings=ENCODINGS)
    if found["encoding"] is None:
        raise FileError("It holds binary data, such as NUL bytes. Save it as CSV or as .xlsx.")
    try:
        return content.decode(found["encoding"])
    except UnicodeError as error:
        raise FileError("Its text is damaged or in a rare encoding. Save it as UTF-8.") from error
