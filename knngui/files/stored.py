"""The data in a scene, which a file holds once however many lesson steps use them."""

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
_Length = Annotated[int, msgspec.Meta(ge=1)]
_Shape = Annotated[list[_Length], msgspec.Meta(min_length=1, max_length=2)]


class Compressed(msgspec.Struct, forbid_unknown_fields=True):
    """An array's little-endian bytes, through zlib and base64."""

    type: Literal["uint8", "int16", "int32", "float64"]
    shape: _Shape
    zlib: bytes


class _Points(msgspec.Struct, forbid_unknown_fields=True):
    x: list[float] | Compressed
    y: list[float] | Compressed
    labels: list[int] | Compressed


class _Column(msgspec.Struct, array_like=True, forbid_unknown_fields=True):
    """A column with `texts` has places among them as its cells. Any other has its numbers."""

    name: str
    kind: Kind
    notation: Notation
    place: Annotated[int, msgspec.Meta(ge=0)]
    declared: str
    texts: list[str] | None


Lines = list[Annotated[int, msgspec.Meta(ge=0, lt=2**31)]] | Compressed


class _Table(msgspec.Struct, forbid_unknown_fields=True):
    """`cells` has a row for each of the `lines`. In a list, null is a gap."""

    name: str
    encoding: str
    columns: Annotated[list[_Column], msgspec.Meta(min_length=1)]
    lines: Lines
    cells: list[list[float | None]] | Compressed


class _Slide(msgspec.Struct, forbid_unknown_fields=True):
    """A PDF of one page, through base64."""

    pdf: bytes


def key_of(data: Data) -> str:
    """A name that equal data share."""
    if isinstance(data, Table | SlidePage):
        return data.digest[:10].hex()
    digest = hashlib.blake2b(data.xy.data, digest_size=10)
    digest.update(data.labels.data)
    return digest.hexdigest()


def to_json(data: Data) -> dict[str, Any]:
    if isinstance(data, SlidePage):
        return {"pdf": base64.b64encode(data.pdf).decode()}
    if isinstance(data, Points):
        x, y = map(_array_to_json, data.xy.T)
        return {"x": x, "y": y, "labels": _array_to_json(data.labels)}
    columns, cells = [], []
    for each in data.columns:
        texts = list(each.texts) if isinstance(each.cells, Spellings) else None
        columns.append(
            [each.name, each.kind, list(each.notation), each.place, each.declared, texts]
        )
        cells.append(
            narrowest(each.cells.places) if isinstance(each.cells, Spellings) else each.cells
        )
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
    """The shape of each compressed array, anywhere in some JSON."""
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
    cells, lines = array_from_json(table.cells), checked_lines(table.lines)
    if cells.dtype == object:
        cells = cells.astype(np.float64)
    if cells.shape != (len(lines), len(table.columns)):
        raise ValueError("each row needs a line, and a cell in each column")
    by_column = np.ascontiguousarray(cells.T)
    columns = [_column(*pair) for pair in zip(table.columns, by_column, strict=True)]
    return Table(table.name, columns, lines, table.encoding)


def checked_lines(stored: Lines) -> NDArray[np.intp]:
    """The lines of a stored table's rows."""
    lines = array_from_json(stored)
    if lines.ndim != 1 or lines.dtype.kind == "f":
        raise ValueError("a table's lines must be a list of whole numbers")
    return lines.astype(np.intp)


def _column(column: _Column, values: Numbers) -> Column:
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
    if values.size <= LONGEST_LIST:
        listed = values.astype(object)
        listed[np.isnan(values)] = None
        return listed.tolist()
    flat = values.ravel()
    kind = _stored_type(flat)
    packer, pieces = zlib.compressobj(level=1), []
    for part in slices(len(flat), _AT_ONCE):
        report(part.start / len(flat))
        pieces.append(packer.compress(flat[part].astype(kind).data))
    text = base64.b64encode(b"".join([*pieces, packer.flush()])).decode()
    return {"type": kind.name, "shape": values.shape, "zlib": text}


def _stored_type(flat: NDArray[Any]) -> np.dtype[Any]:
    """The smallest type that keeps every value."""
    for kind in map(np.dtype, ("u1", "<i2", "<i4")):
        with np.errstate(invalid="ignore"):
            if all((flat[at].astype(kind) == flat[at]).all() for at in slices(len(flat), _AT_ONCE)):
                return kind
    return np.dtype("<f8")


def array_from_json(value: list[Any] | Compressed) -> NDArray[Any]:
    """The array that a list or some compressed bytes hold."""
    if isinstance(value, list):
        return np.array(value)
    dtype, count = np.dtype(value.type).newbyteorder("<"), math.prod(value.shape)
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(value.zlib, count * dtype.itemsize + 1)
    except zlib.error as error:
        raise ValueError("a compressed array is damaged") from error
    if not unpacker.eof or len(content) != count * dtype.itemsize:
        raise ValueError("a compressed array does not have its stated shape")
    return np.frombuffer(content, dtype).reshape(value.shape)
