"""The limits on what a table holds."""

MAX_CLASSES = 100
MAX_WORDS = 10_000
"""How many different words a feature may have."""
MAX_NAME = 200
MAX_COORDINATE = 1e100
