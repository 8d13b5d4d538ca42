"""The widgets that show a page, and the mouse and keys that act on it.

A *page* holds the plots, the figures and the caption that the window shows at one moment.
"""
