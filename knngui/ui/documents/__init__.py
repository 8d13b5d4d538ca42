"""The window's files: opening, saving, and keeping unsaved work safe."""

from knngui.ui.documents.documents import Documents

__all__ = ["Documents"]
