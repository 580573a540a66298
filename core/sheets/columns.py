"""Parsing a column of many cells at once, which takes far fewer steps than one cell after another."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from core.sheets.cells import Cell, CellType
from core.sheets.errors import BadCell

_BAD = object()


def parse_column(kind: CellType, cells: Sequence[Cell], *, required: bool) -> tuple[Sequence[Any], list[int]]:
    """A value for each cell, and the places of the cells that are bad, whose values mean nothing."""
    try:
        lines = "\n".join(cells) + "\n"  # type: ignore[arg-type]
    except TypeError:  # a workbook's numbers and dates
        values = _parse_each(kind, cells)
    else:
        if kind.clean and _all_clean(kind.clean.pattern).fullmatch(lines) and lines.count("\n") == len(cells):
            return kind.clean.values(lines) if kind.clean.values else cells, []
        spellings = list(set(cells))
        parsed = dict(zip(spellings, _parse_each(kind, spellings), strict=True))
        values = list(map(parsed.__getitem__, cells))
    return values, [place for place, value in enumerate(values) if value is _BAD or (value is None and required)]


@cache
def _all_clean(pattern: str) -> re.Pattern[str]:
    return re.compile(f"(?:(?:{pattern})\n)*")


def _parse_each(kind: CellType, cells: Sequence[Cell]) -> list[Any]:
    values: list[Any] = []
    parsed = map(kind.parse, cells)
    while len(values) < len(cells):
        try:
            values.extend(parsed)
        except BadCell:
            values.append(_BAD)
    return values
