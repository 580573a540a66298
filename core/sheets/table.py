"""Turning the rows below a header into typed values."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count, pairwise
from operator import itemgetter

from core.errors import Message
from core.sheets import limits
from core.sheets.cells import Cell, parse_signed_amount
from core.sheets.errors import BadCell, FileRefused, RowError, too_many_rows
from core.sheets.header import Header, is_blank
from core.sheets.keys import KeyRegister
from core.sheets.layout import Layout, Row
from core.sheets.styles import Style
from core.sheets.totals import CERTAIN_LABELS, Totals, is_subtotal, is_total

_ABSENT = -1  # the position of a column that the file lacks: the blank cell that every row gets at its end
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
        self.totals = Totals([name for _, name in self._amounts])
        self._keys = KeyRegister()

    def read(self, rows: Iterator[Sequence[Cell]], first_number: int) -> Iterator[Row]:
        """Yield the good rows. Nearly all are, so a row is only looked at closely once it has failed."""
        check, sums = self.layout.check, self.totals.sums
        parsers = [parser for parser in self._parsers if parser[0] != _ABSENT]
        places = count(2)
        in_layout_order = itemgetter(0, *(1 if position == _ABSENT else next(places) for position, _ in self._parsers))
        required = itemgetter(0, 0, *self._required)
        key = itemgetter(0, *(self.layout.names.index(name) + 1 for name in self.layout.key))
        for number, stored in enumerate(rows, first_number):
            cells = [*stored, ""]
            if len(stored) != self._named_width and not self._fit(cells, number):
                continue
            try:
                row = in_layout_order((number, None, *[parse(cells[position]) for position, parse in parsers]))
                usable = None not in required(row) and cells[0] not in CERTAIN_LABELS
                usable = usable and (bool(self._required) or not is_blank(cells))
                if usable and check:
                    check(row)
            except BadCell:
                usable = False
            if not usable:
                self._examine(cells, number)
                continue
            for index, name in self._amounts:
                sums[name] += row[index] or 0
            if self.layout.key:
                self._keys.add(key(row)[1:], number)
            self.row_count += 1
            if self.row_count > limits.MAX_ROWS:
                raise too_many_rows()
            yield row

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

    def _fit(self, cells: list[Cell], number: int) -> bool:
        """Pad a short row. Refuse one whose cells have shifted, as an unquoted separator makes them."""
        has_unnamed = not is_blank(cells[self._named_width :])
        length = len(cells) - 1
        if (length > self._width and has_unnamed) or (
            (length != self._width or has_unnamed) and self._has_split_amount(cells)
        ):
            self.totals.unreadable.update(self.totals.sums)
            self._add_errors([RowError(number, None, _SHIFTED)])
            return False
        if has_unnamed:
            self._warn(Message("Row {row} has a cell under no header, which was not read.", row=number))
        cells += [""] * (self._width + 1 - len(cells))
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
