"""What a student has done so far: a tally for each kind of exercise, and the lesson's place.

`QSettings` is where Qt keeps small values on disk, from one run of the app to the next.
"""

from typing import NamedTuple

from PySide6.QtCore import QSettings

from knngui.ui.lesson.player import Player

_PLACE = "progress/built_in_step"
"""The key in the settings for the index of the step at which the built-in lesson resumes."""
_MOST_DIGITS = 9
"""A stored number with more digits than this is taken to be damaged."""


class Tally(NamedTuple):
    """The count of exercises `answered`, and of those that were `right` at the first try."""

    right: int = 0
    answered: int = 0


class Progress:
    """A student's tallies, and the place reached in the built-in lesson.

    These are never saved in the user's files. Unless `keep_in` is called, they are lost when the
    window closes.
    """

    def __init__(self, player: Player) -> None:
        self._player = player
        self._settings: QSettings | None = None
        self._numbers: dict[str, int] = {}
        player.built_in_place_changed.connect(self._note_place)

    def keep_in(self, settings: QSettings) -> None:
        """Go on from the progress of earlier runs, and keep it in `settings` from now on."""
        self._settings = settings
        self._player.resume_built_in_at(self._read(_PLACE))

    def tally(self, kind: str) -> Tally:
        """Return the tally for a kind of exercise. It never has more right than answered."""
        answered = self._read(f"progress/{kind}/answered")
        return Tally(min(self._read(f"progress/{kind}/right"), answered), answered)

    def count(self, kind: str, is_right: bool) -> None:
        """Add the first answer to an exercise to the tally of its kind."""
        before = self.tally(kind)
        right = before.right + 1 if is_right else before.right
        self._write_tally(kind, Tally(right, before.answered + 1))

    def clear(self, kind: str) -> None:
        """Set the tally for a kind of exercise back to zero."""
        self._write_tally(kind, Tally())

    def _note_place(self, index: int) -> None:
        """Remember the index of the step that was reached in the built-in lesson."""
        self._write(_PLACE, index)

    def _write_tally(self, kind: str, tally: Tally) -> None:
        """Keep both numbers of the tally for a kind of exercise."""
        self._write(f"progress/{kind}/right", tally.right)
        self._write(f"progress/{kind}/answered", tally.answered)

    def _read(self, key: str) -> int:
        """Return the whole number that is kept under `key`, or 0 if it is missing or damaged."""
        if self._settings is None:
            return self._numbers.get(key, 0)
        text = str(self._settings.value(key))
        return int(text) if text.isdecimal() and len(text) <= _MOST_DIGITS else 0

    def _write(self, key: str, number: int) -> None:
        """Keep a number in the settings, or only in memory if there are none."""
        if self._settings is None:
            self._numbers[key] = number
        else:
            self._settings.setValue(key, number)
