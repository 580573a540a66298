"""Finding the header row of a sheet, and the place of each column in it."""

import difflib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from core.errors import Message
from core.sheets import limits
from core.sheets.cells import Cell, quoted
from core.sheets.errors import FileRefused, RowError
from core.sheets.grid import Grid
from core.sheets.layout import Layout, header_key
from core.sheets.styles import Style

_LARGER_UNIT = re.compile(r"单位\s*[:：]?\s*(?:人民币)?([百千万亿]+元|分(?!\w))")


def is_blank(cells: Sequence[Cell]) -> bool:
    return not any(map(str.strip, map(str, cells)))


@dataclass(frozen=True)
class Header:
    cells: Sequence[Cell]
    above: list[Sequence[Cell]]
    positions: dict[str, int]
    unknown: list[Cell]

    @property
    def row(self) -> int:
        return len(self.above) + 1


def read_to_header(grid: Grid, layout: Layout) -> tuple[list[Sequence[Cell]], Header | None]:
    """Read the sheet's first rows, up to the first one that names every required column."""
    head: list[Sequence[Cell]] = []
    for cells in islice(grid.rows, limits.MAX_ROWS_ABOVE_HEADER + 1):
        if layout.recognise(cells) and not layout.missing_from(cells):
            return head, _header(cells, head, layout)
        head.append(cells)
    return head, None


def _header(cells: Sequence[Cell], above: list[Sequence[Cell]], layout: Layout) -> Header:
    header = Header(cells, above, positions={}, unknown=[])
    errors = []
    for position, cell in enumerate(cells):
        column = layout.column_under(cell, cells)
        if column is None:
            if header_key(cell):
                header.unknown.append(cell)
        elif (first := header.positions.setdefault(column.name, position)) != position:
            message = Message(
                "Both {first} and {second} could be this column. Rename or remove one.",
                first=quoted(cells[first]),
                second=quoted(cell),
            )
            errors.append(RowError(header.row, column.name, message))
    errors += _misspellings(header, layout) + _larger_units(above)
    if errors:
        raise FileRefused(errors)
    return header


def _misspellings(header: Header, layout: Layout) -> list[RowError]:
    """An optional amount, month or identifier under a mistyped header would otherwise read as blank in every row."""
    absent = [
        key
        for key, column in layout.by_header.items()
        if column.name not in header.positions and column.type.style is not Style.TEXT
    ]
    return [
        RowError(
            header.row,
            layout.by_header[key].name,
            Message(
                "The header {value} is close to this column's. Correct it, or name it differently.", value=quoted(cell)
            ),
        )
        for cell in header.unknown
        for key in difflib.get_close_matches(re.sub("[千万]元$", "", header_key(cell)[:64]), absent, n=1, cutoff=0.85)
    ]


def _larger_units(above: list[Sequence[Cell]]) -> list[RowError]:
    return [
        RowError(number, None, Message("The amounts are in {unit}. They must be in yuan.", unit=unit[1]))
        for number, cells in enumerate(above, 1)
        if (unit := _LARGER_UNIT.search(" ".join(map(str, cells))))
    ]


def explain_missing_header(heads: list[list[Sequence[Cell]]], layout: Layout) -> FileRefused:
    """Name the columns that are missing from the row that looks most like a header."""
    rows = [(number, cells) for head in heads for number, cells in enumerate(head, 1) if not is_blank(cells)]
    if not rows:
        return FileRefused.because("The file is empty.")
    number, cells = max(rows, key=lambda row: len(layout.recognise(row[1])))
    if not layout.recognise(cells):
        if str(rows[0][1][0]).lstrip().startswith("<"):
            return FileRefused.because("The file is a web page or XML. Open it in Excel and save it as xlsx or CSV.")
        return FileRefused.because(
            "No header row was found. One of the first {limit} rows must name the columns {names}.",
            limit=limits.MAX_ROWS_ABOVE_HEADER,
            names=", ".join(" / ".join((column.name, *column.headers[:1])) for column in layout.missing_from(())),
        )
    return FileRefused(
        [
            RowError(
                number,
                column.name,
                Message(
                    "The column is missing. Head it {headers}.", headers=" / ".join((column.name, *column.headers[:3]))
                ),
            )
            for column in layout.missing_from(cells)
        ]
    )
