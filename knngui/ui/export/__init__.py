"""Pictures, animations and numbers of any view, as files."""

from knngui.ui.export.formats import export

__all__ = ["export"]
