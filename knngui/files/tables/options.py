"""What the user can say about a file, where it does not speak for itself."""

from typing import NamedTuple


class Options(NamedTuple):
    """Each is empty unless it was given."""

    sheet: str = ""
    encoding: str = ""
    decimal: str = ""
    """A point or a comma."""
    missing: str = ""
    """One more spelling of a missing value."""
    labels: str = ""
    """Either "keep", to take labels as written, or "merge", to ignore their letter case."""
