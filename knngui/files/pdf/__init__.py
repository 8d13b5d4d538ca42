"""Slides as PDF pages: cutting them out of a file, drawing them, and copying them."""
