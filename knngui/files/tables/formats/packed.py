"""Unpacks a .gz file, or a .zip file that holds one table."""

import gzip
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import IO, NamedTuple

from knngui.files.source import check_size
from knngui.files.tables.formats.foreign import NUMPY
from knngui.files.tables.formats.rows import MAX_BYTES
from knngui.model.interrupt import checkpoint
from knngui.table.errors import FileError, quoted, some

_GZIP_START = b"\x1f\x8b"
ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")
"""The first bytes of a zip archive: of one with files, and of an empty one."""
OLE_START = b"\xd0\xcf\x11\xe0"
"""The first bytes of an .xls file, or of an .xlsx file with a password."""

_PARTS_OF_A_WORKBOOK = {"[Content_Types].xml", "xl/workbook.xml", "mimetype"}
"""An .xlsx or .ods file is a zip archive too, and is known by one of these names in it."""
_ABOUT_THE_DATA = re.compile(r"(readme|licen[cs]e).*|index|.*\.(names|md|pdf|html)", re.IGNORECASE)
"""The name of a file that only describes the data, such as README.txt or iris.names."""
_HAS_A_PASSWORD = 0x1
"""The bit in a zipped file's flags that is set if the file has a password."""
_PIECE = 2**22
"""How many bytes are unpacked at a time."""


class Unpacked(NamedTuple):
    """The bytes of a table's file, with a note if that was one of several in a .zip file."""

    content: bytes
    notes: tuple[str, ...] = ()


def unpacked(content: bytes) -> Unpacked:
    """Return what a packed file holds. Any other file, such as a workbook, comes back as it is."""
    inside = _unpacked_once(content)
    if inside is None:
        return Unpacked(content)
    if _unpacked_once(inside.content) is not None:
        raise FileError("It holds another packed file. Unpack it, and open that file.")
    return inside


def _unpacked_once(content: bytes) -> Unpacked | None:
    """Unpack a .gz or .zip file, or return None for a workbook or a file that is not packed."""
    if content.startswith(_GZIP_START):
        with _refusing_damage(), gzip.open(io.BytesIO(content)) as file:
            return Unpacked(_read_within_limit(file))
    if content.startswith(ZIP_STARTS):
        with _refusing_damage(), zipfile.ZipFile(io.BytesIO(content)) as archive:
            if _PARTS_OF_A_WORKBOOK.isdisjoint(archive.namelist()):
                return _only_table(archive)
    return None


def _only_table(archive: zipfile.ZipFile) -> Unpacked:
    """Unpack the one table in a .zip file. With none, or several, raise a `FileError`."""
    files = [entry for entry in archive.infolist() if not entry.is_dir()]
    # macOS adds files whose names start with a dot.
    files = [entry for entry in files if not _name(entry).startswith(".")]
    tables = [entry for entry in files if not _ABOUT_THE_DATA.fullmatch(_name(entry))]
    if not tables:
        raise FileError("It is a .zip file that holds no table.")
    if all(_name(entry).endswith(".npy") for entry in tables):
        raise FileError(NUMPY)
    if len(tables) > 1:
        names = some([quoted(_name(entry)) for entry in tables], most=4)
        raise FileError(f"It is a .zip file that holds {names}. Unpack it, and open one table.")
    (table,) = tables
    if table.flag_bits & _HAS_A_PASSWORD:
        raise FileError("The .zip file has a password. Unpack it, and open the table.")
    with archive.open(table) as file:
        content = _read_within_limit(file)
    if len(files) == 1:
        return Unpacked(content)
    return Unpacked(content, (f"Read {quoted(_name(table))}, of {len(files)} packed files.",))


def _name(file: zipfile.ZipInfo) -> str:
    """Return a packed file's name without its folders."""
    return PurePosixPath(file.filename).name


def _read_within_limit(file: gzip.GzipFile | IO[bytes]) -> bytes:
    """Unpack piece by piece, since a small packed file can hold more than the memory does."""
    content = io.BytesIO()
    while piece := file.read(_PIECE):
        checkpoint()  # Stop here if the user has cancelled.
        content.write(piece)
        check_size(content.tell(), "Unpacked, it", MAX_BYTES)
    if not content.tell():
        raise FileError("Unpacked, it is empty.")
    return content.getvalue()


@contextmanager
def _refusing_damage() -> Iterator[None]:
    """Turn the errors of the unpacking libraries into a `FileError` that says what to do."""
    try:
        yield
    except NotImplementedError as error:
        raise FileError("It is packed in an unusual way. Unpack it first.") from error
    except (OSError, EOFError, ValueError, zipfile.BadZipFile, zlib.error, lzma.LZMAError) as error:
        raise FileError("It is damaged or cut short. Download it or save it again.") from error
