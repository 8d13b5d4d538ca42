"""What the text of one cell says: a number, a missing value or a name."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

MISSING = frozenset(
    {"", "?", ".", "-", "--", "–", "—", "\\N", "<NA>", "NaT"}
    | {"NA", "N/A", "n/a", "N.A.", "n.a.", "NaN", "nan", "NAN", "null", "NULL"}
    | {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"}
)
_PLAIN_SIGNS = str.maketrans("−–－＋．，’\u00a0\u2009\u202f", "---+.,'   ")
_NUMBER = re.compile(
    r"""(?P<sign>[-+]?) (?P<currency>[$€£¥₹]?) \ ? (?P<late_sign>(?<=[$€£¥₹])-)?
    (?P<digits>
        [1-9]\d{0,2} (?P<group>[,.'\ ]) \d{3} (?:(?P=group)\d{3})* (?:(?!(?P=group))[.,]\d+)?
        | \d+ (?:\.\d*|,\d+)? | [.,]\d+ )
    (?P<exponent>[eE][-+]?\d+)? (?P<last_sign>-)?
    \ ? (?P<unit>[%‰$€£¥₹℃] | °[CF]? | [^\W\d_]{1,5} (?:/[^\W\d_]{1,3})? [²³]? )?""",
    re.VERBOSE,
)
_PLAIN = re.compile(r"-?[0-9]{1,30}(?:([.,])(?:[0-9]{4,30}|[0-9]{1,2}))?")
_TWO_WAYS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")
_INVISIBLE = re.compile(r"[\u200b\ufeff\ud800-\udfff]")
_LONGEST_NUMBER, _LONGEST_NAME = 400, 1_000


class WrittenNumber(NamedTuple):
    """A number as it was written."""

    value: float
    unit: str
    mark: str
    """The decimal mark that it shows or implies: ".", "," or none."""
    two_ways: bool
    """Whether the mark may set off thousands instead, as in 1,234. `value` takes it as decimal."""


@lru_cache(maxsize=2**16)
def number(cell: str) -> WrittenNumber | None:
    """Read 1.5, 1,5, −2e3, 1 234,5, (12), $3 or 4 cm; None if the cell is no number."""
    if plain := _PLAIN.fullmatch(cell):  # Most are, and this is far quicker.
        return WrittenNumber(float(cell.replace(",", ".")), "", plain[1] or "", False)
    text = cell.strip()[: _LONGEST_NUMBER + 1].translate(_PLAIN_SIGNS)
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1]
    match = _NUMBER.fullmatch(text) if len(text) <= _LONGEST_NUMBER else None
    if match is None:
        return None
    signs = match["sign"] + (match["late_sign"] or "") + (match["last_sign"] or "")
    if len(signs) > 1:
        return None
    digits, group, exponent = match["digits"], match["group"], match["exponent"] or ""
    two_ways = _TWO_WAYS.fullmatch(digits + exponent) is not None
    mark = ""
    if group and (group in "' " or not _TWO_WAYS.fullmatch(digits)):
        digits, mark = digits.replace(group, ""), {".": ",", ",": "."}.get(group, "")
    mark = "," if "," in digits else "." if "." in digits else mark
    value = float(signs + digits.replace(",", ".") + exponent)
    return WrittenNumber(value, match["currency"] + (match["unit"] or ""), mark, two_ways)


def bare(cell: str) -> float | None:
    """The value of a number that has no unit."""
    found = number(cell)
    return found.value if found and not found.unit else None


def is_missing(cell: str) -> bool:
    """Whether the cell is empty, or holds one of the usual marks for no value."""
    return cell.strip() in MISSING


def tidy(cell: str) -> str:
    """A name on one line, with composed accents and no outer spaces, controls or guard."""
    text = unicodedata.normalize("NFC", _COLOUR_CODE.sub("", cell.strip()[:_LONGEST_NAME]))
    text = _CONTROLS.sub(" ", _INVISIBLE.sub("", text)).strip()
    return text[1:] if text.startswith("'") and _needs_guard(text[1:]) else text


def folded(name: str) -> str:
    """What is left of a name without letter case, letter width and spacing."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def words(name: str) -> list[str]:
    """The words of a column's name, in lower case: "fruit_label", "fruitLabel", "Fruit label"."""
    return re.findall(r"[^\W_]+|[#%]", folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)))


def guarded(name: str) -> str:
    """A name with the apostrophe that keeps it from being read as a formula or as missing."""
    return "'" + name if _needs_guard(name) else name


def _needs_guard(name: str) -> bool:
    core = name.lstrip("'").strip()
    formula = unicodedata.normalize("NFKC", core[:1]) in ("=", "+", "-", "@")
    return core in MISSING or (formula and not re.fullmatch(r"[-+][\d.]+", core))
