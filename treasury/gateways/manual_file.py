"""MANUAL_FILE: a person downloads each batch as a sheet, and uploads it in web banking."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated

import msgspec

from core.errors import Message
from core.money import format_fen
from core.sheets.styles import Heading, Style
from core.sheets.writer import Format, write_sheet
from treasury.gateways.bad_settings import BadSetting
from treasury.gateways.base import (
    Answer,
    Capabilities,
    Gateway,
    GatewayKind,
    GatewaySettings,
    LineAnswer,
    NotTaken,
    PayingAccount,
    Payment,
    Submission,
    Verdict,
)


class Field(StrEnum):
    ROW_NUMBER = "ROW_NUMBER"
    SERIAL = "SERIAL"
    BATCH_NO = "BATCH_NO"
    PAYEE_NAME = "PAYEE_NAME"
    PAYEE_CARD = "PAYEE_CARD"
    PAYEE_BANK = "PAYEE_BANK"
    AMOUNT = "AMOUNT"
    CURRENCY = "CURRENCY"
    REMARK = "REMARK"  # the serial, then as much of the memo as fits
    PAY_ACCOUNT_NUMBER = "PAY_ACCOUNT_NUMBER"
    PAY_ACCOUNT_NAME = "PAY_ACCOUNT_NAME"
    TEXT = "TEXT"  # the column's own `text`, in every row


class FileColumn(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    header: Annotated[str, msgspec.Meta(min_length=1, max_length=60)]
    field: Field
    text: Annotated[str, msgspec.Meta(max_length=200)] = ""


DEFAULT_COLUMNS = (
    FileColumn("序号", Field.ROW_NUMBER),
    FileColumn("收款账号", Field.PAYEE_CARD),
    FileColumn("收款户名", Field.PAYEE_NAME),
    FileColumn("收款银行", Field.PAYEE_BANK),
    FileColumn("金额", Field.AMOUNT),
    FileColumn("附言", Field.REMARK),
)
NEEDED_FIELDS = (Field.PAYEE_CARD, Field.PAYEE_NAME, Field.AMOUNT, Field.REMARK)
_CARDS = (Field.PAYEE_CARD, Field.PAY_ACCOUNT_NUMBER)


class ManualSettings(GatewaySettings, frozen=True, kw_only=True):
    format: Format = Format.XLSX
    columns: Annotated[tuple[FileColumn, ...], msgspec.Meta(max_length=40)] = DEFAULT_COLUMNS
    remark_length: Annotated[int, msgspec.Meta(ge=20, le=500)] = 60
    total_row: bool = True

    def __post_init__(self) -> None:
        super().__post_init__()
        fields = [column.field for column in self.columns]
        if any(fields.count(field) != 1 for field in NEEDED_FIELDS):
            cause = Message("It takes one column each for the payee's card and name, the amount and the remark.")
            raise BadSetting(cause, field="columns")


class BankFile(msgspec.Struct, frozen=True):
    name: str  # without its suffix
    format: Format
    content: bytes
    count: int
    total_fen: int


class ManualFileGateway(Gateway):
    kind = GatewayKind.MANUAL_FILE

    def __init__(self, settings: ManualSettings, currency: str) -> None:
        self._settings = settings
        self._currency = currency
        self.capabilities = Capabilities(sent_by_hand=True, failed_lines_not_debited=settings.failed_lines_not_debited)

    def submit(self, submission: Submission) -> Answer:
        raise NotTaken("This batch goes to the bank by hand: download its file.", code="sent_by_hand")

    def query(self, account: PayingAccount, batch_no: str, payments: Sequence[Payment]) -> Answer:
        return Answer([LineAnswer(payment.serial, Verdict.UNKNOWN, reason="NO_RESULT_SHEET") for payment in payments])

    def render(
        self, account: PayingAccount, batch_no: str, payments: Sequence[Payment], *, again: bool = False
    ) -> BankFile:
        """The sheet to upload. Its name carries the control totals, whether or not a row does."""
        settings, total_fen = self._settings, sum(payment.amount_fen for payment in payments)
        rows = [self._row(account, batch_no, number, payment) for number, payment in enumerate(payments, 1)]
        if settings.total_row:
            rows.append(self._total_row(len(payments), total_fen))
        headings = [Heading(column.header, self._style(column.field)) for column in settings.columns]
        return BankFile(
            name=f"{batch_no}_{len(payments)}_{format_fen(total_fen)}" + "_COPY" * again,
            format=settings.format,
            content=b"".join(write_sheet(settings.format, headings, rows)),
            count=len(payments),
            total_fen=total_fen,
        )

    def _row(self, account: PayingAccount, batch_no: str, number: int, payment: Payment) -> list[str]:
        values = {
            Field.ROW_NUMBER: str(number),
            Field.SERIAL: payment.serial,
            Field.BATCH_NO: batch_no,
            Field.PAYEE_NAME: payment.payee_name,
            Field.PAYEE_CARD: payment.payee_card,
            Field.PAYEE_BANK: payment.payee_bank,
            Field.AMOUNT: format_fen(payment.amount_fen),
            Field.CURRENCY: self._currency,
            Field.REMARK: f"{payment.serial} {payment.memo}"[: self._settings.remark_length].rstrip(),
            Field.PAY_ACCOUNT_NUMBER: account.number,
            Field.PAY_ACCOUNT_NAME: account.name,
        }
        return [values.get(column.field, column.text) for column in self._settings.columns]

    def _total_row(self, count: int, total_fen: int) -> list[str]:
        values = {Field.PAYEE_NAME: "合计", Field.AMOUNT: format_fen(total_fen), Field.REMARK: f"共{count}笔"}
        return [values.get(column.field, "") for column in self._settings.columns]

    def _style(self, field: Field) -> Style:
        if field in _CARDS:
            # A bank's parser wants bare digits, not the ="..." that keeps them whole in Excel.
            return Style.CARD if self._settings.format is Format.XLSX else Style.NUMBER
        return Style.AMOUNT if field is Field.AMOUNT else Style.TEXT
