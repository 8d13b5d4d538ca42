"""Scenes as .knn files: JSON with a format version."""

import math
import re
import time
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from knngui.files.atomic import replacing
from knngui.files.errors import FileError, about
from knngui.files.source import check_size, read_bytes
from knngui.scene.points import Points
from knngui.scene.scene import Scene

SUFFIX = ".knn"
FORMAT = "knngui scene"
VERSION = 1
_MOST_OBJECTS = 30_000
"""Far more than the longest lesson needs. Each takes time to check, so they are counted first."""
_RUN = 4_096
"""How many numbers are encoded at a time."""


class _Envelope(msgspec.Struct):
    format: str
    version: int
    scene: msgspec.Raw = msgspec.Raw(b"null")


class _Columns(msgspec.Struct, forbid_unknown_fields=True):
    x: list[float]
    y: list[float]
    labels: list[int]


def is_scene(path: Path) -> bool:
    """Whether a file is meant as a scene, where any other is a table."""
    return path.suffix.lower() == SUFFIX


def write_scene(path: Path, scene: Scene) -> None:
    """Save a scene, replacing any older file in one step."""
    envelope = {"format": FORMAT, "version": VERSION, "scene": scene}
    pieces = _json(envelope, b"\n")
    check_size(sum(map(len, pieces)) + 1, "The scene, with the points of its lesson steps,")
    with replacing(path) as temporary, temporary.open("wb") as file:
        file.writelines([*pieces, b"\n"])


def read_scene(path: Path) -> Scene:
    """Open a scene, checking every value in it."""
    content = read_bytes(path).removeprefix(b"\xef\xbb\xbf")  # Notepad may add this mark.
    with about(path.name):
        try:
            envelope = msgspec.json.decode(content, type=_Envelope)
        except msgspec.ValidationError as error:
            raise FileError("It is not a knngui scene.") from error
        except (ValueError, RecursionError) as error:
            raise FileError(f"It is damaged, or not a knngui scene: {error}.") from error
        if envelope.format != FORMAT or envelope.version < 1:
            raise FileError("It is not a knngui scene.")
        if envelope.version > VERSION:
            raise FileError(
                f"It is in the newer format {envelope.version}, and this knngui reads up to "
                f"format {VERSION}. Update knngui to open it."
            )
        if content.count(b"{") > _MOST_OBJECTS:
            raise FileError(f"It has more parts than the limit of {_MOST_OBJECTS:,}.")
        try:
            # Only the lax mode reads "inf" as a number.
            scene = msgspec.json.decode(envelope.scene, type=Scene, dec_hook=_points, strict=False)
        except (ValueError, ArithmeticError, RecursionError) as error:
            reason = re.sub(r" - at `\$\.?(.*)`$", r", at \1", str(error)).replace("`", "")
            raise FileError(f"It holds a value that cannot be used: {reason[:300]}.") from error
    return scene


def _points(kind: type, value: Any) -> Points:
    columns = msgspec.convert(value, _Columns)
    if len(columns.x) != len(columns.y):
        raise ValueError("x and y differ in length")
    return Points(np.column_stack([columns.x, columns.y]), columns.labels)


def _json(value: object, indent: bytes) -> list[bytes]:
    """JSON with a line for each setting, and each list of plain values on one line."""
    if isinstance(value, Points):
        value = {"x": value.xy[:, 0], "y": value.xy[:, 1], "labels": value.labels}
    elif isinstance(value, msgspec.Struct):
        value = msgspec.structs.asdict(value)
    if isinstance(value, np.ndarray):
        return _array(value)
    inner = indent + b"  "
    if isinstance(value, dict) and value:
        items = [
            [inner, msgspec.json.encode(key), b": ", *_json(item, inner)]
            for key, item in value.items()
        ]
        return [b"{", *_joined(items, b","), indent, b"}"]
    if isinstance(value, tuple | list):
        if any(isinstance(item, msgspec.Struct) for item in value):
            return [b"[", *_joined([[inner, *_json(i, inner)] for i in value], b","), indent, b"]"]
        return [b"[", *_joined([_json(item, inner) for item in value], b", "), b"]"]
    plain = value.item() if isinstance(value, np.generic) else value
    if isinstance(plain, str):  # Half of a surrogate pair has no UTF-8.
        plain = plain.encode(errors="replace").decode()
    return [msgspec.json.encode("inf" if plain == math.inf else plain)]


def _array(values: NDArray[Any]) -> list[bytes]:
    """In short runs, between which a thread that saves lets the window's thread go first."""
    runs = []
    for start in range(0, len(values), _RUN):
        runs.append([msgspec.json.encode(values[start : start + _RUN].tolist())[1:-1]])
        time.sleep(0)
    return [b"[", *_joined(runs, b","), b"]"]


def _joined(items: list[list[bytes]], separator: bytes) -> list[bytes]:
    return [piece for item in items for piece in (separator, *item)][1:]
