"""Equality for values that may hold arrays: requests for work, and marks."""

import math
from typing import Any

import numpy as np

_PLAIN = {int, str, bool, type(None)}


def same(a: Any, b: Any) -> bool:
    """Whether two values are equal, looking inside arrays, sequences and dataclasses.

    NaN equals NaN. A dataclass with `eq=False` is the same only as itself.
    """
    if a is b:
        return True
    if (kind := type(a)) is not type(b):
        return isinstance(a, int | float) and isinstance(b, int | float) and a == b
    if kind in _PLAIN:
        return bool(a == b)
    if isinstance(a, float):
        return bool(a == b) or (math.isnan(a) and math.isnan(b))
    if kind is np.ndarray:
        return bool(a.shape == b.shape and a.tobytes() == b.tobytes())
    if isinstance(a, tuple | list):
        return len(a) == len(b) and all(map(same, a, b))
    if hasattr(kind, "__dataclass_fields__") and kind.__dataclass_params__.eq:
        return all(same(getattr(a, name), getattr(b, name)) for name in kind.__dataclass_fields__)
    return bool(a == b)
