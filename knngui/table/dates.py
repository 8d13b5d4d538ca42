"""Reads dates, and counts them in days since 1 January 1970."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from math import nan
from typing import Literal

Order = Literal["day-first", "month-first", "in doubt"]

_START = datetime(1970, 1, 1)
_TIME = r"(?:[T, ]+\d\d?:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[AP]M|Z|UTC|[-+]\d\d:?\d\d)?)?"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_YEAR = r"(?:\d{4}|\d\d)"
_YEAR_LAST = re.compile(rf"(\d\d?)([-/.])(\d\d?)\2{_YEAR}{_TIME}", re.IGNORECASE)
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?")
_OTHERS = re.compile(
    rf"(?:\d{{4}}([-/.])\d\d?\1\d\d?|\d\d?[- ]{_MONTH}[- ]{_YEAR}|{_MONTH} \d\d?,? \d{{4}}){_TIME}",
    re.IGNORECASE,
)


def is_date(cell: str) -> bool:
    """Whether a cell has the form of a date, with a day, a month and a year."""
    text = cell.strip()
    return bool(_OTHERS.fullmatch(text) or _YEAR_LAST.fullmatch(text))


def reads_both_ways(cell: str) -> bool:
    """Whether a cell such as 3/4/2020 gives another date if its day and month are swapped."""
    found = _YEAR_LAST.fullmatch(cell.strip())
    if found is None:
        return False
    first, second = int(found[1]), int(found[3])
    return first != second and max(first, second) <= 12


def order_of(cells: Iterable[str]) -> Order:
    """Whether a column's dates begin with the day or the month, as far as they show it."""
    found = [match for cell in cells if (match := _YEAR_LAST.fullmatch(cell.strip()))]
    day_first = any(int(match[1]) > 12 or match[2] == "." for match in found)
    month_first = any(int(match[3]) > 12 for match in found)
    if day_first == month_first:
        return "in doubt"
    return "day-first" if day_first else "month-first"


def days(cell: str, order: Order) -> float:
    """The days from 1970 to a cell's date and time. NaN stands for a cell that holds no date."""
    from dateutil.parser import parse  # Few tables have dates, so a start does not wait for it.

    text = cell.strip()
    if not is_date(text):
        return nan
    day_first = order == "day-first" and _YEAR_LAST.fullmatch(text) is not None
    try:
        # Python reads the standard form a hundred times faster.
        if _ISO.fullmatch(text):
            moment = datetime.fromisoformat(text)
        else:
            moment = parse(text, dayfirst=day_first)
        if moment.tzinfo:
            moment = moment.astimezone(UTC).replace(tzinfo=None)
    except (ValueError, OverflowError):
        return nan
    return (moment - _START) / timedelta(days=1)


def written(day: float) -> str:
    """A count of days as a date such as 2020-04-03, with its time if that is not midnight."""
    moment = _START + timedelta(milliseconds=round(day * 86_400_000))
    return moment.isoformat(" ").removesuffix(" 00:00:00")
