"""Reads a file's bytes, within a size limit, and turns them into text."""

from pathlib import Path

from knngui.table.errors import FileError, explaining, quoted

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
CODE_PAGES = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp932": "Japanese",
    "gb18030": "Chinese",
    "cp949": "Korean",
}


def check_size(size: int, what: str, limit: int) -> None:
    """Refuse `size` bytes if they pass the limit. `what` is the subject of the message."""
    if size > limit:
        raise FileError(f"{what} is larger than the limit of {limit // 10**6} MB.")


def read_bytes(path: Path, limit: int) -> bytes:
    """All of a file, which is neither empty nor too large."""
    with explaining("open", path), path.open("rb") as file:
        check_size(path.stat().st_size, path.name, limit)
        # A pipe or a device has no size to check first. A bounded read sets aside all its bound.
        content = file.read() if path.is_file() else file.read(limit + 1)
    check_size(len(content), path.name, limit)
    if not content:
        raise FileError(f"{path.name} is empty.")
    return content


def detected_encoding(content: bytes) -> str:
    """The likeliest encoding, by Python's name for it."""
    import chardet  # Here, it does not slow the start of a window with no table.

    found = chardet.detect(
        # A terminal's colour codes, or DOS's end mark, would make a short text look binary.
        content.replace(b"\x1b", b" ").replace(b"\x1a", b" "),
        max_bytes=len(content),
        include_encodings=(*_UNICODE, *CODE_PAGES),
        compat_names=False,
    )
    if found["encoding"] is None:
        raise FileError("It holds binary data, and no table. Save it as CSV or as a workbook.")
    return found["encoding"]


def decoded(content: bytes, encoding: str) -> str:
    """The text that a file's bytes stand for."""
    try:
        return content.decode(encoding)
    except LookupError as error:
        raise FileError(f"There is no encoding {quoted(encoding)}.") from error
    except UnicodeError as error:
        raise FileError(f"It is not {encoding} text. Name its encoding, or use UTF-8.") from error
