"""The window and its start-up. This is the only package of `ui` that may import all the others."""
