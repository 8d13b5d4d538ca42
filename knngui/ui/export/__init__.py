"""Pictures, animations and numbers of any view, as files."""

from knngui.ui.export.formats import export, export_curves

__all__ = ["export", "export_curves"]
