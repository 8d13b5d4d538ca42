"""What a student has done so far: a tally for each kind of exercise, and the lesson's place."""

from typing import NamedTuple

from PySide6.QtCore import QSettings

from knngui.ui.lesson.player import Player

_PLACE = "progress/built_in_step"


class Tally(NamedTuple):
    """How many exercises were `answered`, and how many of those were `right` at the first try."""

    right: int = 0
    answered: int = 0


class Progress:
    """Belongs to the student and never to a scene. Without `keep_in`, it ends with the window."""

    def __init__(self, player: Player) -> None:
        self._player = player
        self._settings: QSettings | None = None
        self._numbers: dict[str, int] = {}
        player.built_in_place_changed.connect(self._note_place)

    def keep_in(self, settings: QSettings) -> None:
        """Take up the progress of earlier runs, and keep it in `settings` from now on."""
        self._settings = settings
        self._player.resume_built_in_at(self._read(_PLACE))

    def tally(self, kind: str) -> Tally:
        answered = self._read(f"progress/{kind}/answered")
        return Tally(min(self._read(f"progress/{kind}/right"), answered), answered)

    def count(self, kind: str, is_right: bool) -> None:
        """Add the first answer to an exercise to the tally of its kind."""
        before = self.tally(kind)
        self._write_tally(kind, Tally(before.right + int(is_right), before.answered + 1))

    def clear(self, kind: str) -> None:
        self._write_tally(kind, Tally())

    def _note_place(self, index: int) -> None:
        self._write(_PLACE, index)

    def _write_tally(self, kind: str, tally: Tally) -> None:
        self._write(f"progress/{kind}/right", tally.right)
        self._write(f"progress/{kind}/answered", tally.answered)

    def _read(self, key: str) -> int:
        """The whole number that is kept under `key`, or 0 if it is missing or damaged."""
        if self._settings is None:
            return self._numbers.get(key, 0)
        text = str(self._settings.value(key))
        return int(text) if text.isdecimal() and len(text) < 10 else 0

    def _write(self, key: str, number: int) -> None:
        if self._settings is None:
            self._numbers[key] = number
        else:
            self._settings.setValue(key, number)
