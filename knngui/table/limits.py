"""The limits on what a table holds."""

MAX_CLASSES = 100
"""How many different classes a label may have."""
MAX_WORDS = 10_000
"""How many different words (categories, such as red and blue) a feature may have."""
MAX_NAME = 200
"""How many characters of the name of a column or a class are kept."""
MAX_COORDINATE = 1e100
"""The largest absolute value of a number in a table."""
