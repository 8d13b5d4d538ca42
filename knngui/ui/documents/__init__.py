"""The window's files."""

from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from knngui.files.scenes import read_scene
from knngui.ui.actions import Action

if TYPE_CHECKING:
    from knngui.ui.window import MainWindow


class Documents:
    """Opens files into a window."""

    def __init__(self, window: "MainWindow") -> None:
        self._window = window

    def actions(self) -> Iterator[Action]:
        yield Action("&File", "Quit", self._window.close, ["Ctrl+Q"])

    def open(self, path: str | PathLike[str]) -> None:
        self._window.store.reset(read_scene(Path(path)))

    def may_close(self) -> bool:
        return True
