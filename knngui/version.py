"""The installed version."""

from importlib import metadata


def version() -> str:
    """Return the app's name and version. Import this module late, since it is slow to load."""
    try:
        return f"knngui {metadata.version('knngui')}"
    except metadata.PackageNotFoundError:
        return "knngui (run from its source, not installed)"
