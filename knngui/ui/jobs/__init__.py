"""Runs computations away from the GUI thread."""
