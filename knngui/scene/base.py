"""The base of every part of a scene, the bounded field types, and access by dotted path."""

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

Seed = Annotated[int, Meta(ge=0, le=MAX_SEED)]
Label = Annotated[int, Meta(ge=0, lt=MAX_CLASSES)]
Share = Annotated[float, Meta(ge=0, le=1)]
Name = Annotated[str, Meta(max_length=MAX_NAME)]
Coordinate = Annotated[float, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Edge = Annotated[float, Meta(ge=-MAX_VIEW, le=MAX_VIEW)]
Spot = tuple[Coordinate, Coordinate]
_USUAL = Rule()


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A frozen part of a scene.

    The bounds in its fields' types, and a `ValueError` from `__post_init__`, refuse a bad file.
    `__post_init__` also runs on every edit, and the control that made the edit shows its message.
    """

    fleeting: ClassVar[tuple[str, ...]] = ()
    """Fields, such as a camera, that are saved but make no undo step and no unsaved mark."""

    indices: ClassVar[dict[str, str]] = {}
    """Fleeting fields that point into another field, and mean nothing once that has changed."""

    def but(self, **changes: Any) -> Self:
        """A checked copy with some fields changed."""
        return type(self)(**{**msgspec.structs.asdict(self), **changes})


class HasRule(Settings, frozen=True):
    """Settings with a field `rule`, of which their views may offer only a part."""

    most_k: ClassVar[int] = MAX_K
    least_p: ClassVar[float] = 0.0
    choices: ClassVar[tuple[str, ...]] = ("k", "p", "weights")
    """The parts of the rule that can be set. The others keep their defaults."""

    def __post_init__(self) -> None:
        rule: Rule = get(self, "rule")
        if rule.k > self.most_k:
            raise ValueError(f"k can be at most {self.most_k:,}, not {rule.k:,}")
        if rule.p < self.least_p:
            raise ValueError(f"p must be at least {self.least_p:g}, not {rule.p:g}")
        for name in ("p", "weights"):
            if name not in self.choices and getattr(rule, name) != getattr(_USUAL, name):
                raise ValueError(f"there is no {name} to set")

    def with_rule(self, **changes: Any) -> Self:
        """A checked copy with another k, p or weights."""
        return self.but(rule=get(self, "rule").but(**changes))


class Box(NamedTuple):
    """A rectangle in data coordinates."""

    left: Edge
    right: Edge
    bottom: Edge
    top: Edge


S = TypeVar("S", bound=Settings)


def get(settings: Settings, path: str) -> Any:
    """The value at a dotted path, such as "playground.rule.k"; a number indexes a tuple."""
    return reduce(_child, path.split("."), settings)


def put(settings: S, path: str, value: Any) -> S:
    """A copy of `settings` with the value at a dotted path changed."""
    changed: S = _replaced(settings, path.split("."), value)
    return changed


def _child(parent: Any, name: str) -> Any:
    return parent[int(name)] if name.isdigit() else getattr(parent, name)


def _replaced(parent: Any, names: list[str], value: Any) -> Any:
    if not names:
        return value
    name, *rest = names
    child = _replaced(_child(parent, name), rest, value)
    if name.isdigit():
        return (*parent[: int(name)], child, *parent[int(name) + 1 :])
    return parent.but(**{name: child})


def same_work(a: Settings, b: Settings) -> bool:
    """Whether two values differ in fleeting fields at most."""
    for name in a.__struct_fields__:
        x, y = getattr(a, name), getattr(b, name)
        if x is y or name in a.fleeting:
            continue
        if not (same_work(x, y) if _both_settings(x, y) else x == y):
            return False
    return True


def travel(now: S, start: S, end: S) -> S:
    """Undo or redo the step from `start` to `end`, keeping the fleeting fields it left alone."""
    kept = {}
    for name in now.__struct_fields__:
        present, before, after = (getattr(settings, name) for settings in (now, start, end))
        if name in now.fleeting:
            target = now.indices.get(name)
            if before == after and (target is None or get(now, target) == get(end, target)):
                kept[name] = present
        elif _both_settings(present, before) and _both_settings(before, after):
            kept[name] = travel(present, before, after)
    return end.but(**kept)


def _both_settings(a: object, b: object) -> bool:
    return isinstance(a, Settings) and type(a) is type(b)
