"""The `verify` rules of orders, and the orders that need a person."""

from collections.abc import Iterator
from datetime import timedelta

from django.db.models import Exists, OuterRef, QuerySet

from asynctasks.attention import MAX_ITEMS_PER_SOURCE, AttentionItem, Subject
from asynctasks.verify import Finding
from core.access import Actor
from core.clock import DbNow
from core.errors import Message
from payments.orders.models import Order, ReviewLog, ReviewProgress, discrepancies
from payments.orders.rebuild import missing_tasks
from payments.rules.order_states import OrderStatus, PaymentType, ReviewAction
from payments.rules.side_effects import WRITTEN_BY_FINALIZE

FAILURE_SHOWN_FOR = timedelta(days=3)


def nothing_is_paid_above_its_approval(tenant_id: int) -> Iterator[Finding]:
    for line_id, scope_id, paid, approved in discrepancies.paid_above_approval(tenant_id):
        message = Message("{paid} was paid where {approved} was approved.", paid=paid, approved=approved)
        yield Finding("paid_above_approval", message, {"lineId": line_id, "scopeId": scope_id})


def order_totals_agree(tenant_id: int) -> Iterator[Finding]:
    for order_id, company_id in discrepancies.companies_unlike_lines(tenant_id):
        message = Message("A company's totals in an order differ from its lines.")
        yield Finding("order_totals_differ", message, {"orderId": order_id, "companyId": company_id})
    for (order_id,) in discrepancies.orders_unlike_companies(tenant_id):
        message = Message("An order's totals differ from those of its companies.")
        yield Finding("order_totals_differ", message, {"orderId": order_id})


def locks_live_as_long_as_their_lines(tenant_id: int) -> Iterator[Finding]:
    for order_id, line_id, scope_id in discrepancies.outlived_bill_locks(tenant_id):
        message = Message("A bill is still locked by a line that is no longer open.")
        yield Finding("lock_outlives_line", message, {"orderId": order_id, "lineId": line_id, "scopeId": scope_id})
    for order_id, line_id in discrepancies.outlived_follow_up_locks(tenant_id):
        message = Message("A line is still held by a follow-up that is no longer open.")
        yield Finding("lock_outlives_line", message, {"orderId": order_id, "lineId": line_id})
    for order_id, line_id, scope_id in discrepancies.open_lines_without_lock(tenant_id):
        message = Message("An open line does not hold the lock on its bill.")
        yield Finding("line_without_lock", message, {"orderId": order_id, "lineId": line_id, "scopeId": scope_id})


def approvals_have_their_side_effects(tenant_id: int) -> Iterator[Finding]:
    approvals = ReviewProgress.objects.finalized_approvals().filter(tenant_id=tenant_id)
    for page in missing_tasks(tenant_id, approvals, WRITTEN_BY_FINALIZE):
        for task in page:
            message = Message("A finalized approval has no {effect} task.", effect=task.payload.side_effect_type)
            yield Finding("side_effect_missing", message, {"orderId": task.order_id, "taskCode": task.code})


def orders_awaiting_approval(actor: Actor) -> Iterator[AttentionItem]:
    for order in _oldest(actor, Order.objects.filter(status=OrderStatus.IN_REVIEW, approval_attempt=None)):
        message = Message("Order {order_no} awaits approval.", order_no=order.order_no)
        yield _item("order_awaits_approval", order, message, Message("Approve or reject it."), routine=True)


def rejected_orders(actor: Actor) -> Iterator[AttentionItem]:
    for order in _oldest(actor, Order.objects.filter(status=OrderStatus.REJECTED)):
        message = Message("Order {order_no} was rejected, and its payees are waiting.", order_no=order.order_no)
        yield _item("order_rejected", order, message, Message("Correct and resubmit it, or cancel it."))


def suspected_duplicates(actor: Actor) -> Iterator[AttentionItem]:
    held = Order.objects.filter(status=OrderStatus.ASSEMBLING, duplicate_of__isnull=False)
    for order in _oldest(actor, held.select_related("duplicate_of")):
        message = Message(
            "File {file_no} pays the same cards the same amounts as order {order_no} of the same period.",
            file_no=order.file_no,
            order_no=order.duplicate_of and order.duplicate_of.order_no,
        )
        yield _item("order_suspected_duplicate", order, message, Message("Confirm that it is meant, or cancel it."))


def offline_orders_to_pay(actor: Actor) -> Iterator[AttentionItem]:
    for order in _oldest(actor, Order.objects.filter(status=OrderStatus.WAIT_PAY, payment_type=PaymentType.OFFLINE)):
        message = Message("Offline order {order_no} is approved and not yet settled.", order_no=order.order_no)
        advice = Message("Import its payments, or mark the lines that failed.")
        yield _item("order_awaits_offline_payment", order, message, advice, routine=True)


def failed_assemblies(actor: Actor) -> Iterator[AttentionItem]:
    """A payout file drops off once it has been sent again; any other failure, after a few days."""
    sent_again = Order.objects.filter(
        **{name: OuterRef(name) for name in ("tenant_id", "file_no", "settlement_month")}, failure__isnull=True
    )
    lately = ReviewLog.objects.filter(
        order=OuterRef("pk"), action=ReviewAction.CANCELLED, created_at__gt=DbNow() - FAILURE_SHOWN_FOR
    )
    failed = Order.objects.filter(
        Exists(lately), ~Exists(sent_again), status=OrderStatus.CANCELLED, failure__isnull=False
    )
    for order in _oldest(actor, failed):
        cause = Message.from_stored(order.failure or {})
        message = Message("Order {order_no} was given up. {cause}", order_no=order.order_no, cause=cause)
        yield _item("order_assembly_failed", order, message, Message("Remove the cause, and make the order again."))


def _oldest(actor: Actor, orders: QuerySet[Order]) -> QuerySet[Order]:
    return actor.visible(orders).order_by("id")[:MAX_ITEMS_PER_SOURCE]


def _item(kind: str, order: Order, message: Message, next_action: Message, *, routine: bool = False) -> AttentionItem:
    return AttentionItem(
        kind=kind,
        key=f"{order.id}:{order.submit_round}",
        message=message,
        next_action=next_action,
        since=order.approved_at or order.submitted_at or order.created_at,
        subject=Subject.ORDER,
        subject_id=order.id,
        count=order.payable_count - order.settled_count,
        amount=order.payable_amount - order.paid_amount if order.payable_count else None,
        alert_after=None if routine else timedelta(),
    )
