"""The widgets that show a page, and the mouse and keys that act on it."""
