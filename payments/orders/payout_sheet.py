"""The payout file: its columns, and its rows as order lines."""

import hashlib
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

from core.sheets import cells
from core.sheets.errors import BadCell
from core.sheets.layout import PAYEE_BANK_HEADERS, PAYEE_CARD_HEADERS, PAYEE_NAME_HEADERS, Column, Layout, Row
from core.sheets.reader import Sheet, Source, open_sheet
from payments.rules.order_lines import NewLine
from payments.rules.ordering import Payee

ROWS_PER_PAGE = 20_000


def _require_line_number(row: Row) -> None:
    if not (row[1].isascii() and row[1].isdecimal()):
        raise BadCell("This is not a line number.", column="line_no")


PAYOUT = Layout(
    (
        Column("payee_name", cells.text(), PAYEE_NAME_HEADERS),
        Column("payee_card", cells.CARD, PAYEE_CARD_HEADERS),
        Column("amount", cells.PAYMENT, ("金额", "付款金额", "代发金额", "实发金额", "实发工资", "转账金额")),
        Column("payee_bank", cells.text(), PAYEE_BANK_HEADERS, optional=True),
        Column("memo", cells.text(), ("备注", "附言", "用途", "摘要"), optional=True),
    )
)

CORRECTIONS = Layout(
    (
        Column("line_no", cells.code(9), ("行号", "明细序号")),
        *(column for column in PAYOUT.columns if column.name.startswith("payee_")),
    ),
    key=("line_no",),
    check=_require_line_number,
)

T = TypeVar("T")


def lines_of(sheet: Sheet, company_id: int) -> Iterator[NewLine]:
    for row_no, name, card, fen, bank, memo in sheet:
        yield NewLine(fen, company_id, name, card, bank or "", memo or "", row_no)


def read_corrections(source: Source) -> dict[int, Payee]:
    """The payees for a follow-up order, by the number of the line that they correct."""
    with open_sheet(source, CORRECTIONS) as sheet:
        payees = {int(line_no): Payee(name, card, bank or "") for _, line_no, name, card, bank in sheet}
        sheet.require_no_errors()
    return payees


def in_pages(items: Iterable[T]) -> Iterator[list[T]]:
    return map(list, in_lazy_pages(items))


def in_lazy_pages(items: Iterable[T]) -> Iterator[Iterator[T]]:
    """Each page reads its items as they are taken. What is not taken starts the next page."""
    remaining = iter(items)
    for first in remaining:
        yield chain([first], islice(remaining, ROWS_PER_PAGE - 1))


class PayeeDigest:
    """A sum of hashes of card and amount, so that neither the order of the rows nor a respelt name hides a repeat."""

    def __init__(self, so_far: str | None) -> None:
        self._total = int(so_far or "0", 16)
        self.last_row = 0

    def adding(self, lines: Iterable[NewLine]) -> Iterator[NewLine]:
        for line in lines:
            payment = f"{line.payee_card} {line.amount_fen}".encode()
            self._total += int.from_bytes(hashlib.blake2b(payment, digest_size=16).digest())
            self.last_row = line.source_row or 0
            yield line

    def __str__(self) -> str:
        return f"{self._total % 2**128:032x}"
