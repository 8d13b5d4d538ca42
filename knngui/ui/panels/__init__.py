"""The panels, one folder each, and the list of them."""
