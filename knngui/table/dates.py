"""Reads dates, and counts them in days since 1 January 1970."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from math import nan
from typing import Literal

Order = Literal["day-first", "month-first", "in doubt"]
"""Which of the day and the month comes first in a date such as 3/4/2020."""

_START = datetime(1970, 1, 1)
_MILLISECONDS_IN_A_DAY = 86_400_000
_LAST_MONTH = 12

_TIME = r"(?:[T, ]+\d\d?:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[AP]M|Z|UTC|[-+]\d\d:?\d\d)?)?"
"""The time that may follow a date: " 9:30", ", 9:30 PM" or "T09:30:15.5+02:00"."""
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
"""A month's English name: Apr, Apr. or April."""
_YEAR = r"(?:\d{4}|\d\d)"
"""A year: 2020 or 20."""
_YEAR_LAST = re.compile(
    rf"(?P<first>\d\d?)(?P<separator>[-/.])(?P<second>\d\d?)(?P=separator){_YEAR}{_TIME}",
    re.IGNORECASE,
)
"""A date such as 3/4/2020 or 03.04.20, whose first number may be the day or the month."""
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?")
"""The standard form: 2020-04-03 or 2020-04-03T09:30:15."""
_CLEAR_ORDER = re.compile(
    r"(?:\d{4}([-/.])\d\d?\1\d\d?"  # 2020/4/3
    rf"|\d\d?[- ]{_MONTH}[- ]{_YEAR}"  # 3-Apr-20
    rf"|{_MONTH} \d\d?,? \d{{4}})"  # April 3, 2020
    rf"{_TIME}",
    re.IGNORECASE,
)
"""A date in which the day cannot be taken for the month."""


def is_date(cell: str) -> bool:
    """Tell whether a cell has the form of a date, with a day, a month and a year."""
    text = cell.strip()
    return bool(_CLEAR_ORDER.fullmatch(text) or _YEAR_LAST.fullmatch(text))


def reads_both_ways(cell: str) -> bool:
    """Tell whether a cell such as 3/4/2020 gives another date if day and month are swapped."""
    match = _YEAR_LAST.fullmatch(cell.strip())
    if match is None:
        return False
    first, second = int(match["first"]), int(match["second"])
    return first != second and max(first, second) <= _LAST_MONTH


def order_of(cells: Iterable[str]) -> Order:
    """Find out whether a column's dates begin with the day or with the month.

    23/4/2020 shows that the day comes first, and so do the points in 3.4.2020. 4/23/2020 shows
    that the month does. With no such sign, or with both, the order is in doubt.
    """
    day_first = month_first = False
    for cell in cells:
        match = _YEAR_LAST.fullmatch(cell.strip())
        if match is None:
            continue
        if int(match["first"]) > _LAST_MONTH or match["separator"] == ".":
            day_first = True
        if int(match["second"]) > _LAST_MONTH:
            month_first = True
    if day_first == month_first:
        return "in doubt"
    return "day-first" if day_first else "month-first"


def days(cell: str, order: Order) -> float:
    """Return the days from 1970 to a cell's date and time, or NaN if the cell holds no date.

    As numbers, dates have distances that k-NN can use. The time is the fraction: noon adds 0.5.
    """
    # The import is here so that the app starts faster. Few tables have dates.
    from dateutil.parser import parse

    text = cell.strip()
    if not is_date(text):
        return nan
    # The order applies only to dates such as 3/4/2020. It must not swap the parts of 2020/4/3.
    day_first = order == "day-first" and _YEAR_LAST.fullmatch(text) is not None
    try:
        # Python reads the standard form a hundred times faster.
        if _ISO.fullmatch(text):
            moment = datetime.fromisoformat(text)
        else:
            moment = parse(text, dayfirst=day_first)
        if moment.tzinfo:  # A time with a zone is changed to UTC, so that all times compare.
            moment = moment.astimezone(UTC).replace(tzinfo=None)
    except (ValueError, OverflowError):
        return nan
    return (moment - _START) / timedelta(days=1)


def written(day: float) -> str:
    """Write a count of days as a date such as 2020-04-03, with its time unless that is midnight."""
    moment = _START + timedelta(milliseconds=round(day * _MILLISECONDS_IN_A_DAY))
    return moment.isoformat(" ").removesuffix(" 00:00:00")
