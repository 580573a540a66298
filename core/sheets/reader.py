"""The one reader of CSV, xlsx and xls files.

    with open_sheet(path, LAYOUT) as sheet:
        for number, name, card, amount in sheet:
            ...
        sheet.require_no_errors()

A bad row is left out and listed in `sheet.errors`. What spoils the whole file raises FileRefused, which may happen as
late as the end of the loop (a wrong total, a repeated key), so nothing read may take effect before the loop has ended.
"""

import io
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import IO

from core.errors import Message
from core.sheets import limits, workbook
from core.sheets.cells import Cell, quoted
from core.sheets.errors import FileRefused, RowError, file_too_large
from core.sheets.grid import Grid
from core.sheets.header import Header, explain_missing_header, is_blank, read_to_header
from core.sheets.layout import Layout, Row
from core.sheets.table import Table
from core.sheets.text_file import read_text_file

Source = Path | IO[bytes]
"""A path, an open file or a BytesIO. The content decides the format; the name plays no part."""


class Sheet:
    """The table in a file. It can be iterated once."""

    def __init__(self, grids: Iterator[Grid], layout: Layout) -> None:
        self.layout = layout
        self._grids = grids
        passed_over = []
        for grid in grids:
            head, header = read_to_header(grid, layout)
            if header:
                break
            passed_over.append((grid.name, head))
        else:
            raise explain_missing_header([head for _, head in passed_over], layout)
        self._grid, self._header = grid, header
        self._table = Table(layout, header)
        self.height = grid.height
        """About the number of the last row, for showing progress."""
        if header.unknown:
            names = ", ".join(map(quoted, header.unknown[: limits.MAX_WARNINGS]))
            self.warnings.append(Message("These columns were not read: {names}.", names=names))
        for name, head in passed_over:
            self._pass_over(name, head)

    @property
    def rows_above(self) -> list[Sequence[Cell]]:
        """The cells above the header, such as a statement's account number."""
        return self._header.above

    @property
    def columns(self) -> set[str]:
        """The names of the columns that the file has."""
        return set(self._header.positions)

    @property
    def row_count(self) -> int:
        """The good rows, once all are read."""
        return self._table.row_count

    @property
    def sums(self) -> dict[str, int]:
        """The sum of each amount column that the file has, in fen, once all rows are read."""
        return self._table.totals.sums

    @property
    def errors(self) -> list[RowError]:
        return self._table.errors

    @property
    def warnings(self) -> list[Message]:
        """What was in the file but not read. Show these to the person who sent it."""
        return self._table.warnings

    def require_no_errors(self) -> None:
        if self.errors:
            raise FileRefused(self.errors)

    def __iter__(self) -> Iterator[Row]:
        try:
            yield from self._table.read(self._grid.rows, self._header.row + 1)
            for grid in self._grids:
                yield from self._read_later_sheet(grid)
            self._table.finish()
        except FileRefused as refusal:
            raise FileRefused(self.errors + refusal.errors) from None

    def _read_later_sheet(self, grid: Grid) -> Iterator[Row]:
        """Only a full sheet goes on in the next. Any other second table may be a copy or another month."""
        head, header = read_to_header(grid, self.layout)
        if header is None:
            self._pass_over(grid.name, head)
        elif self._continues(header):
            rows_before, self._grid = self.height, grid
            self.height += grid.height
            yield from self._table.read(grid.rows, rows_before + header.row + 1)
        elif not all(map(is_blank, grid.rows)):
            raise self._two_tables(grid.name)

    def _continues(self, header: Header) -> bool:
        return self._grid.height == limits.EXCEL_ROWS_PER_SHEET and header.positions == self._header.positions

    def _pass_over(self, name: str, head: list[Sequence[Cell]]) -> None:
        looks_like_header = any(len(self.layout.recognise(cells)) * 2 > len(self.layout.columns) for cells in head[:1])
        if (looks_like_header and len(head) > 1) or any(map(self._table.reads_as_data, islice(head, 10))):
            raise self._two_tables(name)
        if len(self.warnings) < limits.MAX_WARNINGS:
            self.warnings.append(Message("The sheet {name} has no such table, and was not read.", name=quoted(name)))

    def _two_tables(self, name: str) -> FileRefused:
        return FileRefused.because(
            "The sheets {first} and {second} both hold rows. Put all rows on one sheet, or remove the other.",
            first=quoted(self._grid.name),
            second=quoted(name),
        )


@contextmanager
def open_file(source: Source) -> Iterator[IO[bytes]]:
    """The source at its start, once it is known to be within the size limit."""
    with ExitStack() as stack:
        try:
            stream = stack.enter_context(source.open("rb")) if isinstance(source, Path) else source
            size = stream.seek(0, io.SEEK_END)
        except OSError as error:
            raise FileRefused.because(
                "The file cannot be opened: {cause}.", cause=error.strerror or Message("it is a pipe, not a file")
            ) from None
        if size > limits.MAX_BYTES:
            raise file_too_large()
        stream.seek(0)
        yield stream


@contextmanager
def open_sheet(source: Source, layout: Layout) -> Iterator[Sheet]:
    with open_file(source) as stream:
        is_workbook = stream.read(4) in workbook.SIGNATURES
        stream.seek(0)
        with closing(workbook.read_workbook(stream) if is_workbook else read_text_file(stream, layout)) as grids:
            yield Sheet(grids, layout)
