"""Saves and opens scenes as .knn files, which are JSON with a format version.

A *scene* is everything that the window shows. It may hold a lesson, whose *steps* (pages) each have
a scene of their own. The *settings* are written in full. The *data* (points, tables and slides) are
written once each, and the settings refer to them by a key. The library msgspec turns JSON into
typed objects, and checks each value as it does so.
"""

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
from knngui.table.errors import FileError, about, quoted, some_columns

SUFFIX = ".knn"
FORMAT = "knngui scene"
MAX_BYTES = 500 * 10**6
_MOST_OBJECTS = 30_000
"""The most JSON objects that a file may have, which is far more than the longest lesson needs.

Each object takes time to check, so they are counted first.
"""
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"
"""Notepad may put these bytes at the start of a file."""
_PATH_IN_AN_ERROR = re.compile(r" - at `\$\.?(.*)`$")
"""The end of msgspec's message, such as " - at `$.playground.k`". The group is playground.k."""


class _Envelope(msgspec.Struct):
    """The outer level of a file. The rest stays unparsed until the version has been checked."""

    format: str
    version: int
    scene: msgspec.Raw = msgspec.Raw(b"null")
    data: dict[str, msgspec.Raw] = {}


def is_scene(path: Path) -> bool:
    """Tell by its suffix whether a file is a scene. Any other file is read as a table."""
    return path.suffix.lower() == SUFFIX


def fingerprint(path: Path) -> str | None:
    """Return a hash of a file's content, to notice changes; or None if it cannot be read."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None


def described(unused: list[Unused]) -> str:
    """Name some unused data for the user, as in: the table "a.csv"; the column "pay" of "b.csv".

    Unused data would be saved with the scene, although the scene does not show them.
    """
    parts = []
    for table in dict.fromkeys(item.table for item in unused):
        columns = [quoted(item.column) for item in unused if item.table == table and item.column]
        if table is None:
            parts.append("points of your own, in lesson steps that show another view")
        elif columns:
            parts.append(f"the {some_columns(columns)} of {quoted(table)}")
        else:
            parts.append(f"the table {quoted(table)}")
    return "; ".join(parts)


def write_scene(path: Path, scene: Scene, data_folder: Path | None = None) -> None:
    """Save a scene, replacing any older file in one step.

    The automatic safety copies give a `data_folder`. The data then go there, and are written only
    if they are new. Data files in that folder which the scene does not use are deleted.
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
    """Open a scene, checking every value in it.

    Give the `data_folder` if the scene was saved with one. A file of an older format is converted.
    """
    content = read_bytes(path, MAX_BYTES).removeprefix(_BYTE_ORDER_MARK)
    with about(path.name):
        envelope = _envelope(content)
        with _naming_the_value():
            settings = msgspec.json.decode(envelope.scene)
            stored = {key: msgspec.json.decode(raw) for key, raw in envelope.data.items()}
            check_declared_sizes([settings, stored])
            if data_folder:
                for file in data_folder.glob("*.json"):
                    stored[file.stem] = msgspec.json.decode(read_bytes(file, MAX_BYTES))

        built: dict[tuple[type, str], Data] = {}

        def data(kind: type[Data], value: Any) -> Data:
            """Build data from their JSON, or from their key. Each key is built only once."""
            if not isinstance(value, str):
                return from_json(kind, value)
            if value not in stored:
                raise ValueError(f"there are no data called {value!r}")
            if (kind, value) not in built:
                built[kind, value] = from_json(kind, stored[value])
            return built[kind, value]

        with _naming_the_value():
            migrate(settings, envelope.version, stored)
            # msgspec calls `data` for points, tables and slides. JSON has no infinity, so it is
            # saved as the text "inf", which msgspec reads as a number only with strict=False.
            scene = msgspec.convert(settings, Scene, dec_hook=data, strict=False)
    # `finished` brings the scaling of the playground's axes up to date with its points.
    lesson = tuple(step.but(scene=finished(step.scene)) for step in scene.lesson)
    return finished(scene.but(lesson=lesson))


def _envelope(content: bytes) -> _Envelope:
    """Read a file's outer level. Refuse it if it is no scene, is too new or has too many parts."""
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
    # Each JSON object starts with a brace, so counting braces is a quick way to count objects. That
    # does not work for the data, because a table's texts may hold braces. Each key counts as one.
    if bytes(envelope.scene).count(b"{") + len(envelope.data) > _MOST_OBJECTS:
        raise FileError(f"It has more parts than the limit of {_MOST_OBJECTS:,}.")
    return envelope


@contextmanager
def _naming_the_value() -> Iterator[None]:
    """Turn an error about a bad value in the block into a `FileError` that says where it is."""
    try:
        yield
    except (ValueError, ArithmeticError, RecursionError) as error:
        reason = _PATH_IN_AN_ERROR.sub(r", at \1", str(error)).replace("`", "")
        raise FileError(f"It holds a value that cannot be used: {reason[:300]}.") from error


def _without_unseen_slides(scene: Scene) -> Scene:
    """Remove the slides that a scene does not show, since its file is often given to students.

    A step that was copied from a step with a slide still holds that slide, even if it shows another
    view.
    """
    if scene.view != PAGE_VIEW:  # Only this view shows a slide (a page of a PDF).
        scene = scene.but(slides=scene.slides.but(page=None))
    lesson = tuple(step.but(scene=_without_unseen_slides(step.scene)) for step in scene.lesson)
    return scene.but(lesson=lesson)


def _plain(value: object, used: dict[str, Data]) -> Any:
    """Turn a part of a scene into JSON's values. Data become their key, and are added to `used`."""
    if isinstance(value, Data):
        # Working out a key is slow, so data that were met before keep theirs.
        key = next((key for key, data in used.items() if data is value), None)
        if key is None:
            key = key_of(value)
        used[key] = value
        return key
    if isinstance(value, msgspec.Struct):
        return {name: _plain(part, used) for name, part in msgspec.structs.asdict(value).items()}
    if isinstance(value, Rule):  # k-NN's settings are a dataclass, and not a Struct.
        return {name: _plain(part, used) for name, part in asdict(value).items()}
    if isinstance(value, tuple):
        return [_plain(part, used) for part in value]
    if isinstance(value, str):  # A character that UTF-8 cannot write becomes "?".
        return value.encode(errors="replace").decode()
    plain = value.item() if isinstance(value, np.generic) else value
    return "inf" if plain == math.inf else plain


def _write(path: Path, settings: Any, data: dict[str, Any]) -> None:
    """Write the settings and the data as one file, unless it would be too large to open."""
    document = {"format": FORMAT, "version": VERSION, "scene": settings, "data": data}
    content = _laid_out(document, b"\n") + b"\n"
    check_size(len(content), "The scene, with its data,", MAX_BYTES)
    with replacing(path) as temporary:
        temporary.write_bytes(content)


def _laid_out(value: Any, indent: bytes) -> bytes:
    """Encode JSON with a line for each setting, and each list of plain values on one line.

    `indent` is a line break with the spaces of the present level.
    """
    encode = msgspec.json.encode
    inner = indent + b"  "
    if value and isinstance(value, dict):
        lines = [
            inner + encode(key) + b": " + _laid_out(item, inner) for key, item in value.items()
        ]
        return b"{" + b",".join(lines) + indent + b"}"
    if value and isinstance(value, list) and isinstance(value[0], dict):
        return b"[" + b",".join(inner + _laid_out(item, inner) for item in value) + indent + b"]"
    return encode(value)
