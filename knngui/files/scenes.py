"""Scenes as .knn files: JSON with a format version."""

import hashlib
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from knngui.files.atomic import replacing
from knngui.files.migrations import VERSION, migrate
from knngui.files.source import check_size, read_bytes
from knngui.files.stored import Data, check_declared_sizes, from_json, key_of, to_json
from knngui.model.knn.rule import Rule
from knngui.scene.scene import Scene, finished
from knngui.scene.slides import PAGE_VIEW
from knngui.scene.unused import Unused
from knngui.table.errors import FileError, about, quoted, some

SUFFIX = ".knn"
FORMAT = "knngui scene"
MAX_BYTES = 500 * 10**6
_MOST_OBJECTS = 30_000
"""Far more than the longest lesson needs. Each takes time to check, so they are counted first."""


class _Envelope(msgspec.Struct):
    format: str
    version: int
    scene: msgspec.Raw = msgspec.Raw(b"null")
    data: dict[str, msgspec.Raw] = {}


def is_scene(path: Path) -> bool:
    """Whether a file is meant as a scene, where any other is a table."""
    return path.suffix.lower() == SUFFIX


def fingerprint(path: Path) -> str | None:
    """Changes whenever the file's content does. None if there is no file to read."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None


def described(unused: list[Unused]) -> str:
    """Data that nothing uses, as in: the table "a.csv"; the column "pay" of "b.csv"."""
    parts = []
    for table in dict.fromkeys(each.table for each in unused):
        columns = [quoted(each.column) for each in unused if each.table == table and each.column]
        if table is None:
            parts.append("points of your own, in lesson steps that show another view")
        elif columns:
            noun = "column" if len(columns) == 1 else "columns"
            parts.append(f"the {noun} {some(columns)} of {quoted(table)}")
        else:
            parts.append(f"the table {quoted(table)}")
    return "; ".join(parts)


def write_scene(path: Path, scene: Scene, data_folder: Path | None = None) -> None:
    """Save a scene, replacing any older file in one step.

    With a `data_folder` the scene's data go there, where they are written only if they are new.
    """
    used: dict[str, Data] = {}
    settings = _plain(_without_unseen_slides(scene), used)
    if data_folder is None:
        stored = {key: to_json(data) for key, data in used.items()}
        with about(path.name):
            check_declared_sizes(stored)  # A file that could not be opened is not written.
        _write(path, settings, stored)
        return
    for key, data in used.items():
        if not (data_folder / f"{key}.json").exists():
            with replacing(data_folder / f"{key}.json") as temporary:
                temporary.write_bytes(msgspec.json.encode(to_json(data)))
    _write(path, settings, {})
    for old in data_folder.glob("*.json"):
        if old.stem not in used:
            old.unlink()


def read_scene(path: Path, data_folder: Path | None = None) -> Scene:
    """Open a scene, checking every value in it."""
    content = read_bytes(path, MAX_BYTES).removeprefix(b"\xef\xbb\xbf")  # Notepad's mark.
    with about(path.name):
        envelope = _envelope(content)
        with _naming_the_value():
            settings = msgspec.json.decode(envelope.scene)
            stored = {key: msgspec.json.decode(raw) for key, raw in envelope.data.items()}
            check_declared_sizes([settings, stored])
            for each in data_folder.glob("*.json") if data_folder else ():
                stored[each.stem] = msgspec.json.decode(read_bytes(each, MAX_BYTES))

        built: dict[tuple[type, str], Data] = {}

        def data(kind: type[Data], value: Any) -> Data:
            """Data stand in place, or are given by their key."""
            if not isinstance(value, str):
                return from_json(kind, value)
            if value not in stored:
                raise ValueError(f"there are no data called {value!r}")
            if (kind, value) not in built:
                built[kind, value] = from_json(kind, stored[value])
            return built[kind, value]

        with _naming_the_value():
            migrate(settings, envelope.version, stored)
            # Only the lax mode reads "inf" as a number.
            scene = msgspec.convert(settings, Scene, dec_hook=data, strict=False)
    lesson = tuple(step.but(scene=finished(step.scene)) for step in scene.lesson)
    return finished(scene.but(lesson=lesson))


def _envelope(content: bytes) -> _Envelope:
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
    # The texts of a table may hold braces too, so the data are counted by their keys.
    if bytes(envelope.scene).count(b"{") + len(envelope.data) > _MOST_OBJECTS:
        raise FileError(f"It has more parts than the limit of {_MOST_OBJECTS:,}.")
    return envelope


@contextmanager
def _naming_the_value() -> Iterator[None]:
    try:
        yield
    except (ValueError, ArithmeticError, RecursionError) as error:
        reason = re.sub(r" - at `\$\.?(.*)`$", r", at \1", str(error)).replace("`", "")
        raise FileError(f"It holds a value that cannot be used: {reason[:300]}.") from error


def _without_unseen_slides(scene: Scene) -> Scene:
    """The scene with only the slides that it shows, since it is often handed to a class.

    A step that was made from a slide's step still holds that slide behind its own view.
    """
    if scene.view != PAGE_VIEW:
        scene = scene.but(slides=scene.slides.but(page=None))
    lesson = tuple(step.but(scene=_without_unseen_slides(step.scene)) for step in scene.lesson)
    return scene.but(lesson=lesson)


def _plain(value: object, used: dict[str, Data]) -> Any:
    """A part of a scene as JSON's values. Data are given by their key, and added to `used`."""
    if isinstance(value, Data):
        key = next((key for key, data in used.items() if data is value), None) or key_of(value)
        used[key] = value
        return key
    if isinstance(value, msgspec.Struct):
        return {name: _plain(part, used) for name, part in msgspec.structs.asdict(value).items()}
    if isinstance(value, Rule):
        return {name: _plain(part, used) for name, part in asdict(value).items()}
    if isinstance(value, tuple):
        return [_plain(part, used) for part in value]
    if isinstance(value, str):  # Half of a surrogate pair has no UTF-8.
        return value.encode(errors="replace").decode()
    plain = value.item() if isinstance(value, np.generic) else value
    return "inf" if plain == math.inf else plain


def _write(path: Path, settings: Any, data: dict[str, Any]) -> None:
    document = {"format": FORMAT, "version": VERSION, "scene": settings, "data": data}
    content = _laid_out(document, b"\n") + b"\n"
    check_size(len(content), "The scene, with its data,", MAX_BYTES)
    with replacing(path) as temporary:
        temporary.write_bytes(content)


def _laid_out(value: Any, indent: bytes) -> bytes:
    """JSON with a line for each setting, and each list of plain values on one line."""
    encode, inner = msgspec.json.encode, indent + b"  "
    if value and isinstance(value, dict):
        lines = [
            inner + encode(key) + b": " + _laid_out(item, inner) for key, item in value.items()
        ]
        return b"{" + b",".join(lines) + indent + b"}"
    if value and isinstance(value, list) and isinstance(value[0], dict):
        return b"[" + b",".join(inner + _laid_out(item, inner) for item in value) + indent + b"]"
    return encode(value)
