"""The installed version."""

from importlib import metadata


def version() -> str:
    """The app's name and version. Import this late: the look-up is slow to load."""
    try:
        return f"knngui {metadata.version('knngui')}"
    except metadata.PackageNotFoundError:
        return "knngui (run from its source, not installed)"
