"""Cells as a file stores them, before any column has a meaning."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.sheets.cells import Cell


class Grid(NamedTuple):
    """A text file, or one sheet of a workbook. Blank rows are included, so that counting gives the row's number."""

    name: str
    height: int
    """At least the number of rows."""
    rows: Iterator[Sequence[Cell]]
