"""The messages and signatures of the bank protocol, as docs/bank-protocol.md states them.

Codes and statuses in answers are plain text: one that we do not know must not spoil the rest of the answer.
"""

import hmac
from datetime import date, datetime
from enum import StrEnum
from typing import Annotated, Literal

import msgspec

CLIENT_HEADER = "X-Client-Id"
REQUEST_HEADER = "X-Request-Id"
SIGNATURE_HEADER = "X-Signature"

Instant = Annotated[datetime, msgspec.Meta(tz=True)]
Fen = Annotated[int, msgspec.Meta(ge=0, lt=10**18)]
Mode = Literal["PER_LINE", "WHOLE"]


class Operation(StrEnum):
    SUBMIT = "submit"
    QUERY = "query"
    REVERSE = "reverse"
    QUERY_REVERSALS = "query-reversals"
    BALANCE = "balance"
    STATEMENT = "statement"


def sign_request(secret: str, operation: str, client_id: str, request_id: str, body: bytes) -> str:
    return _sign(secret, f"request\n{operation}\n{client_id}\n{request_id}\n", body)


def sign_answer(secret: str, request_signature: str, body: bytes) -> str:
    """The request's signature is signed too, so an answer cannot stand in for that of another request."""
    return _sign(secret, f"answer\n{request_signature}\n", body)


def same_signature(expected: str, given: str) -> bool:
    return hmac.compare_digest(expected.encode(), given.encode())


def _sign(secret: str, head: str, body: bytes) -> str:
    return hmac.new(secret.encode(), head.encode() + body, "sha256").hexdigest()


class Wire(msgspec.Struct, rename="camel", omit_defaults=True, gc=False):
    pass


class Request(Wire):
    account: str


class PaymentLine(Wire):
    serial: str
    amount_fen: Fen
    payee_name: str
    payee_card: str
    payee_bank: str
    memo: str


class SubmitRequest(Request):
    account_name: str
    batch_no: str
    mode: Mode
    currency: str
    not_after: Instant
    count: int
    total_fen: Fen
    lines: list[PaymentLine]


class QueryRequest(Request):
    batch_no: str
    serials: list[str]


class ReversalLine(Wire):
    key: str
    serial: str
    bank_reference: str
    amount_fen: Fen


class ReversalRequest(Request):
    reversals: list[ReversalLine]


class StatementRequest(Request):
    since: date
    until: date
    cursor: str = ""


class LineStatus(Wire):
    serial: str
    status: str
    amount_fen: Fen | None = None
    payee_card: str | None = None
    bank_reference: str = ""
    reason: str = ""


class BatchStatus(Wire):
    status: str
    count: int
    total_fen: Fen
    reason: str = ""


class ReversalStatus(Wire):
    key: str
    status: str
    amount_fen: Fen | None = None
    bank_reference: str = ""
    reason: str = ""


class Entry(Wire):
    entry_id: str
    day: date
    type: str
    direction: Literal["DEBIT", "CREDIT"]
    amount_fen: Fen
    serial: str = ""
    batch_no: str = ""
    payee_card: str = ""
    reversal_key: str = ""
    reason: str = ""


class BankAnswer(Wire):
    """Every operation's answer. Each fills the fields that concern it."""

    code: str
    bank_time: Instant
    message: str = ""
    lines: list[LineStatus] = []
    batch: BatchStatus | None = None
    reversals: list[ReversalStatus] = []
    available_fen: int | None = None
    entries: list[Entry] = []
    next_cursor: str = ""
