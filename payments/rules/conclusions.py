"""Everything that is stored about a scope, worked out from its account's facts. Amounts are whole fen."""

from collections.abc import Iterable
from datetime import datetime
from typing import Final, NamedTuple

from payments.rules.cycles import period_end
from payments.rules.order_states import BEFORE_APPROVAL, LineResult, LineStatus, LineType, OrderStatus
from payments.rules.status import (
    STATUS_BY_RULE,
    OrderFacts,
    PaymentStatus,
    QueryStatus,
    RentCheck,
    StatusRule,
    Unqualified,
    check_rent,
    decide_query_status,
    decide_status,
)
from payments.rules.totals import AccountFacts

NO_ORDERS: Final = OrderFacts()

_CANCELLED: Final = OrderStatus.CANCELLED
_WAIT_PAY: Final = OrderStatus.WAIT_PAY
_PAYABLE: Final = LineType.PAYABLE
_UNREVIEWED: Final = LineStatus.UNREVIEWED
_FAILED: Final = LineResult.FAILED


# An order line with its order: scope, line id, order id, order status, whether the order is approved, line type,
# line status, result, whether it holds the bill's lock, the partner bill version it judged, why and when unqualified.
LineFacts = tuple[int, int, int, int, bool, int, int, int | None, bool, int | None, str | None, datetime | None]


class Conclusions(NamedTuple):
    # On both bills and the difference row.
    status: PaymentStatus
    rule: StatusRule
    paid: int
    locked_order_id: int | None
    locked_line_id: int | None
    # On the difference row alone.
    cumulative_paid: int
    to_pay: int | None
    check: RentCheck | None
    query_status: QueryStatus
    latest_order_id: int | None
    unqualified: Unqualified | None


def order_facts(lines: Iterable[LineFacts]) -> OrderFacts:
    """Sum up a scope's order lines, given oldest first."""
    locked_order = locked_line = latest_order = reviewed_version = unqualified = None
    in_review = for_payment = awaits_payment = failed = False
    for _, line, order, order_status, approved, line_type, line_status, result, holds_lock, version, why, at in lines:
        unsettled = line_type == _PAYABLE and result is None
        if holds_lock and order_status != _CANCELLED:
            locked_order, locked_line = order, line
            in_review = order_status in BEFORE_APPROVAL
            for_payment = unsettled and not in_review
        if approved and line_status != _UNREVIEWED:
            latest_order, reviewed_version = order, version
            awaits_payment = unsettled and order_status == _WAIT_PAY
            failed = result == _FAILED
            unqualified = None if line_type == _PAYABLE else Unqualified(why, order, at)
    return OrderFacts(
        locked_order,
        locked_line,
        in_review,
        for_payment,
        latest_order,
        awaits_payment,
        failed,
        reviewed_version,
        unqualified,
    )


def conclude(
    account: AccountFacts,
    month: int,
    *,
    has_platform_bill: bool,
    pre_rent: int | None,
    bill_version: int | None = None,
    history: bool = False,
    orders: OrderFacts = NO_ORDERS,
    bill_deductions: int | None = None,
) -> Conclusions:
    """`pre_rent` is None with no partner bill. `bill_deductions` stands in for the bills' sum in the rent check."""
    paid = account.payments.between(month, month)
    to_pay = None if pre_rent is None else pre_rent - paid
    paid_offline = account.offline_payments.between(month, month) if pre_rent is None else 0
    rule = decide_status(history=history, pre_rent=pre_rent, paid=paid, paid_offline=paid_offline, orders=orders)
    status = STATUS_BY_RULE[rule]

    available = None
    # History is marked without looking at money, so there is nothing to check it against.
    if account.cycle is not None and not history:
        end = period_end(account.cycle.pay_months, month)
        available = account.balance_through(end)
        if bill_deductions is not None:
            available += account.deductions.through(end) - bill_deductions
    check = check_rent(has_platform_bill=has_platform_bill, to_pay=to_pay, available=available)

    pushed_again = orders.reviewed_bill_version not in (None, bill_version)
    unqualified = None if pushed_again else orders.unqualified
    return Conclusions(
        status,
        rule,
        paid,
        orders.locked_order_id,
        orders.locked_line_id,
        account.opening_paid + account.payments.through(month),
        to_pay,
        check,
        decide_query_status(status=status, check=check, unqualified=bool(unqualified), pushed_again=pushed_again),
        orders.latest_order_id,
        unqualified,
    )
