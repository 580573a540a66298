"""The status of a scope, its rent check and what the partner is told. Amounts are whole fen."""

from datetime import datetime
from enum import IntEnum
from typing import Final, NamedTuple


class PaymentStatus(IntEnum):
    NOTHING_TO_PAY = 10
    UNPAID = 20
    IN_REVIEW = 30
    AWAITING_PAYMENT = 40
    PAID = 50
    PARTLY_PAID = 60
    FAILED = 70
    PARTNER_NOT_PUSHED = 99


class StatusRule(IntEnum):
    """Why a scope has its status. The first rule that matches wins."""

    HISTORY = 0
    LOCKED_IN_REVIEW = 1
    LOCKED_FOR_PAYMENT = 2
    PAID_OFFLINE_WITHOUT_PARTNER_BILL = 3
    NO_PARTNER_BILL = 4
    ZERO_RENT = 5
    ORDER_AWAITS_PAYMENT = 6
    PAID_IN_FULL = 7
    PAID_IN_PART = 8
    LAST_PAYMENT_FAILED = 9
    NOT_PAID = 10


class RentCheck(IntEnum):
    PASSED = 10
    EXCEEDS_AVAILABLE = 20
    SMALL_BILL_MISSING = 30
    PARTNER_BILL_MISSING = 40


class QueryStatus(IntEnum):
    TO_VERIFY = 10
    PASSED = 20
    FAILED = 30


STATUS_BY_RULE: Final = {
    StatusRule.HISTORY: PaymentStatus.PAID,
    StatusRule.LOCKED_IN_REVIEW: PaymentStatus.IN_REVIEW,
    StatusRule.LOCKED_FOR_PAYMENT: PaymentStatus.AWAITING_PAYMENT,
    StatusRule.PAID_OFFLINE_WITHOUT_PARTNER_BILL: PaymentStatus.PAID,
    StatusRule.NO_PARTNER_BILL: PaymentStatus.PARTNER_NOT_PUSHED,
    StatusRule.ZERO_RENT: PaymentStatus.NOTHING_TO_PAY,
    StatusRule.ORDER_AWAITS_PAYMENT: PaymentStatus.AWAITING_PAYMENT,
    StatusRule.PAID_IN_FULL: PaymentStatus.PAID,
    StatusRule.PAID_IN_PART: PaymentStatus.PARTLY_PAID,
    StatusRule.LAST_PAYMENT_FAILED: PaymentStatus.FAILED,
    StatusRule.NOT_PAID: PaymentStatus.UNPAID,
}

ORDERABLE_STATUSES: Final = frozenset({PaymentStatus.UNPAID, PaymentStatus.PARTLY_PAID, PaymentStatus.FAILED})

_PASSED_FOR_PARTNER: Final = frozenset(
    {
        PaymentStatus.NOTHING_TO_PAY,
        PaymentStatus.AWAITING_PAYMENT,
        PaymentStatus.PAID,
        PaymentStatus.PARTLY_PAID,
        PaymentStatus.FAILED,
    }
)


class Unqualified(NamedTuple):
    """A review's verdict that a bill cannot be paid."""

    reason: str | None
    order_id: int
    decided_at: datetime | None


class OrderFacts(NamedTuple):
    """What orders have done with a scope. The defaults describe a scope that no order has taken."""

    locked_order_id: int | None = None
    locked_line_id: int | None = None
    locked_in_review: bool = False
    locked_for_payment: bool = False
    latest_order_id: int | None = None
    latest_awaits_payment: bool = False
    latest_failed: bool = False
    reviewed_bill_version: int | None = None  # the partner bill's version at the latest verdict
    unqualified: Unqualified | None = None  # the latest verdict, if it went against the bill


def decide_status(
    *, history: bool, pre_rent: int | None, paid: int, paid_offline: int, orders: OrderFacts
) -> StatusRule:
    """The rule that gives a scope its status. `pre_rent` is None for a scope with only a platform bill."""
    if history:
        return StatusRule.HISTORY
    if orders.locked_in_review:
        return StatusRule.LOCKED_IN_REVIEW
    if orders.locked_for_payment:
        return StatusRule.LOCKED_FOR_PAYMENT
    if pre_rent is None:
        return StatusRule.PAID_OFFLINE_WITHOUT_PARTNER_BILL if paid_offline > 0 else StatusRule.NO_PARTNER_BILL
    if pre_rent == 0:
        return StatusRule.ZERO_RENT
    something_to_pay = pre_rent > paid
    if orders.latest_awaits_payment and orders.locked_order_id is None and paid == 0 and something_to_pay:
        return StatusRule.ORDER_AWAITS_PAYMENT
    if paid >= pre_rent > 0:
        return StatusRule.PAID_IN_FULL
    if 0 < paid < pre_rent:
        return StatusRule.PAID_IN_PART
    if orders.latest_failed and something_to_pay:
        return StatusRule.LAST_PAYMENT_FAILED
    return StatusRule.NOT_PAID


def check_rent(*, has_platform_bill: bool, to_pay: int | None, available: int | None) -> RentCheck | None:
    """Whether what is still to pay fits the rent available. `available` is None where it cannot be worked out."""
    if not has_platform_bill:
        return RentCheck.SMALL_BILL_MISSING
    if to_pay is None:
        return RentCheck.PARTNER_BILL_MISSING
    if available is None:
        return None
    return RentCheck.PASSED if to_pay <= 0 or to_pay <= available else RentCheck.EXCEEDS_AVAILABLE


def decide_query_status(
    *, status: PaymentStatus, check: RentCheck | None, unqualified: bool, pushed_again: bool
) -> QueryStatus:
    if unqualified:
        return QueryStatus.FAILED
    if status in _PASSED_FOR_PARTNER:
        return QueryStatus.PASSED
    if not pushed_again and check is RentCheck.EXCEEDS_AVAILABLE:
        return QueryStatus.FAILED
    return QueryStatus.TO_VERIFY
