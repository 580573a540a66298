"""Says in words why a scope has its status."""

from typing import Final

from core.errors import Message
from payments.rules.order_states import OrderStatus
from payments.rules.status import StatusRule

_BY_RULE: Final = {
    None: Message("The bill has just arrived, and its status is still being worked out."),
    StatusRule.HISTORY: Message("Marked as paid before go-live."),
    StatusRule.LOCKED_IN_REVIEW: Message("Its order is in review."),
    StatusRule.LOCKED_FOR_PAYMENT: Message("Its order is approved, and the payment is not settled yet."),
    StatusRule.PAID_OFFLINE_WITHOUT_PARTNER_BILL: Message("Paid offline; the partner has not pushed a bill."),
    StatusRule.NO_PARTNER_BILL: Message("The partner has not pushed a bill for this month."),
    StatusRule.ZERO_RENT: Message("The partner's bill is for nothing."),
    StatusRule.ORDER_AWAITS_PAYMENT: Message("Its latest order is waiting to be paid."),
    StatusRule.PAID_IN_FULL: Message("The payments cover the partner's bill."),
    StatusRule.PAID_IN_PART: Message("The payments cover part of the partner's bill."),
    StatusRule.LAST_PAYMENT_FAILED: Message("The latest payment failed or came back."),
    StatusRule.NOT_PAID: Message("Nothing is paid, and no order is paying it."),
}
_BY_LOCKING_ORDER: Final[dict[int | None, Message]] = {
    OrderStatus.ASSEMBLING: Message("Its order is still being assembled."),
    OrderStatus.REJECTED: Message("Its order was rejected, and keeps the bill until it is resubmitted or cancelled."),
}
_OUTCOME_UNKNOWN: Final = Message("The payment's outcome is unknown. The bill stays locked until the bank answers.")
_UNQUALIFIED: Final = Message("Its latest review found it unqualified, so it was not paid.")


def explain_status(
    rule: int | None, *, locking_order_status: int | None, outcome_unknown: bool, unqualified: bool
) -> Message:
    if outcome_unknown:
        return _OUTCOME_UNKNOWN
    if rule == StatusRule.LOCKED_IN_REVIEW and locking_order_status in _BY_LOCKING_ORDER:
        return _BY_LOCKING_ORDER[locking_order_status]
    if rule == StatusRule.NOT_PAID and unqualified:
        return _UNQUALIFIED
    return _BY_RULE[None if rule is None else StatusRule(rule)]
