"""The base class of every part of a scene, the bounded field types, and access by dotted path.

A scene is one frozen value that holds all that the app shows. An edit makes a changed copy. A field
is "fleeting" if a change to it is no change to the user's work. An example is the camera, which is
the part of a plot that is in view.
"""

from functools import reduce
from typing import Annotated, Any, ClassVar, NamedTuple, Self, TypeVar

import msgspec
from msgspec import Meta

from knngui.model.knn.rule import Rule
from knngui.table.limits import MAX_COORDINATE as MAX_COORDINATE
from knngui.table.limits import MAX_NAME as MAX_NAME

MAX_POINTS = 200_000
MAX_CLASSES = 10
MAX_K = 1_000
MAX_SEED = 999_999
MAX_VIEW = 1e120
"""A view may reach past the farthest point, but its sides must still multiply without overflow."""

# msgspec checks these bounds when it reads a file: ge is ≥, le is ≤, and lt is <.
Seed = Annotated[int, Meta(ge=0, le=MAX_SEED)]
Label = Annotated[int, Meta(ge=0, lt=MAX_CLASSES)]
Share = Annotated[float, Meta(ge=0, le=1)]
"""A fraction of a whole, from 0 to 1."""
Name = Annotated[str, Meta(max_length=MAX_NAME)]
Coordinate = Annotated[float, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Edge = Annotated[float, Meta(ge=-MAX_VIEW, le=MAX_VIEW)]
"""The coordinate of one side of a `Box`."""
Spot = tuple[Coordinate, Coordinate]
"""A place (x, y) in the data's units."""
_DEFAULT_RULE = Rule()


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A frozen part of a scene.

    The bounds in its fields' types, and a `ValueError` from `__post_init__`, refuse a bad file.
    `__post_init__` also runs on every edit, and the control that made the edit shows its message.
    """

    fleeting: ClassVar[tuple[str, ...]] = ()
    """Fields, such as a camera, that are saved, but whose changes need no undo and no saving."""

    indices: ClassVar[dict[str, str]] = {}
    """Fleeting fields that point into another field, and mean nothing once that has changed.

    For example, {"selected": "points"} says that `selected` is an index into `points`.
    """

    def but(self, **changes: Any) -> Self:
        """Return a checked copy with some fields changed."""
        return type(self)(**{**msgspec.structs.asdict(self), **changes})


class HasRule(Settings, frozen=True):
    """Settings with a field `rule`: k, the exponent p of the distance, and the votes' weights."""

    most_k: ClassVar[int] = MAX_K
    least_p: ClassVar[float] = 0.0
    choices: ClassVar[tuple[str, ...]] = ("k", "p", "weights")
    """The parts of the rule that can be set. The others keep their defaults."""

    def __post_init__(self) -> None:
        """Refuse a rule that is out of bounds, or that sets a part which is not in `choices`."""
        rule: Rule = get(self, "rule")
        if rule.k > self.most_k:
            raise ValueError(f"k can be at most {self.most_k:,}, not {rule.k:,}")
        if rule.p < self.least_p:
            raise ValueError(f"p must be at least {self.least_p:g}, not {rule.p:g}")
        for name in ("p", "weights"):
            if name not in self.choices and getattr(rule, name) != getattr(_DEFAULT_RULE, name):
                raise ValueError(f"there is no {name} to set")

    def with_rule(self, **changes: Any) -> Self:
        """Return a checked copy with another k, p or weights."""
        return self.but(rule=get(self, "rule").but(**changes))


class Box(NamedTuple):
    """A rectangle in data coordinates."""

    left: Edge
    right: Edge
    bottom: Edge
    top: Edge


S = TypeVar("S", bound=Settings)


def get(settings: Settings, path: str) -> Any:
    """Return the value at a dotted path, such as "playground.rule.k". A number indexes a tuple."""
    return reduce(_child, path.split("."), settings)


def put(settings: S, path: str, value: Any) -> S:
    """Return a copy of `settings` with the value at a dotted path changed.

    Settings are frozen, so each object along the path is copied. All the others are reused.
    """
    changed: S = _replaced(settings, path.split("."), value)
    return changed


def _child(parent: Any, name: str) -> Any:
    """Return the field with this name, or the item of a tuple if the name is a number."""
    return parent[int(name)] if name.isdigit() else getattr(parent, name)


def _replaced(parent: Any, names: list[str], value: Any) -> Any:
    """Return a copy of `parent` that holds `value` at the end of the path `names`."""
    if not names:
        return value
    name, *rest = names
    child = _replaced(_child(parent, name), rest, value)
    if name.isdigit():
        index = int(name)
        return (*parent[:index], child, *parent[index + 1 :])
    return parent.but(**{name: child})


def same_work(a: Settings, b: Settings) -> bool:
    """Tell whether two settings are equal, if their fleeting fields are ignored.

    This decides whether a change makes an undo step, and whether there is unsaved work.
    """
    for name in a.__struct_fields__:
        in_a, in_b = getattr(a, name), getattr(b, name)
        if in_a is in_b or name in a.fleeting:
            continue
        is_same = same_work(in_a, in_b) if _both_settings(in_a, in_b) else in_a == in_b
        if not is_same:
            return False
    return True


def travel(now: S, start: S, end: S) -> S:
    """Return the settings after an undo or a redo, which leads from `start` to `end`.

    The result is `end`, except for the fleeting fields that are equal in `start` and `end`. Such
    a field keeps the value that it has `now`. So undoing an edit does not move the camera back.
    """
    kept = {}
    for name in now.__struct_fields__:
        present = getattr(now, name)
        before, after = getattr(start, name), getattr(end, name)
        if name in now.fleeting:
            # An index, such as the selected point, is kept only if what it points into stays.
            target = now.indices.get(name)
            if before == after and (target is None or get(now, target) == get(end, target)):
                kept[name] = present
        elif _both_settings(present, before) and _both_settings(before, after):
            kept[name] = travel(present, before, after)
    return end.but(**kept)


def _both_settings(a: object, b: object) -> bool:
    """Tell whether two values are settings of the same class."""
    return isinstance(a, Settings) and type(a) is type(b)
