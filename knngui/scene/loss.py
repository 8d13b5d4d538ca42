"""The panel's settings."""

from knngui.scene.base import Settings


class LossSettings(Settings, frozen=True):
    """The panel's settings."""
