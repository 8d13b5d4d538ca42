"""What the names of columns usually mean."""

from knngui.files.tables.cells import words

_LABELS = frozenset({"label", "class", "target", "klasse", "classe", "clase", "klasa", "labels"})
_KINDS = frozenset(
    {"species", "variety", "category", "type", "group", "cluster", "outcome", "diagnosis", "kind"}
    | {"survived", "decision", "result"}
)
_IDS = frozenset({"id", "index", "idx", "no", "nr", "#", "row", "rownames", "obs", "lp", "unnamed"})

SURE_LABEL = 2


def label_strength(name: str) -> int:
    """`SURE_LABEL` for a name such as "label", 1 for "species" or "fruit_class", or else 0."""
    parts = words(name)
    if len(parts) == 1 and parts[0] in _LABELS:
        return SURE_LABEL
    return int(any(word in _LABELS or word in _KINDS for word in parts))


def names_an_id(name: str) -> bool:
    """Whether a name is one such as "Id", "customer_id", "Row no." or "Unnamed: 0"."""
    parts = [word for word in words(name) if not word.isdigit()]
    if not parts:
        return False
    return parts[0] == "id" or parts[-1] in ("id", "no", "nr") or set(parts) <= _IDS | {"number"}
