"""Equality for values that may hold arrays: requests for work, and marks."""

from typing import Any

import numpy as np

_PLAIN = {int, float, str, bool, type(None)}
LARGE = 2**23
"""Bytes. Larger arrays are never read: they are the same only if they lie in the same memory."""


def same(a: Any, b: Any) -> bool:
    """Whether two values are equal, looking inside arrays, sequences and dataclasses."""
    if a is b:
        return True
    if (kind := type(a)) is not type(b):
        return isinstance(a, int | float) and isinstance(b, int | float) and a == b
    if kind in _PLAIN:
        return bool(a == b)
    if kind is np.ndarray and a.nbytes > LARGE:
        return bool(a.__array_interface__ == b.__array_interface__)
    if kind is np.ndarray:
        return bool(a.shape == b.shape and a.tobytes() == b.tobytes())  # So that NaN equals NaN.
    if isinstance(a, tuple | list):
        return len(a) == len(b) and all(map(same, a, b))
    if hasattr(kind, "__dataclass_fields__"):
        return all(same(getattr(a, name), getattr(b, name)) for name in kind.__dataclass_fields__)
    return bool(a == b)
