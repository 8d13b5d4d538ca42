"""Scenes and tables, to and from disk. No Qt."""
