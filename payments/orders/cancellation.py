"""Cancels an order of which nothing has been sent or paid, and frees what its lines hold."""

from django.db import transaction

from asynctasks.enqueue import enqueue
from asynctasks.run import Run
from core import audit
from core.access import Actor, Permission
from core.errors import Conflict, code_word
from core.installation import require_no_restore_hold
from payments.billing.models import AccountGuard
from payments.orders.access import lock_order
from payments.orders.models import Assembly, Order, OrderLine, ReviewLog
from payments.orders.settlement import LineOutcome, release_holds, roll_up, settle_lines
from payments.orders.superseding import supersede_idle_work
from payments.orders.tasks import RELEASE_CANCELLED, ReleasePayload
from payments.refresh.accounts import refresh_accounts
from payments.rules.order_states import BEFORE_APPROVAL, LineStatus, OrderStatus, PushStatus, ReviewAction
from payments.rules.scopes import earliest_months

LINES_PER_STEP = 1000


@transaction.atomic
def cancel_order(order_id: int, *, reason: str, actor: Actor) -> Order:
    """Locks the order, as batch building does, then the guards of its first lines. A task frees the rest."""
    order = lock_order(order_id, actor=actor, permission=Permission.ORDER)
    if order.status == OrderStatus.CANCELLED:
        return order
    require_no_restore_hold()
    order = roll_up(order.id)
    _require_nothing_sent(order)
    close(order, reason=reason, actor=actor)
    return roll_up(order.id)


def close(order: Order, *, reason: str, actor: Actor) -> None:
    """The caller holds the order's lock, and knows that nothing was sent."""
    before = {"status": OrderStatus(order.status).name}
    order.status = OrderStatus.CANCELLED
    order.save()
    Assembly.objects.filter(order=order).delete()
    supersede_idle_work(order)
    ReviewLog.objects.note(order, ReviewAction.CANCELLED, person=actor.name, comment=reason)
    audit.record("order.cancel", actor=actor, target=order, before=before, after={"status": "CANCELLED"}, reason=reason)
    # A resubmission that was cut short still holds bills through the version before.
    if position := _release_page(order, (order.data_version - 1, 0)):
        enqueue(
            RELEASE_CANCELLED,
            ReleasePayload(order.id, *position),
            code=f"ORDER_CANCEL:{order.order_no}",
            business_key=order.order_no,
            actor=Actor.system(order.tenant_id),
            order_id=order.id,
            partner_id=order.partner_id,
        )


def release_cancelled(run: Run[ReleasePayload]) -> None:
    """Each step locks the guards of a page of lines."""
    order = Order.objects.get(pk=run.payload.order_id)
    while not run.ending:
        with run.step() as step:
            version, line_no = run.cursor or (run.payload.after_version, run.payload.after_line_no)
            if position := _release_page(order, (version, line_no)):
                step.save(cursor=position, counters={"total": order.line_count, "done": position[1]})
            else:
                step.save(counters={"total": order.line_count, "done": order.line_count})
                step.finish()


def _require_nothing_sent(order: Order) -> None:
    if order.status not in {*BEFORE_APPROVAL, OrderStatus.WAIT_PAY}:
        raise Conflict(
            "Order {order_no} is {status}, so there is nothing left to cancel.",
            code="order_finished",
            order_no=order.order_no,
            status=code_word(OrderStatus(order.status)),
        )
    if order.push_status != PushStatus.NOT_PUSHED:
        raise Conflict(
            "Part of order {order_no} may have reached the bank. A treasurer can cancel its unsent payments.",
            code="order_released",
            order_no=order.order_no,
        )
    if order.paid_amount > 0:
        raise Conflict(
            "Part of order {order_no} has been paid. Mark its other lines as failed instead.",
            code="order_partly_paid",
            order_no=order.order_no,
        )


def _release_page(order: Order, after: tuple[int, int]) -> tuple[int, int] | None:
    """Frees the lines that follow (version, line number), and returns where to go on, if anywhere."""
    lines = OrderLine.objects.page_of_all_versions(order, after, LINES_PER_STEP)
    scope_ids = [line.scope_id for line in lines if line.scope_id]
    accounts = earliest_months(scope_ids)
    AccountGuard.objects.lock(accounts)
    approved_ids = [line.id for line in lines if line.line_status == LineStatus.REVIEW_APPROVED]
    if order.approved_at and approved_ids:
        # Read again under the guards: an offline payment may just have settled one.
        unsettled = OrderLine.objects.filter(id__in=approved_ids, result=None).values_list("id", flat=True)
        settle_lines(order, [LineOutcome(line_id, 0, reason="ORDER_CANCELLED") for line_id in unsettled])
    release_holds(order.id, scope_ids, [line.root_line_id for line in lines if line.root_line_id])
    refresh_accounts(accounts)
    return (lines[-1].data_version, lines[-1].line_no) if len(lines) == LINES_PER_STEP else None
