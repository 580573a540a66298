"""Turning the rows below a header into typed values."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, pairwise
from typing import Any

from core.errors import Message
from core.sheets import limits
from core.sheets.cells import Cell, parse_signed_amount
from core.sheets.columns import parse_column
from core.sheets.errors import BadCell, FileRefused, RowError, too_many_rows
from core.sheets.header import Header, is_blank
from core.sheets.keys import KeyRegister
from core.sheets.layout import Layout, Row
from core.sheets.styles import Style
from core.sheets.totals import Totals, is_subtotal, is_total, labelled_as_totals

_CELLS_PER_PAGE = 2000
_ABSENT = -1  # the position of a column that the file lacks: the blank cell that an examined row gets at its end
_FOOTNOTE = re.compile(r"\s*(?:制表|填表|审核|复核|审批|经办|负责|备注|说明|注|打印|导出)\w{0,3}\s*[:：]")
_SHIFTED = Message("The row's cells do not line up with the header. An amount like 1,234.50 needs quotes around it.")


class Table:
    def __init__(self, layout: Layout, header: Header) -> None:
        self.layout = layout
        self.errors: list[RowError] = []
        self.warnings: list[Message] = []
        self.row_count = 0
        self._header = header
        self._width = len(header.cells)
        self._named_width = max(place for place, cell in enumerate(header.cells, 1) if str(cell).strip())
        self._parsers = [(header.positions.get(column.name, _ABSENT), column.type.parse) for column in layout.columns]
        numbered = list(enumerate(layout.columns, 1))
        self._required = [index for index, column in numbered if not (column.optional or column.may_be_blank)]
        self._amounts = [
            (index, column.name)
            for index, column in numbered
            if column.type.style is Style.AMOUNT and column.name in header.positions
        ]
        self._starts_with_code = any(
            column.type.style is Style.CODE and header.positions.get(column.name) == 0 for column in layout.columns
        )
        self.totals = Totals([name for _, name in self._amounts])
        self._key = [layout.names.index(name) + 1 for name in layout.key]
        self._keys = KeyRegister()

    def read(self, rows: Iterator[Sequence[Cell]], first_number: int) -> Iterator[Row]:
        """Yield the good rows. Nearly all are, so a row is only looked at closely once it has failed."""
        check = self.layout.check
        for numbers, page in self._pages(rows, first_number):
            columns, failed = self._parse_page(numbers, page)
            parsed = list(zip(*columns, strict=True))
            start = 0  # of the good rows that are not counted yet
            for place, row in enumerate(parsed):
                if place not in failed:
                    try:
                        if check:
                            check(row)
                    except BadCell:
                        pass
                    else:
                        yield row
                        continue
                self._count(columns, start, place)
                self._examine([*page[place], *[""] * (self._width + 1)], row[0])
                start = place + 1
            self._count(columns, start, len(page))

    def _pages(self, rows: Iterator[Sequence[Cell]], first_number: int) -> Iterator[tuple[range, list[Sequence[Cell]]]]:
        """Runs of rows that line up with the header, with their numbers. Errors are listed in the order of the rows."""
        size, width = _CELLS_PER_PAGE // self._width + 1, self._named_width
        while True:
            page: list[Sequence[Cell]] = []
            shifted, refusal = False, None
            try:
                for cells in islice(rows, size):
                    if len(cells) != width:
                        if shifted := not self._fits(cells, first_number + len(page)):
                            break
                        cells = [*cells[: self._width], *[""] * (width - len(cells))]
                    page.append(cells)
            except FileRefused as error:
                refusal = error
            numbers = range(first_number, first_number + len(page))
            if page:
                yield numbers, page
            if refusal:
                raise refusal
            if shifted:
                self.totals.unreadable.update(self.totals.sums)
                self._add_errors([RowError(numbers.stop, None, _SHIFTED)])
            elif len(page) < size:
                return
            first_number = numbers.stop + shifted

    def _parse_page(self, numbers: range, page: list[Sequence[Cell]]) -> tuple[list[Sequence[Any]], set[int]]:
        """The page as the columns of `Row`, and the places of the rows that are not plainly data."""
        stored = list(zip(*page, strict=False))
        failed = set(labelled_as_totals(stored[0], of_identifiers=self._starts_with_code))
        if not self._required and any(is_blank([cell]) for cell in set(stored[0])):
            failed.update(place for place, cells in enumerate(page) if is_blank(cells))
        columns: list[Sequence[Any]] = [numbers]
        absent = [None] * len(page)
        for index, (column, (position, _)) in enumerate(zip(self.layout.columns, self._parsers, strict=True), 1):
            if position == _ABSENT:
                columns.append(absent)
            else:
                values, bad = parse_column(column.type, stored[position], required=index in self._required)
                columns.append(values)
                failed.update(bad)
        return columns, failed

    def _count(self, columns: list[Sequence[Any]], start: int, end: int) -> None:
        if start == end:
            return
        for index, name in self._amounts:
            self.totals.sums[name] += sum(filter(None, columns[index][start:end]))
        if self._key:
            self._keys.add(zip(*(columns[index][start:end] for index in self._key), strict=True), columns[0][start])
        self.row_count += end - start
        if self.row_count > limits.MAX_ROWS:
            raise too_many_rows()

    def reads_as_data(self, cells: Sequence[Cell]) -> bool:
        row, errors = self._parse([*cells, *[""] * (self._width + 1)], 0)
        return not errors and any(value is not None for value in row[1:])

    def finish(self) -> None:
        """Make the checks that need every row. Since no single row is to blame, a failure refuses the file."""
        errors = self.totals.errors()
        for row, first in self._keys.repeats():
            message = Message("Row {first} has the same {key}.", first=first, key=", ".join(self.layout.key))
            errors.append(RowError(row, self.layout.key[-1], message))
            if len(errors) >= limits.MAX_ERRORS:
                break
        if errors:
            raise FileRefused(errors)

    def _fits(self, cells: Sequence[Cell], number: int) -> bool:
        """A row may be short, but its cells must not have shifted, as an unquoted separator makes them."""
        has_unnamed = not is_blank(cells[self._named_width :])
        if (len(cells) > self._width and has_unnamed) or (
            (len(cells) != self._width or has_unnamed) and self._has_split_amount(cells)
        ):
            return False
        if has_unnamed:
            self._warn(Message("Row {row} has a cell under no header, which was not read.", row=number))
        return True

    def _has_split_amount(self, cells: Sequence[Cell]) -> bool:
        places = {self._header.positions[name] for _, name in self._amounts}
        return any(
            place in places and re.fullmatch(r"\D?\d{1,3},\d{3}(\.\d+)?", f"{left},{right}")
            for place, (left, right) in enumerate(pairwise(cells))
        )

    def _parse(self, cells: Sequence[Cell], number: int) -> tuple[Row, list[RowError]]:
        values, errors = [], []
        for index, (column, (position, parse)) in enumerate(zip(self.layout.columns, self._parsers, strict=True), 1):
            value = None
            try:
                value = parse(cells[position])
                if value is None and index in self._required:
                    raise BadCell("The cell is empty.")
            except BadCell as bad:
                errors.append(RowError(number, column.name, bad.message))
            values.append(value)
        row = (number, *values)
        if self.layout.check and not errors:
            try:
                self.layout.check(row)
            except BadCell as bad:
                errors.append(RowError(number, bad.column, bad.message))
        return row, errors

    def _examine(self, cells: Sequence[Cell], number: int) -> None:
        if is_blank(cells) or list(cells[: self._width]) == list(self._header.cells):
            return
        if self.layout.ignore and self.layout.ignore(cells):
            return
        row, errors = self._parse(cells, number)
        names_a_card = any(
            value is not None and column.type.style is Style.CARD
            for column, value in zip(self.layout.columns, row[1:], strict=True)
        )
        if not names_a_card and self._take_summary(cells, number):
            return
        for _, name in self._amounts:
            try:
                self.totals.sums[name] += parse_signed_amount(cells[self._header.positions[name]]) or 0
            except BadCell:
                self.totals.unreadable.add(name)
        self._add_errors(
            errors or [RowError(number, None, Message("The row is labelled as a total, but names a card."))]
        )

    def _take_summary(self, cells: Sequence[Cell], number: int) -> bool:
        """Take a total, a subtotal or a signature line for what it is."""
        amounts, unreadable = {}, False
        for _, name in self._amounts:
            cell = cells[self._header.positions[name]]
            fen = None
            with suppress(BadCell):
                fen = parse_signed_amount(cell)
            if fen is not None:
                amounts[name] = fen
            elif any(character.isdigit() for character in str(cell)):
                unreadable = True
        if is_subtotal(cells) and not unreadable:
            self.totals.declare_subtotal(number, amounts)
        elif is_total(cells) and not unreadable:
            self.totals.declare_total(number, amounts)
            if not amounts:
                self._warn(
                    Message(
                        "Row {row} is a total with no amount under an amount column, so it was not checked.", row=number
                    )
                )
        elif not amounts and _FOOTNOTE.match("".join(map(str, cells))):
            self._warn(Message("Row {row} is a note, and was not read.", row=number))
        else:
            return False
        return True

    def _warn(self, warning: Message) -> None:
        if len(self.warnings) < limits.MAX_WARNINGS:
            self.warnings.append(warning)

    def _add_errors(self, errors: list[RowError]) -> None:
        self.errors += errors
        if len(self.errors) >= limits.MAX_ERRORS:
            raise FileRefused.because(
                "Reading stopped after {limit} errors.", row=errors[0].row, limit=limits.MAX_ERRORS
            )
