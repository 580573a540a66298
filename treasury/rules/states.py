"""The states of a detail and of a batch, and the one table of moves between them."""

from collections.abc import Mapping
from enum import IntEnum, StrEnum

from payments.rules.order_states import PushStatus


class DetailStatus(IntEnum):
    WAIT_PUSH = 20  # certainly not at the bank
    SENDING = 25  # committed just before the call
    WAIT_QUERY = 30  # accepted, not yet paid
    SUSPENDED = 35  # outcome unknown
    PAY_SUCCESS = 40
    PUSH_PAY_FAIL = 50  # refused
    PAY_FAIL = 55
    CLOSED = 60  # failure reported to the customer
    REFUNDING = 70
    REFUNDED = 72
    REFUND_FAILED = 74  # still paid
    RETURNED = 80
    CANCELLED = 90


S = DetailStatus

TRANSITIONS: Mapping[DetailStatus, frozenset[DetailStatus]] = {
    S.WAIT_PUSH: frozenset({S.SENDING, S.CANCELLED, S.SUSPENDED}),
    S.SENDING: frozenset({S.WAIT_QUERY, S.PUSH_PAY_FAIL, S.PAY_SUCCESS, S.PAY_FAIL, S.SUSPENDED, S.WAIT_PUSH}),
    S.WAIT_QUERY: frozenset({S.PAY_SUCCESS, S.PAY_FAIL, S.SUSPENDED}),
    S.SUSPENDED: frozenset({S.WAIT_QUERY, S.PAY_SUCCESS, S.PAY_FAIL, S.WAIT_PUSH}),
    S.PAY_SUCCESS: frozenset({S.REFUNDING, S.RETURNED}),
    S.PUSH_PAY_FAIL: frozenset({S.CLOSED, S.PAY_SUCCESS}),
    S.PAY_FAIL: frozenset({S.CLOSED, S.PAY_SUCCESS}),
    S.CLOSED: frozenset({S.PAY_SUCCESS}),
    S.REFUNDING: frozenset({S.REFUNDED, S.REFUND_FAILED, S.RETURNED}),
    S.REFUNDED: frozenset(),
    S.REFUND_FAILED: frozenset({S.REFUNDING, S.RETURNED}),
    S.RETURNED: frozenset(),
    S.CANCELLED: frozenset(),
}

PAID = frozenset({S.PAY_SUCCESS, S.REFUNDING, S.REFUND_FAILED})
FAILED = frozenset({S.PUSH_PAY_FAIL, S.PAY_FAIL, S.CLOSED})
IN_FLIGHT = frozenset({S.SENDING, S.WAIT_QUERY})
# The bank may hold these, and has given no last word.
OPEN = IN_FLIGHT | {S.SUSPENDED}
UNSETTLED = OPEN | {S.WAIT_PUSH}
# What the breaker counts.
BAD_OUTCOMES = FAILED | {S.SUSPENDED}
# Entering one of these writes a payment result.
SETTLING = frozenset({S.PAY_SUCCESS, S.PAY_FAIL, S.PUSH_PAY_FAIL, S.CANCELLED, S.REFUNDED, S.RETURNED})
# Known to have been taken by the bank, whatever came of it.
TAKEN = PAID | {S.WAIT_QUERY, S.PAY_FAIL, S.REFUNDED, S.RETURNED}

# The terms that an order's total is the sum of.
MONEY_GROUPS: Mapping[str, frozenset[DetailStatus]] = {
    "paid": PAID,
    "failed": FAILED,
    "unknown": frozenset({S.SUSPENDED}),
    "in_flight": IN_FLIGHT,
    "unsent": frozenset({S.WAIT_PUSH}),
    "cancelled": frozenset({S.CANCELLED}),
    "reversed": frozenset({S.REFUNDED}),
    "returned": frozenset({S.RETURNED}),
}


def paid_change(source: DetailStatus, target: DetailStatus) -> int:
    """1 when the move pays the payee, -1 when it takes the money back, else 0."""
    return (target in PAID) - (source in PAID)


class Cause(StrEnum):
    """What moved a set of details."""

    BUILD = "BUILD"
    RECHECK = "RECHECK"
    PUSH = "PUSH"
    PUSH_ANSWER = "PUSH_ANSWER"
    INTERRUPTED = "INTERRUPTED"
    QUERY_ANSWER = "QUERY_ANSWER"
    RESEND_ANSWER = "RESEND_ANSWER"
    QUERY_LIMIT = "QUERY_LIMIT"
    OPERATOR = "OPERATOR"
    STATEMENT = "STATEMENT"
    MANUAL_SETTLEMENT = "MANUAL_SETTLEMENT"
    BREAK_RESOLVED = "BREAK_RESOLVED"
    REVERSAL = "REVERSAL"
    RESTORE = "RESTORE"


class Reason(StrEnum):
    """Why a detail is held back, failed or unknown."""

    AMOUNT_NOT_POSITIVE = "AMOUNT_NOT_POSITIVE"
    MONTH_INVALID = "MONTH_INVALID"
    ACCOUNT_MISSING = "ACCOUNT_MISSING"
    BILL_MISSING = "BILL_MISSING"
    ACCOUNT_ON_HOLD = "ACCOUNT_ON_HOLD"
    LOCK_LOST = "LOCK_LOST"
    PAYEE_CHANGED = "PAYEE_CHANGED"
    OPEN_BREAK = "OPEN_BREAK"
    OVER_LIMIT = "OVER_LIMIT"

    CANCELLED_BY_OPERATOR = "CANCELLED_BY_OPERATOR"
    ORDER_WITHDRAWN = "ORDER_WITHDRAWN"

    BANK_REFUSED = "BANK_REFUSED"
    BANK_FAILED = "BANK_FAILED"
    BANK_RETURNED = "BANK_RETURNED"
    NEVER_RECEIVED = "NEVER_RECEIVED"
    REVERSED = "REVERSED"

    NO_ANSWER = "NO_ANSWER"
    INTERRUPTED = "INTERRUPTED"
    NOT_FOUND = "NOT_FOUND"
    ANSWER_MISMATCH = "ANSWER_MISMATCH"
    QUERY_LIMIT = "QUERY_LIMIT"
    RESTORED = "RESTORED"


HELD_BACK = frozenset(
    {
        *(Reason.AMOUNT_NOT_POSITIVE, Reason.MONTH_INVALID, Reason.ACCOUNT_MISSING, Reason.BILL_MISSING),
        *(Reason.ACCOUNT_ON_HOLD, Reason.LOCK_LOST, Reason.PAYEE_CHANGED, Reason.OPEN_BREAK, Reason.OVER_LIMIT),
    }
)


def is_held(status: DetailStatus, reason: Reason | None) -> bool:
    """Whether a detail that enters this state waits for a person: it is still owed, and no failure tells of that."""
    return reason in HELD_BACK or status is S.RETURNED


class Stop(StrEnum):
    """Why a batch's unsent details wait for a person."""

    OPERATOR = "OPERATOR"
    BREAKER = "BREAKER"
    GATEWAY_FAILING = "GATEWAY_FAILING"
    PUSH_LIMIT = "PUSH_LIMIT"
    NO_GATEWAY = "NO_GATEWAY"
    FUNDS = "FUNDS"
    ACCOUNT_FAULT = "ACCOUNT_FAULT"
    MAYBE_PAID_BEFORE = "MAYBE_PAID_BEFORE"  # by an order that a restore lost


DATA_FAULTS = frozenset({Stop.NO_GATEWAY, Stop.FUNDS, Stop.ACCOUNT_FAULT})


class HandleStatus(IntEnum):
    BUILDING = 0
    WAIT_PUSH = 10
    PUSH_FAIL = 20
    PUSHED = 30
    PARTLY_PUSHED = 40
    WAIT_DATA_FIX = 50
    PAUSED = 60
    FINISHED = 70


class BatchPushStatus(IntEnum):
    NOT_PUSHED = 0
    PUSHED = 1
    PARTLY_PUSHED = 2
    PUSH_FAIL = 3


def handle_status(counts: Mapping[DetailStatus, int], *, stop: Stop | None, pushes: int) -> HandleStatus:
    """What a fully built batch is waiting for."""
    if not any(counts[status] for status in UNSETTLED):
        return HandleStatus.FINISHED
    if not counts[S.WAIT_PUSH]:
        doubtful = counts[S.SUSPENDED] or counts[S.PUSH_PAY_FAIL]
        return HandleStatus.PARTLY_PUSHED if doubtful else HandleStatus.PUSHED
    if stop is not None:
        return HandleStatus.WAIT_DATA_FIX if stop in DATA_FAULTS else HandleStatus.PAUSED
    return HandleStatus.PUSH_FAIL if pushes else HandleStatus.WAIT_PUSH


def push_status(counts: Mapping[DetailStatus, int], *, taken: int) -> BatchPushStatus:
    """How much of a batch the bank took; `taken` counts the details that it ever accepted."""
    if taken:
        whole = taken == sum(counts.values()) - counts[S.CANCELLED]
        return BatchPushStatus.PUSHED if whole else BatchPushStatus.PARTLY_PUSHED
    return BatchPushStatus.PUSH_FAIL if any(counts[status] for status in FAILED) else BatchPushStatus.NOT_PUSHED


def order_push_status(*, total: int, taken: int, unsent: int, unknown: int) -> PushStatus:
    """How much of a released order the bank took. An unknown outcome is never counted as a failure."""
    if unsent or (unknown and not taken):
        return PushStatus.PUSHING
    if taken == total:
        return PushStatus.PUSHED
    return PushStatus.PARTLY_PUSHED if taken else PushStatus.PUSH_FAILED
