"""Reads a file's bytes, within a size limit, and turns them into text.

An *encoding* says which bytes stand for which letters. A *code page* is an older encoding that
covers the letters of only some languages.
"""

import io
import re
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
"""The older encodings that are considered besides Unicode, with their names for the user."""
_CONTROLS_AS_SPACES = bytes.maketrans(b"\x0c\x1a\x1b", b"   ")
"""Turns three control bytes into spaces, because they would make a text look like binary data.

They are the page break, the end-of-file mark of DOS, and the start of a terminal's colour code.
"""
_NO_WORDS = re.compile(rb"[-+\d.,;|\s](?<![\x80-\xff].)[-+\d.,;|\s]{2,}", re.DOTALL)
"""A run of digits and separators, such as "5.1,3.5,", which says nothing of the encoding.

Such runs would outweigh a table's few words. Each becomes a line break and not a space, because
the library that guesses encodings takes short words with spaces between them for Korean.

The pattern leaves whole the letters of UTF-16, and those of GB18030 that end in a digit's byte.
"""
_BLOCK_BYTES = 100_000
"""About how much of a text is searched for such runs at a time."""


def check_size(size: int, what: str, limit: int) -> None:
    """Refuse `size` bytes if they pass the limit. `what` is the subject of the message."""
    if size > limit:
        raise FileError(f"{what} is larger than the limit of {limit // 10**6} MB.")


def read_bytes(path: Path, limit: int) -> bytes:
    """Read all of a file. Refuse one that is empty, or has more than `limit` bytes."""
    with explaining("open", path), path.open("rb") as file:
        check_size(path.stat().st_size, path.name, limit)
        # A pipe or a device has no size to check first. `read(n)` reserves n bytes at once.
        content = file.read() if path.is_file() else file.read(limit + 1)
    check_size(len(content), path.name, limit)
    if not content:
        raise FileError(f"{path.name} is empty.")
    return content


def detected_encoding(content: bytes, related: str = "") -> str:
    """Guess a text's encoding, and return Python's name for it.

    `related` is the encoding of a file from the same source. If that is one of the `CODE_PAGES`, no
    other code page is considered.
    """
    # The import is here, so that the app starts faster when it opens no table.
    import chardet

    code_pages = [related] if related in CODE_PAGES else list(CODE_PAGES)
    words = _words_in(content.translate(_CONTROLS_AS_SPACES))
    # Text is told from binary data by its fraction of control bytes. Few bytes may be left now, so
    # a single control byte could decide. Padding with spaces keeps that fraction small.
    words = words.ljust(min(len(content), 1_000))
    guess = chardet.detect(
        words,
        max_bytes=len(words),
        include_encodings=(*_UNICODE, *code_pages),
        no_match_encoding=code_pages[0],
        compat_names=False,
    )
    if guess["encoding"] is None:
        raise FileError("It holds binary data, and no table. Save it as CSV or as a workbook.")
    return guess["encoding"]


def _words_in(content: bytes) -> bytes:
    """Return a text's bytes without its runs of digits and separators.

    The text is searched in blocks, because `sub` needs over a hundred bytes of memory for each run
    that it finds. A block ends at the end of a line, so that no letter is cut in two.
    """
    file = io.BytesIO(content)
    blocks = []
    while block := file.read(_BLOCK_BYTES) + file.readline():
        blocks.append(_NO_WORDS.sub(b"\n", block))
    return b"".join(blocks)


def decoded(content: bytes, encoding: str) -> str:
    """Turn a file's bytes into text, or raise a `FileError` if the encoding does not fit."""
    try:
        return content.decode(encoding)
    except LookupError as error:
        raise FileError(f"There is no encoding {quoted(encoding)}.") from error
    except UnicodeError as error:
        raise FileError(f"It is not {encoding} text. Name its encoding, or use UTF-8.") from error
