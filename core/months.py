"""A month is the integer yyyymm, such as 202607."""

import re
from datetime import date

from core.errors import InvalidInput

FIRST_MONTH = 190001
LAST_MONTH = 299912


def is_month(month: int) -> bool:
    return FIRST_MONTH <= month <= LAST_MONTH and 1 <= month % 100 <= 12


def month_of_date(day: date) -> int:
    return day.year * 100 + day.month


def add_months(month: int, count: int) -> int:
    year, index = divmod(month // 100 * 12 + month % 100 - 1 + count, 12)
    return year * 100 + index + 1


def count_months(first: int, last: int) -> int:
    """How many months there are from `first` to `last`, both included."""
    return max((last // 100 - first // 100) * 12 + last % 100 - first % 100 + 1, 0)


def months_between(first: int, last: int) -> list[int]:
    """The months from `first` to `last`, both included."""
    return [add_months(first, offset) for offset in range(count_months(first, last))]


def parse_month(text: str | int) -> int:
    """Read 202607 or 2026-07, as typed in a command or sent in a request."""
    found = re.fullmatch(r"([0-9]{4})-?([0-9]{2})", str(text).strip())
    if not found or not is_month(month := int(found[1] + found[2])):
        raise InvalidInput("{text} is not a month; write it like 202607.", code="invalid_month", text=text)
    return month
