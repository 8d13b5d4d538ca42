"""Reads and writes tables, and scenes (all that the window shows). Nothing here uses Qt."""
