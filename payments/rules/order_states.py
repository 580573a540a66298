"""The codes of orders and lines, and how what was paid turns into their results."""

from enum import IntEnum, StrEnum
from typing import NamedTuple


class OrderKind(StrEnum):
    BILLS = "BILLS"
    PAYOUT = "PAYOUT"


class PaymentType(IntEnum):
    OFFLINE = 1
    SIKU_PAYMENT = 2


class OrderStatus(IntEnum):
    ASSEMBLING = 10
    IN_REVIEW = 20
    REJECTED = 30
    WAIT_PAY = 40
    PAID = 50
    NO_NEED_PAY = 55
    PARTLY_PAID = 60
    PAY_FAILED = 70
    CANCELLED = 90


class PushStatus(IntEnum):
    """How much of an order the bank has taken. It says nothing about what was paid."""

    NOT_PUSHED = 1
    PUSHING = 2
    PUSHED = 3
    PARTLY_PUSHED = 4
    PUSH_FAILED = 5


class LineType(IntEnum):
    PAYABLE = 10
    UNQUALIFIED = 20


class LineStatus(IntEnum):
    UNREVIEWED = 10
    REVIEW_APPROVED = 20
    UNQUALIFIED_EFFECTIVE = 50


class LineResult(IntEnum):
    PAID = 10
    PARTLY_PAID = 20
    FAILED = 30
    CANCELLED = 40
    REVERSED = 50


class LockStatus(IntEnum):
    RESERVED = 10
    ACTIVE = 20


class UnqualifiedReason(StrEnum):
    RENT_CHECK_FAILED = "RENT_CHECK_FAILED"
    SMALL_BILL_MISSING = "SMALL_BILL_MISSING"
    PAYEE_MISSING = "PAYEE_MISSING"
    PAYEE_MISMATCH = "PAYEE_MISMATCH"
    COMPANY_MISSING = "COMPANY_MISSING"
    ACCOUNT_CAP_EXCEEDED = "ACCOUNT_CAP_EXCEEDED"
    EXCLUDED_BY_REVIEWER = "EXCLUDED_BY_REVIEWER"


class LineWarning(StrEnum):
    """Something the reviewer should look at. The line stays payable."""

    CARD_CHANGED = "CARD_CHANGED"
    PAYEE_CORRECTED = "PAYEE_CORRECTED"
    EQUAL_ROWS = "EQUAL_ROWS"


class LeftOutReason(StrEnum):
    """Why a bill, a file row or a line to re-issue did not become a line."""

    NO_SUCH_BILL = "NO_SUCH_BILL"
    ACCOUNT_ON_HOLD = "ACCOUNT_ON_HOLD"
    IN_ANOTHER_ORDER = "IN_ANOTHER_ORDER"
    NOTHING_TO_PAY = "NOTHING_TO_PAY"
    PARTNER_BILL_MISSING = "PARTNER_BILL_MISSING"
    NO_CUTOFF = "NO_CUTOFF"
    AFTER_CUTOFF = "AFTER_CUTOFF"
    BAD_ROW = "BAD_ROW"
    NOT_SETTLED = "NOT_SETTLED"
    FOLLOWED_UP = "FOLLOWED_UP"
    OPEN_BREAK = "OPEN_BREAK"


class ReviewAction(StrEnum):
    SUBMITTED = "SUBMITTED"
    APPROVED = "APPROVED"
    REJECTED = "REJECTED"
    CANCELLED = "CANCELLED"


class ReviewPhase(StrEnum):
    LINES = "LINES"
    FINALIZE = "FINALIZE"
    LOCK_RELEASE = "LOCK_RELEASE"
    REFRESH = "REFRESH"
    DONE = "DONE"


class MainTaskStatus(StrEnum):
    PROCESSING = "PROCESSING"
    SUCCESS = "SUCCESS"
    SUPERSEDED = "SUPERSEDED"


BEFORE_APPROVAL = frozenset({OrderStatus.ASSEMBLING, OrderStatus.IN_REVIEW, OrderStatus.REJECTED})
REISSUABLE_RESULTS = frozenset({LineResult.PARTLY_PAID, LineResult.FAILED, LineResult.CANCELLED})


def reviewed_status(line_type: LineType) -> LineStatus:
    """The state that an approval gives a line of this type."""
    return LineStatus.REVIEW_APPROVED if line_type == LineType.PAYABLE else LineStatus.UNQUALIFIED_EFFECTIVE


def line_result(amount_fen: int, paid_fen: int, failed_fen: int, reversed_fen: int) -> LineResult:
    """The result of a line whose parts are all settled. Whatever is not paid, failed or reversed was cancelled."""
    if paid_fen >= amount_fen:
        return LineResult.PAID
    if paid_fen > 0:
        return LineResult.PARTLY_PAID
    if failed_fen > 0:
        return LineResult.FAILED
    return LineResult.REVERSED if reversed_fen > 0 else LineResult.CANCELLED


class LineCounts(NamedTuple):
    payable: int
    settled: int
    paid_in_full: int
    cancelled: int


def status_after_approval(lines: LineCounts, *, anything_paid: bool) -> OrderStatus:
    """The status of an approved order, or of one company's share of it."""
    if lines.payable == 0:
        return OrderStatus.NO_NEED_PAY
    if lines.settled < lines.payable:
        return OrderStatus.WAIT_PAY
    if lines.paid_in_full == lines.payable:
        return OrderStatus.PAID
    if lines.cancelled == lines.payable:
        return OrderStatus.CANCELLED
    return OrderStatus.PARTLY_PAID if anything_paid else OrderStatus.PAY_FAILED
