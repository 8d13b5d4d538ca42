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

from knngui.table.errors import FileError
from knngui.files.tables.formats.rows import check_limits
from knngui.model.chunks import slices
from knngui.model.datasets.dataset import MAX_CLASSES, Column, Dataset
from knngui.model.interrupt import report
from knngui.scene.base import MAX_COORDINATE
from knngui.scene.points import Points
from knngui.scene.tables import OwnTable

Data = Points | OwnTable

LONGEST_LIST = 20_000
"""A longer array is compressed."""
MOST_VALUES = 200 * 10**6
"""How many values the compressed arrays of one file may hold together. They take 8 bytes each."""
_AT_ONCE = 2**20
_Length = Annotated[int, msgspec.Meta(ge=1)]
_Shape = Annotated[list[_Length], msgspec.Meta(min_length=1, max_length=2)]


class _Compressed(msgspec.Struct, forbid_unknown_fields=True):
    """An array's little-endian bytes, through zlib and base64."""

    type: Literal["uint8", "int16", "int32", "float64"]
    shape: _Shape
    zlib: bytes


class _Points(msgspec.Struct, forbid_unknown_fields=True):
    x: list[float] | _Compressed
    y: list[float] | _Compressed
    labels: list[int] | _Compressed


class _Table(msgspec.Struct, forbid_unknown_fields=True):
    """One with no classes has numbers to predict."""

    name: str
    columns: Annotated[tuple[Column, ...], msgspec.Meta(min_length=1)]
    label: str
    classes: Annotated[tuple[str, ...], msgspec.Meta(max_length=MAX_CLASSES)]
    features: list[list[float]] | _Compressed
    target: list[float] | _Compressed
    lines: list[Annotated[int, msgspec.Meta(ge=0, lt=2**31)]] | _Compressed


def key_of(data: Data) -> str:
    """A name that equal data share."""
    if isinstance(data, OwnTable):
        return data.digest[:10].hex()
    digest = hashlib.blake2b(data.xy.data, digest_size=10)
    digest.update(data.labels.data)
    return digest.hexdigest()


def to_json(data: Data) -> dict[str, Any]:
    if isinstance(data, Points):
        x, y = map(_array_to_json, data.xy.T)
        return {"x": x, "y": y, "labels": _array_to_json(data.labels)}
    table = data.dataset
    words = {name: getattr(table, name) for name in ("columns", "label", "classes")}
    arrays = {name: getattr(table, name) for name in ("lines", "target", "features")}
    return {"name": data.name, **words, **{name: _array_to_json(a) for name, a in arrays.items()}}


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
    if kind is OwnTable:
        return _own_table(msgspec.convert(value, _Table))
    columns = msgspec.convert(value, _Points)
    x, y, labels = map(_array_from_json, (columns.x, columns.y, columns.labels))
    if x.shape != y.shape:
        raise ValueError("x and y differ in length")
    return Points(np.column_stack([x, y]), labels)


def _own_table(table: _Table) -> OwnTable:
    features, target, lines = map(_array_from_json, (table.features, table.target, table.lines))
    for values in (features, target, lines):
        if not (values.size and max(-float(values.min()), float(values.max())) <= MAX_COORDINATE):
            raise ValueError(f"a table needs rows of numbers within ±{MAX_COORDINATE:g}")
    if table.classes and not np.isin(target, np.arange(len(table.classes))).all():
        raise ValueError("each row's target must be the place of one of the classes")
    if lines.ndim != 1 or lines.dtype.kind == "f":
        raise ValueError("a table's lines must be a list of whole numbers")
    target = target.astype(np.intp if table.classes else np.float64)
    arrays = features.astype(np.float64, copy=False), target, lines.astype(np.intp)
    return OwnTable(table.name, Dataset(*arrays, table.columns, table.label, table.classes))


def _array_to_json(values: NDArray[Any]) -> Any:
    if values.size <= LONGEST_LIST:
        return values.tolist()
    flat = values.ravel()
    kind = _narrowest(flat)
    packer, pieces = zlib.compressobj(level=1), []
    for part in slices(len(flat), _AT_ONCE):
        report(part.start / len(flat))
        pieces.append(packer.compress(flat[part].astype(kind).data))
    text = base64.b64encode(b"".join([*pieces, packer.flush()])).decode()
    return {"type": kind.name, "shape": values.shape, "zlib": text}


def _narrowest(flat: NDArray[Any]) -> np.dtype[Any]:
    """The smallest type that keeps every value."""
    for kind in map(np.dtype, ("u1", "<i2", "<i4")):
        with np.errstate(invalid="ignore"):
            if all((flat[at].astype(kind) == flat[at]).all() for at in slices(len(flat), _AT_ONCE)):
                return kind
    return np.dtype("<f8")


def _array_from_json(value: list[Any] | _Compressed) -> NDArray[Any]:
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
