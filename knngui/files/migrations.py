"""Brings a scene's JSON from an earlier format to the present one.

It comes unchecked: a migration passes over what is malformed, for the reader to refuse.
"""

from typing import Any


def _from_1(scene: Any) -> None:
    """Points stood in place, as they still may."""


_MIGRATIONS = (_from_1,)
VERSION = len(_MIGRATIONS) + 1


def migrate(scene: Any, version: int) -> None:
    """Change a scene of format `version` in place."""
    for step in _MIGRATIONS[version - 1 :]:
        step(scene)
