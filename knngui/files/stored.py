"""Turns a scene's data (points, tables and slides) into JSON, and checks them on the way back.

A *scene* is everything that the window shows, and a *slide* is one page of a PDF. The library
msgspec checks JSON against the `Struct` classes below. Bytes are written as text, in base64.
"""

import base64
import hashlib
import math
import zlib
from collections.abc import Iterator
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
from numpy.typing import NDArray

from knngui.files.pdf.drawing import checked_slide
from knngui.files.tables.formats.rows import check_limits
from knngui.model.chunks import slices
from knngui.model.interrupt import report
from knngui.scene.points import Points
from knngui.scene.slides import SlidePage
from knngui.table.column import Column, Kind, Numbers, narrowest
from knngui.table.errors import FileError
from knngui.table.limits import MAX_COORDINATE
from knngui.table.notation import Notation
from knngui.table.spellings import Spellings
from knngui.table.table import Table

Data = Points | Table | SlidePage

LONGEST_LIST = 20_000
"""A longer array is compressed."""
MOST_VALUES = 200 * 10**6
"""How many values the compressed arrays of one file may hold together. They take 8 bytes each."""
_AT_ONCE = 2**20
"""How many values are converted or compressed at a time."""
_Length = Annotated[int, msgspec.Meta(ge=1)]
_Shape = Annotated[list[_Length], msgspec.Meta(min_length=1, max_length=2)]


class Compressed(msgspec.Struct, forbid_unknown_fields=True):
    """A long array as it is saved: its little-endian bytes, packed by zlib, in base64."""

    type: Literal["uint8", "int16", "int32", "float64"]
    shape: _Shape
    zlib: bytes


class _Points(msgspec.Struct, forbid_unknown_fields=True):
    """Saved points: their two coordinates and the index of their class, each of shape (n,)."""

    x: list[float] | Compressed
    y: list[float] | Compressed
    labels: list[int] | Compressed


class _Column(msgspec.Struct, array_like=True, forbid_unknown_fields=True):
    """A saved column. If it has `texts`, its cells are indices among them; otherwise numbers.

    The fields are those of `Column`. They are saved as a list, in this order.
    """

    name: str
    kind: Kind
    notation: Notation
    place: Annotated[int, msgspec.Meta(ge=0)]
    declared: str
    texts: list[str] | None


Lines = list[Annotated[int, msgspec.Meta(ge=0, lt=2**31)]] | Compressed
"""For each row of a table, its line number in the file that the table came from."""


class _Table(msgspec.Struct, forbid_unknown_fields=True):
    """A saved table. `cells` has a row for each of the `lines`, and null for a missing value."""

    name: str
    encoding: str
    columns: Annotated[list[_Column], msgspec.Meta(min_length=1)]
    lines: Lines
    cells: list[list[float | None]] | Compressed


class _Slide(msgspec.Struct, forbid_unknown_fields=True):
    """A saved slide: a PDF of one page, written in base64."""

    pdf: bytes


def key_of(data: Data) -> str:
    """Return the key under which data are saved: a hash, so that equal data are saved once."""
    if isinstance(data, Table | SlidePage):
        # Ten bytes of the hash make a key of 20 characters, as they do for points below.
        return data.digest[:10].hex()
    digest = hashlib.blake2b(data.xy.data, digest_size=10)
    digest.update(data.labels.data)
    return digest.hexdigest()


def to_json(data: Data) -> dict[str, Any]:
    """Turn a slide, points or a table into JSON's values. `from_json` reads them back."""
    if isinstance(data, SlidePage):
        return {"pdf": base64.b64encode(data.pdf).decode()}
    if isinstance(data, Points):
        x, y = map(_array_to_json, data.xy.T)
        return {"x": x, "y": y, "labels": _array_to_json(data.labels)}
    columns = []
    cells = []
    for column in data.columns:
        if isinstance(column.cells, Spellings):  # Texts: each cell is saved as its text's index.
            texts = list(column.texts)
            cells.append(narrowest(column.cells.places))
        else:
            texts = None
            cells.append(column.cells)
        # These are the fields of `_Column`, in order.
        notation = list(column.notation)
        columns.append([column.name, column.kind, notation, column.place, column.declared, texts])

    return {
        "name": data.name,
        "encoding": data.encoding,
        "columns": columns,
        "lines": _array_to_json(data.lines),
        "cells": _array_to_json(np.stack(cells).T),
    }


def check_declared_sizes(stored: Any) -> None:
    """Refuse JSON whose compressed arrays are too large, before any of them is unpacked."""
    total = 0
    for shape in _declared_shapes(stored):
        rows, columns = shape[0], math.prod(shape[1:])
        check_limits(rows, columns)
        total += rows * columns
    if total > MOST_VALUES:
        raise FileError(
            f"Its tables and points hold {total:,} values together, and the limit is "
            f"{MOST_VALUES:,}."
        )


def _declared_shapes(value: Any) -> Iterator[list[int]]:
    """Yield the shape of each compressed array, anywhere in some JSON."""
    if isinstance(value, dict) and "zlib" in value:
        yield msgspec.convert(value.get("shape"), _Shape)
    elif isinstance(value, dict):
        for part in value.values():
            yield from _declared_shapes(part)
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        for part in value:
            yield from _declared_shapes(part)


def from_json(kind: type[Data], value: Any) -> Data:
    """Check and build what `to_json` wrote, or raise `ValueError`."""
    if kind is SlidePage:
        return checked_slide(msgspec.convert(value, _Slide).pdf)
    if kind is Table:
        return _table(msgspec.convert(value, _Table))
    columns = msgspec.convert(value, _Points)
    x, y, labels = map(array_from_json, (columns.x, columns.y, columns.labels))
    if x.shape != y.shape:
        raise ValueError("x and y differ in length")
    return Points(np.column_stack([x, y]), labels)


def _table(table: _Table) -> Table:
    """Check a saved table, and build the `Table`."""
    cells = array_from_json(table.cells)
    lines = checked_lines(table.lines)
    if cells.dtype == object:  # Each None becomes NaN.
        cells = cells.astype(np.float64)
    if cells.shape != (len(lines), len(table.columns)):
        raise ValueError("each row needs a line, and a cell in each column")
    by_column = np.ascontiguousarray(cells.T)
    columns = [_column(*pair) for pair in zip(table.columns, by_column, strict=True)]
    return Table(table.name, columns, lines, table.encoding)


def checked_lines(stored: Lines) -> NDArray[np.intp]:
    """Return the line numbers (n,) of a saved table's rows, or raise `ValueError`."""
    lines = array_from_json(stored)
    if lines.ndim != 1 or lines.dtype.kind == "f":
        raise ValueError("a table's lines must be a list of whole numbers")
    return lines.astype(np.intp)


def _column(column: _Column, values: Numbers) -> Column:
    """Check a saved column and its cells (n,), and build the `Column`."""
    cells: Spellings | Numbers = narrowest(values)
    if column.texts is None:
        if values.dtype.kind == "f" and (np.abs(values) > MAX_COORDINATE).any():
            raise ValueError(f"a table needs numbers within ±{MAX_COORDINATE:g}")
    else:
        if len(set(column.texts)) < len(column.texts):
            raise ValueError("a column's texts must all differ")
        if not np.isin(values, np.arange(len(column.texts))).all():
            raise ValueError("each cell must be the place of one of its column's texts")
        cells = Spellings(column.texts, values.astype(np.intp))
    return Column(column.name, cells, column.kind, column.notation, column.place, column.declared)


def _array_to_json(values: NDArray[Any]) -> Any:
    """Turn a short array into a list with None for NaN, and a long one into `Compressed` fields."""
    if values.size <= LONGEST_LIST:
        listed = values.astype(object)
        listed[np.isnan(values)] = None
        return listed.tolist()
    flat = values.ravel()
    kind = _stored_type(flat)
    packer = zlib.compressobj(level=1)  # The quickest level.
    pieces = []
    for part in slices(len(flat), _AT_ONCE):
        report(part.start / len(flat))  # Move the progress bar.
        pieces.append(packer.compress(flat[part].astype(kind).data))
    text = base64.b64encode(b"".join([*pieces, packer.flush()])).decode()
    return {"type": kind.name, "shape": values.shape, "zlib": text}


def _stored_type(flat: NDArray[Any]) -> np.dtype[Any]:
    """Return the smallest type that keeps every value: an integer of 1 to 4 bytes, or a float."""
    # These are uint8, int16 and int32. "<" fixes the order of the bytes, so every computer agrees.
    for kind in map(np.dtype, ("u1", "<i2", "<i4")):
        # Turning NaN into an integer warns. That is harmless, because the comparison then fails.
        with np.errstate(invalid="ignore"):
            parts = (flat[part] for part in slices(len(flat), _AT_ONCE))
            if all((values.astype(kind) == values).all() for values in parts):
                return kind
    return np.dtype("<f8")


def array_from_json(value: list[Any] | Compressed) -> NDArray[Any]:
    """Return the array that a list or some compressed bytes hold, or raise `ValueError`."""
    if isinstance(value, list):
        return np.array(value)
    dtype = np.dtype(value.type).newbyteorder("<")
    count = math.prod(value.shape)
    unpacker = zlib.decompressobj()
    try:
        # Unpack at most one byte more than the shape needs. That is enough to notice a false shape,
        # and a small file cannot fill the memory.
        content = unpacker.decompress(value.zlib, count * dtype.itemsize + 1)
    except zlib.error as error:
        raise ValueError("a compressed array is damaged") from error
    if not unpacker.eof or len(content) != count * dtype.itemsize:
        raise ValueError("a compressed array does not have its stated shape")
    return np.frombuffer(content, dtype).reshape(value.shape)
