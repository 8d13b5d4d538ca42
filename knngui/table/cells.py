"""Reads the text of one cell, which may be a number, a missing value or a name.

A *mark* is the point or the comma in a number. A *guard* is an apostrophe before a name, as in '=A1
or 'NA. The guard keeps the name from being read as a formula or as a missing value.
"""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

MISSING = frozenset(
    {"", "?", ".", "-", "--", "–", "—", "\\N", "<NA>", "NaT"}
    | {"NA", "N/A", "n/a", "N.A.", "n.a.", "NaN", "nan", "NAN", "null", "NULL"}
    | {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"}
)
"""The usual ways to write a missing value. Those that start with # are a spreadsheet's errors."""
_PLAIN_SIGNS = str.maketrans("−–－＋．，’\u00a0\u2009\u202f", "---+.,'   ")
"""Turns typeset or full-width signs and spaces into those of ASCII: −1，5 becomes -1,5."""
_NUMBER = re.compile(
    r"""
    (?P<sign>[-+]?)
    (?P<currency>[$€£¥₹]?) \ ?                  # $3
    (?P<late_sign>(?<=[$€£¥₹])-)?               # $-3
    (?P<digits>
        [1-9]\d{0,2} (?P<group>[,.'\ ]) \d{3}   # 1,234 or 1'234 or 1 234,
        (?:(?P=group)\d{3})*                    # then more groups, as in 1,234,567,
        (?:(?!(?P=group))[.,]\d+)?              # then decimals after another mark: 1,234.5
        | \d+ (?:\.\d*|,\d+)?                   # 12 or 12. or 12.5 or 12,5
        | [.,]\d+                               # .5
    )
    (?P<exponent>[eE][-+]?\d+)?                 # 2e3
    (?P<last_sign>-)?                           # 12-
    \ ?
    (?P<unit>
        [%‰$€£¥₹℃] | °[CF]?                     # 10% or 20 °C
        | [^\W\d_]{1,5} (?:/[^\W\d_]{1,3})? [²³]?   # 4 cm or 9.8 m/s²
    )?
    """,
    re.VERBOSE,
)
_PLAIN = re.compile(r"-?[0-9]{1,30}(?:([.,])(?:[0-9]{4,30}|[0-9]{1,2}))?")
"""A simple number such as 12, -1.5 or 0,25. The group is its decimal mark.

A number with exactly three decimals does not match, because 1.234 may also mean 1234.
"""
_TWO_WAYS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
"""A number such as 1,234 or 12.500, whose mark may separate either decimals or thousands."""
_OTHER_MARK = {".": ",", ",": "."}
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
"""A code that colours text in a terminal, such as ESC[31m."""
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")
"""A run of control characters, such as a tab or a line break."""
_INVISIBLE = re.compile(r"[\u200b\ufeff\ud800-\udfff]")
"""A space of no width, a byte-order mark, or half of a UTF-16 surrogate pair."""
_INSIDE_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])")
"""The position between a small letter and a capital, as between "fruit" and "Label"."""
_WORD = re.compile(r"[^\W_]+|[#%]")
"""A run of letters and digits, such as "x1", or one of the signs # and %."""
_SIGNED_NUMBER = re.compile(r"[-+][\d.]+")
"""A name such as -1 or +0.5, which starts as a formula does but is only a number."""
_LONGEST_NUMBER = 400
"""A text with more characters than this is no number."""
_LONGEST_NAME = 1_000
"""A name is cut off after this many characters."""


class WrittenNumber(NamedTuple):
    """A number that was read from a text, with the unit and the decimal mark that the text has."""

    value: float
    unit: str
    mark: str
    """The decimal mark that the text shows or implies: "." or ",", or "" if it has none."""
    two_ways: bool
    """Whether the number can be read in two ways: 1,234 may be a little over 1, or be 1234.

    `value` is the first of these, which takes the mark as a decimal mark.
    """


@lru_cache(maxsize=2**16)
def number(cell: str) -> WrittenNumber | None:
    """Read a cell such as 1.5, 1,5, −2e3, 1 234,5, (12), $3 or 4 cm as a number.

    Return None if the cell is not a number. The results are cached, because the same texts come
    many times in a table.
    """
    if plain := _PLAIN.fullmatch(cell):  # Most cells are plain, and this is far quicker.
        value = float(cell.replace(",", "."))
        return WrittenNumber(value, unit="", mark=plain[1] or "", two_ways=False)
    # One extra character is kept, so that a text that is too long can still be noticed below.
    text = cell.strip()[: _LONGEST_NUMBER + 1].translate(_PLAIN_SIGNS)
    if text.startswith("(") and text.endswith(")"):  # Accountants write −12 as (12).
        text = "-" + text[1:-1]
    match = _NUMBER.fullmatch(text) if len(text) <= _LONGEST_NUMBER else None
    if match is None:
        return None
    signs = match["sign"] + (match["late_sign"] or "") + (match["last_sign"] or "")
    if len(signs) > 1:  # A text with two signs, such as -12-, is not a number.
        return None
    exponent = match["exponent"] or ""
    two_ways = _TWO_WAYS.fullmatch(match["digits"] + exponent) is not None
    digits, mark = _without_thousands(match["digits"], match["group"])
    value = float(signs + digits.replace(",", ".") + exponent)
    unit = match["currency"] + (match["unit"] or "")
    return WrittenNumber(value, unit, mark, two_ways)


def _without_thousands(digits: str, group: str | None) -> tuple[str, str]:
    """Return the digits without the sign that groups their thousands, and their decimal mark.

    "1,234,567" gives "1234567" and ".", since commas for thousands imply a decimal point.
    "1,234" stays as it is, because its comma may be a decimal mark.
    `group` is the sign that seems to stand between the thousands, or None if there is none.
    """
    implied_mark = ""
    if group and (group in "' " or not _TWO_WAYS.fullmatch(digits)):
        digits = digits.replace(group, "")
        implied_mark = _OTHER_MARK.get(group, "")
    if "," in digits:
        return digits, ","
    if "." in digits:
        return digits, "."
    return digits, implied_mark


def bare(cell: str) -> float | None:
    """Return the value of a number with no unit, such as 4. For "4 cm" or a word, return None."""
    written = number(cell)
    return written.value if written and not written.unit else None


def is_missing(cell: str) -> bool:
    """Tell whether a cell is empty, or holds one of the usual signs for no value, such as NA."""
    return cell.strip() in MISSING


def tidy(cell: str) -> str:
    """Return a cell as a name on one line, with no outer spaces, control characters or guard."""
    text = _COLOUR_CODE.sub("", cell.strip()[:_LONGEST_NAME])
    text = unicodedata.normalize("NFC", text)  # A letter and its accent become one character.
    text = _INVISIBLE.sub("", text)
    text = _CONTROLS.sub(" ", text).strip()
    has_guard = text.startswith("'") and _needs_guard(text[1:])
    return text[1:] if has_guard else text


def folded(name: str) -> str:
    """Return a name in a form for comparing, so that " Dark  RED" equals "dark red".

    The form ignores letter case, spacing, and the wide letters that East Asian keyboards type.
    """
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def words(name: str) -> list[str]:
    """Split a column's name into words in lower case.

    "fruit_label", "fruitLabel" and "Fruit label" all give ["fruit", "label"].
    """
    return _WORD.findall(folded(_INSIDE_CAMEL_CASE.sub(" ", name)))


def guarded(name: str) -> str:
    """Put an apostrophe before a name that would otherwise be read as a formula or as missing."""
    return "'" + name if _needs_guard(name) else name


def _needs_guard(name: str) -> bool:
    """Tell whether a name looks like a missing value (NA) or like a formula (=A1, @home)."""
    core = name.lstrip("'").strip()
    if core in MISSING:
        return True
    starts_as_formula = unicodedata.normalize("NFKC", core[:1]) in ("=", "+", "-", "@")
    return starts_as_formula and not _SIGNED_NUMBER.fullmatch(core)
