"""Writing CSV and xlsx as a stream of bytes, in constant memory."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import islice
from typing import Any

from core.sheets.styles import FORMULA_START, Heading, Style
from core.sheets.xlsx import write_xlsx

_ROWS_PER_CHUNK = 2000
# Excel drops a leading zero, and shows twelve digits or more in scientific notation.
_CHANGED_BY_EXCEL = re.compile(r"0[0-9]+|[0-9]{12,}|[0-9]+[eE][0-9]+")


class Format(StrEnum):
    CSV = "csv"
    XLSX = "xlsx"

    @property
    def content_type(self) -> str:
        if self is Format.CSV:
            return "text/csv; charset=utf-8"
        return "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def write_sheet(file_format: Format, headings: Sequence[Heading], rows: Iterable[Sequence[Any]]) -> Iterator[bytes]:
    """A file for people to open. None is a blank cell."""
    return write_csv(headings, rows) if file_format is Format.CSV else write_xlsx(headings, rows)


def write_csv(headings: Sequence[Heading], rows: Iterable[Sequence[Any]], *, plain: bool = False) -> Iterator[bytes]:
    """UTF-8, with the byte order mark that Excel needs to show Chinese.

    `plain` is for a program that reads a pipe: no mark, and identifiers as they are. Cards and formulas stay guarded.
    """
    by_style = {Style.TEXT: _as_text, Style.CODE: _as_text if plain else _as_digits, Style.CARD: _as_digits}
    guards = [(place, by_style[heading.style]) for place, heading in enumerate(headings) if heading.style in by_style]
    yield _lines([[_as_text(heading.title) for heading in headings]]).encode("utf-8" if plain else "utf-8-sig")
    remaining = iter(rows)
    while chunk := list(islice(remaining, _ROWS_PER_CHUNK)):
        columns: list[Sequence[Any]] = list(zip(*chunk, strict=True))
        for place, guard in guards:
            guarded = {value: guard(str(value)) for value in set(columns[place]) if value is not None}
            columns[place] = list(map(guarded.get, columns[place]))
        yield _lines(zip(*columns, strict=True)).encode()


def _lines(rows: Iterable[Sequence[Any]]) -> str:
    buffer = io.StringIO()
    csv.writer(buffer).writerows(rows)
    return buffer.getvalue()


def _as_text(value: str) -> str:
    return "'" + value if FORMULA_START.match(value) else value


def _as_digits(value: str) -> str:
    return f'="{value}"' if _CHANGED_BY_EXCEL.fullmatch(value) else _as_text(value)
