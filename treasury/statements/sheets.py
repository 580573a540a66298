"""Banks' sheets: statements, whose rows are bookings, and result sheets, whose rows are reports."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from core.errors import Message
from core.sheets.cells import plain_text
from core.sheets.errors import BadCell, FileRefused
from core.sheets.layout import Row
from core.sheets.reader import Sheet, Source, open_sheet
from core.sheets.totals import is_total
from treasury.rules.serials import BATCH_NO_WIDTH
from treasury.statements.entries import Direction, Outcome, StatementEntry, bank_words, leaves_doubt
from treasury.statements.sheet_layout import BANK_SHEET

_BATCH_OR_SERIAL = re.compile(rf"(?<![A-Z0-9])(R[A-Z0-9]{{{BATCH_NO_WIDTH - 1}}})([0-9]{{4,5}})?(?![A-Z0-9])")
_ACCOUNT_ABOVE = re.compile(
    r"(?<!对方)(?:[账帐]\s*号|account(?: ?(?:no\.?|number))?)[\s:：'\"=\[【]*([0-9](?:[ -]?[0-9]){4,33})", re.I
)
_SAYS_RETURN = re.compile(r"退[票汇回款]|冲[正账]|抹账|\b(?:return|revers|refund)", re.I)
_YUAN = {"人民币": "CNY", "人民币元": "CNY", "RMB": "CNY", "156": "CNY"}
_ACTIONS = ("", "交易", "支付", "付款", "转账", "代发", "处理")
_STATUS_WORDS = {
    Outcome.PAID: (*(f"{action}成功" for action in _ACTIONS), "已付款", "已支付", "已入账", "paid", "success"),
    Outcome.FAILED: (*(f"{action}失败" for action in _ACTIONS), "拒绝", "已拒绝", "银行拒绝", "failed", "rejected"),
    Outcome.RETURNED: ("退票", "已退票", "退汇", "已退汇", "returned"),
    Outcome.ACCEPTED: ("已受理", "受理成功", "已提交", "提交成功", "处理中", "待处理", "accepted", "pending"),
}
_STATUSES = {word: outcome for outcome, words in _STATUS_WORDS.items() for word in words}


class _Row(NamedTuple):
    """The row's number, then the layout's columns in order."""

    number: int
    day: date | None
    booking_day: date | None
    time: date | BadCell | None
    debit: int | None
    credit: int | None
    amount: int | None
    direction: str | None
    status: str | None
    reason: str | None
    reference: str | None
    batch_reference: str | None
    bank_reference: str | None
    payee_card: str | None
    payee_name: str | None
    own_account: str | None
    account: str | None
    currency: str | None
    summary: str | None
    remark: str | None
    purpose: str | None
    note: str | None


def sheet_entries(source: Source, mapping: Mapping[str, str], warnings: list[Message]) -> Iterator[StatementEntry]:
    """Raises `FileRefused`, at the latest after the last row, if any row cannot be read."""
    reader = _RowReader()
    with open_sheet(source, replace(BANK_SHEET.with_headers(mapping), check=reader.check)) as sheet:
        reader.begin(sheet)
        for _ in sheet:
            yield reader.entry
        sheet.require_no_errors()
        warnings += sheet.warnings
    if reader.signed and reader.directions == {Direction.CREDIT}:
        raise FileRefused.because(
            "No amount is negative and there is no status or direction column, so debits cannot be told from credits."
        )


class _RowReader:
    """Makes each row's entry as the sheet checks it, so that a fault is reported with its row."""

    entry: StatementEntry

    def __init__(self) -> None:
        self.directions: set[Direction] = set()
        self.signed = self._two_columns = self._has_direction = self._has_status = self._is_result = False
        self._account = ""

    def begin(self, sheet: Sheet) -> None:
        self._two_columns = {"debit", "credit"} <= sheet.columns
        self._has_direction, self._has_status = "direction" in sheet.columns, "status" in sheet.columns
        one_amount = not self._two_columns and not self._has_direction
        self._is_result, self.signed = one_amount and self._has_status, one_amount and not self._has_status
        for cells in sheet.rows_above:
            with suppress(BadCell):
                if found := _ACCOUNT_ABOVE.search(" ".join(map(plain_text, cells))):
                    self._account = self._account or re.sub("[ -]", "", found[1])

    def check(self, values: Row) -> None:
        row = _Row._make(values)
        text = " ".join(filter(None, (row.summary, row.remark, row.purpose, row.note)))
        reference, batch_reference = _references(row, text)
        day = row.booking_day or row.day or row.time
        if isinstance(day, BadCell):
            raise day.with_traceback(None)  # the day tells equal bookings apart, so it is never left out
        if not (
            day or row.status or ((reference or row.bank_reference or row.payee_card) and not is_total([reference]))
        ):
            raise BadCell("The row has neither a date nor a reference.")
        fen, direction = self._movement(row, text)
        outcome = self._outcome(row, direction, text, reference)
        self.directions.add(direction)
        if self._is_result and outcome is Outcome.RETURNED:
            direction = Direction.CREDIT
        booked = not self._is_result and outcome in (Outcome.PAID, Outcome.RETURNED, Outcome.OTHER)
        said = row.reason or (row.status if outcome is Outcome.UNKNOWN else outcome is Outcome.RETURNED and text)
        self.entry = StatementEntry(
            reference=reference,
            batch_reference=batch_reference,
            amount_fen=fen,
            currency=_YUAN.get(row.currency, row.currency.upper()) if row.currency else "",
            direction=direction,
            outcome=outcome,
            booked=booked,
            reason=bank_words(said) if said else "",
            bank_reference=row.bank_reference or "",
            booked_on=day,
            account_number=row.own_account or (not self._is_result and row.account) or self._account,
            payee_card=row.payee_card or (self._is_result and row.account) or "",
            payee_name=row.payee_name or "",
            row=row.number,
        )

    def _movement(self, row: _Row, text: str) -> tuple[int, Direction]:
        if self._two_columns:
            if row.debit and row.credit:
                raise BadCell("The row has both a debit and a credit.", column="credit")
            is_credit = bool(row.credit) or row.debit is None
            column, fen = ("credit", row.credit) if is_credit else ("debit", row.debit)
        else:
            column, fen, is_credit = "amount", row.amount, row.direction == Direction.CREDIT
        if fen is None:
            raise BadCell("The row has no amount.", column=column)
        if self._has_direction and not self._two_columns and row.direction is None:
            raise BadCell("The cell is empty.", column="direction")
        if self.signed:
            is_credit = fen > 0
        elif fen < 0:
            if self._is_result or not _SAYS_RETURN.search(text):
                raise BadCell("The amount is negative, but the row does not say that it is a reversal.", column=column)
            is_credit = not is_credit
        return abs(fen), Direction.CREDIT if is_credit else Direction.DEBIT

    def _outcome(self, row: _Row, direction: Direction, text: str, reference: str) -> Outcome:
        stated = _STATUSES.get((row.status or "").casefold(), Outcome.UNKNOWN) if self._has_status else Outcome.PAID
        if direction is Direction.CREDIT:
            if stated is Outcome.PAID:
                return Outcome.RETURNED if _SAYS_RETURN.search(text) else Outcome.OTHER
            return stated if stated is Outcome.RETURNED else Outcome.UNKNOWN
        if stated is Outcome.RETURNED and not self._is_result:
            return Outcome.PAID  # The debit stands; the return has a credit of its own.
        # Without its serial, one row's result would pass for that of its whole batch.
        if not reference and (self._is_result or stated is not Outcome.PAID):
            return Outcome.UNKNOWN
        if stated is Outcome.FAILED and leaves_doubt(f"{row.reason} {row.summary} {row.note}"):
            return Outcome.UNKNOWN
        return stated


def _references(row: _Row, text: str) -> tuple[str, str]:
    """The serial and the batch number: from their columns, or else from the remark, where our files put them."""
    reference, batch_reference = row.reference or "", row.batch_reference or ""
    found = _BATCH_OR_SERIAL.fullmatch(reference) or max(
        _BATCH_OR_SERIAL.finditer(text), key=lambda found: bool(found[2]), default=None
    )
    if found is None and not reference:
        # 流水号 is usually the bank's own number, but a sheet that echoes our file has the serial there.
        found = _BATCH_OR_SERIAL.fullmatch(row.bank_reference or "")
        found = found if found and found[2] else None
    if found is None:
        return reference, batch_reference
    return (found[0], batch_reference) if found[2] else ("", found[1])
