"""Compares values that may hold arrays, for which `==` gives no single yes or no.

This tells whether a request for work, or something drawn on a plot, has changed since last time.
"""

import math
from typing import Any

import numpy as np

_SIMPLE_TYPES = {int, str, bool, type(None)}


def same(a: Any, b: Any) -> bool:
    """Tell whether two values are equal, looking inside arrays, sequences and dataclasses.

    NaN equals NaN. A dataclass with `eq=False` is the same only as itself.
    """
    if a is b:
        return True
    kind = type(a)
    if kind is not type(b):  # Only numbers can be equal across types, as 1 and 1.0 are.
        return isinstance(a, int | float) and isinstance(b, int | float) and a == b
    if kind in _SIMPLE_TYPES:
        return bool(a == b)
    if isinstance(a, float):
        return bool(a == b) or (math.isnan(a) and math.isnan(b))
    if kind is np.ndarray:
        # Comparing the bytes is quick, and makes NaN equal to NaN.
        return bool(a.shape == b.shape and a.tobytes() == b.tobytes())
    if isinstance(a, tuple | list):
        return len(a) == len(b) and all(map(same, a, b))
    is_dataclass = hasattr(kind, "__dataclass_fields__")
    # `eq` is the dataclass's option that says whether it is compared field by field.
    if is_dataclass and kind.__dataclass_params__.eq:
        return all(same(getattr(a, name), getattr(b, name)) for name in kind.__dataclass_fields__)
    return bool(a == b)
