"""What every statement, notification and result file is read into, whatever its format."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import Any

import msgspec

from core.errors import InvalidInput, Message
from core.masking import mask_cards_in
from core.sheets.errors import RowError

MAX_REASON_LENGTH = 200
_DUPLICATE = re.compile(r"\b(?:DU0[1-5]|AM05|RF01|DUPL?)\b|duplicat|repeat|重复|重号", re.IGNORECASE | re.ASCII)
_DOUBTS = (
    _DUPLICATE.pattern,
    r"already[\W_]*(?:been[\W_]*)?(?:exist|receiv|accept|submit|process|execut|paid|sent|used)",
    r"已经?(?:存在|受理|提交|处理|支付|付款)",
    r"timed?[ _-]?out|(?:outcome|result|status)[\W_]*(?:is )?unknown|超时|(?:结果|状态)(?:未知|不明|未明|不确定)",
)
_DOUBT = re.compile("|".join(_DOUBTS), re.IGNORECASE | re.ASCII)


class Direction(StrEnum):
    """Seen from the paying account."""

    DEBIT = "DEBIT"
    CREDIT = "CREDIT"


class Outcome(StrEnum):
    PAID = "PAID"  # a booked debit, or a report that the payment was made
    FAILED = "FAILED"  # a report of a final refusal or failure
    RETURNED = "RETURNED"  # a booking, or a report, that the bank marks as undoing a payment; ours are credits
    ACCEPTED = "ACCEPTED"  # taken or pending: nothing is paid yet
    UNKNOWN = "UNKNOWN"  # "duplicate", or a status that we do not know: proves nothing
    OTHER = "OTHER"  # any other booking, such as a credit that is not marked as a return


class StatementEntry(msgspec.Struct, frozen=True, gc=False, kw_only=True):
    """One transaction, or one entry where the bank gives no split. A text that the bank left out is empty.

    An entry with a `batch_reference` and no `reference` speaks of that batch as a whole.
    """

    reference: str = ""  # our serial, when the entry is ours
    batch_reference: str = ""  # our batch number, when the bank names it
    amount_fen: int | None  # never negative; None only in a report that leaves the amount out
    currency: str = ""
    direction: Direction
    outcome: Outcome
    booked: bool  # True: money moved on the account. False: a status report, a result row or a pending entry
    reason: str = ""
    bank_reference: str = ""  # the bank's own number, which the transactions of one entry may share
    booked_on: date | None = None
    account_number: str = ""  # the paying account
    payee_card: str = ""  # the other party's account, in clear: mask it before it is stored or shown
    payee_name: str = ""
    reversal_key: str = ""  # set on the credit that carries out a reversal of ours
    doubted: bool = False  # FAILED by its status, in words that leave doubt: it settles nothing
    row: int = 0  # the sheet's row, or the position among the entries, from 1


class UnreadableStatement(InvalidInput):
    """The statement cannot be read whole, so none of it may be applied."""

    def __init__(
        self, template: str | Message, /, *, code: str, errors: Sequence[RowError] = (), **params: object
    ) -> None:
        super().__init__(template, code=code, **params)
        self.errors = list(errors) or [RowError(None, None, self.message)]

    def details(self) -> dict[str, Any]:
        return {"errors": [error.as_json() for error in self.errors]}


@dataclass
class Statement:
    """A statement that is read as it is consumed, once and in constant memory.

    `entries` may raise `UnreadableStatement` at any point, even after the last entry, so apply nothing before it
    has ended. `warnings` is complete only then.
    """

    name: str
    entries: Iterable[StatementEntry]
    warnings: list[Message] = field(default_factory=list)


def bank_words(*parts: str) -> str:
    """What a bank wrote, made safe to store and show: one short line, with cards masked."""
    words = " ".join(parts)[: 4 * MAX_REASON_LENGTH].replace("\0", "").split()
    return mask_cards_in(" ".join(words))[:MAX_REASON_LENGTH]


def names_duplicate(reason: str) -> bool:
    return _DUPLICATE.search(reason) is not None


def leaves_doubt(reason: str) -> bool:
    """A refusal is no failure when it says that the bank has the payment already, or does not know how it ended."""
    return _DOUBT.search(reason) is not None
