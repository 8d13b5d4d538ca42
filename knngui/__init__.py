"""knngui: a desktop app for teaching k-nearest neighbours.

`knngui.show(X, y)` opens its window on your data.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from knngui.notebook import show

__all__ = ["show"]


def __getattr__(name: str) -> object:
    """Load `show` when it is first asked for, so that `import knngui` loads no NumPy and no Qt."""
    if name == "show":
        from knngui.notebook import show

        return show
    raise AttributeError(f"module 'knngui' has no attribute {name!r}")
