"""The data in a scene, which a file holds once however many lesson steps use them."""

import base64
import hashlib
import math
import zlib
from typing import Any, Literal

import msgspec
import numpy as np
from numpy.typing import NDArray

from knngui.scene.points import Points

Data = Points

LONGEST_LIST = 20_000
"""A longer array is compressed."""
MOST_VALUES = 10**8


class _Compressed(msgspec.Struct, forbid_unknown_fields=True):
    """An array's little-endian bytes, through zlib and base64."""

    type: Literal["uint8", "float64"]
    shape: list[int]
    zlib: bytes


class _Points(msgspec.Struct, forbid_unknown_fields=True):
    x: list[float] | _Compressed
    y: list[float] | _Compressed
    labels: list[int] | _Compressed


def key_of(data: Data) -> str:
    """A name that equal data share."""
    digest = hashlib.blake2b(data.xy.data, digest_size=10)
    digest.update(data.labels.data)
    return digest.hexdigest()


def to_json(data: Data) -> dict[str, Any]:
    x, y = data.xy.T
    return {"x": _array_to_json(x), "y": _array_to_json(y), "labels": _array_to_json(data.labels)}


def from_json(kind: type[Data], value: Any) -> Data:
    """Check and build what `to_json` wrote, or raise `ValueError`."""
    columns = msgspec.convert(value, _Points)
    x, y, labels = map(_array_from_json, (columns.x, columns.y, columns.labels))
    if x.shape != y.shape:
        raise ValueError("x and y differ in length")
    return kind(np.column_stack([x, y]), labels)


def _array_to_json(values: NDArray[Any]) -> Any:
    if values.size <= LONGEST_LIST:
        return values.tolist()
    content = np.ascontiguousarray(values, values.dtype.newbyteorder("<"))
    text = base64.b64encode(zlib.compress(content.data, level=1)).decode()
    return {"type": values.dtype.name, "shape": values.shape, "zlib": text}


def _array_from_json(value: list[Any] | _Compressed) -> NDArray[Any]:
    if isinstance(value, list):
        return np.array(value)
    dtype, count = np.dtype(value.type).newbyteorder("<"), math.prod(value.shape)
    if not 0 < count <= MOST_VALUES:
        raise ValueError(f"a compressed array holds from 1 to {MOST_VALUES:,} values")
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(value.zlib, count * dtype.itemsize + 1)
    except zlib.error as error:
        raise ValueError("a compressed array is damaged") from error
    if not unpacker.eof or len(content) != count * dtype.itemsize:
        raise ValueError("a compressed array does not have its stated shape")
    return np.frombuffer(content, dtype).reshape(value.shape)
