"""Settles the lines of OFFLINE orders, which people pay outside the system."""

from collections.abc import Collection, Iterable

from django.db import transaction

from core import audit
from core.access import Actor, Permission
from core.errors import Conflict, InvalidInput
from core.masking import mask_cards_in
from core.money import to_fen
from payments.billing.models import AccountGuard
from payments.orders.access import lock_order
from payments.orders.models import BillLock, Order, OrderLine
from payments.orders.settlement import LineOutcome, roll_up, settle_lines
from payments.refresh.accounts import refresh_accounts
from payments.rules.order_states import LineResult, PaymentType
from payments.rules.scopes import account_of

MAX_LINES_PER_REQUEST = 2000


def settle_offline_lines(scope_ids: Iterable[int]) -> None:
    """Settles the approved offline lines of these scopes with what has been paid since each line was made.

    The caller holds the accounts' guards, has recorded the payments, and refreshes the scopes afterwards.
    """
    outcomes: dict[int, list[LineOutcome]] = {}
    for order_id, line_id, paid_fen in BillLock.objects.paid_offline(list(scope_ids)):
        outcomes.setdefault(order_id, []).append(LineOutcome(line_id, paid_fen))
    for order in Order.objects.filter(id__in=outcomes):
        settle_lines(order, outcomes[order.id])


@transaction.atomic
def mark_failed(order_id: int, line_nos: Collection[int], *, reason: str, actor: Actor) -> Order:
    """Gives up lines that could not be paid, which frees their bills. Locks the order, then the accounts' guards."""
    order = lock_order(order_id, actor=actor, permission=Permission.PAY)
    if order.payment_type != PaymentType.OFFLINE:
        raise Conflict("Only the bank can fail a line of a treasury order.", code="order_not_offline")
    if not 0 < len(line_nos) <= MAX_LINES_PER_REQUEST:
        raise InvalidInput("Name between 1 and {limit} lines.", code="invalid_lines", limit=MAX_LINES_PER_REQUEST)
    lines = OrderLine.objects.current(order).approved_for_payment().filter(line_no__in=line_nos)
    AccountGuard.objects.lock(account_of(scope) for scope in lines.values_list("scope_id", flat=True) if scope)
    open_lines = [line for line in lines if line.result in (None, LineResult.FAILED)]
    if refused := set(line_nos) - {line.line_no for line in open_lines}:
        raise Conflict("Line {line} is not awaiting payment.", code="line_not_awaiting_payment", line=min(refused))
    reason = mask_cards_in(reason)
    outcomes = [LineOutcome(line.id, 0, failed_fen=to_fen(line.amount), reason=reason) for line in open_lines]
    if touched := settle_lines(order, outcomes):
        refresh_accounts(touched)
        audit.record("order.fail_lines", actor=actor, target=order, after={"lines": sorted(line_nos)}, reason=reason)
    return roll_up(order.id)
