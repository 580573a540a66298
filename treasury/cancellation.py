"""Cancelling belongs to orders, which cannot see the bank. The treasury first takes back batches that have not left."""

from collections.abc import Sequence

from django.db import transaction

from asynctasks.run import Run
from core.access import Actor, Permission
from payments.orders import cancellation
from payments.orders.access import lock_order
from payments.orders.models import Order
from payments.orders.tasks import OrderPayload
from payments.rules.order_states import OrderStatus, PushStatus
from treasury.models import Batch, Break
from treasury.paying.building import discard_unreleased
from treasury.paying.tasks import request_discard
from treasury.restore.suspects import hold_over
from treasury.rules.states import DetailStatus, HandleStatus


@transaction.atomic
def cancel_order(order_id: int, *, reason: str, actor: Actor) -> Order:
    """Locks the order, its batches, then the guards of its first lines. Against a racing push, one side wins."""
    order = lock_order(order_id, actor=actor, permission=Permission.ORDER)
    if order.status == OrderStatus.WAIT_PAY:
        batches = Batch.objects.filter(order=order).locked()  # also waits for those that are being filled
        if order.push_status != PushStatus.NOT_PUSHED and not _may_be_at_bank(batches):
            _take_back_release(order)
    order = cancellation.cancel_order(order_id, reason=reason, actor=actor)
    if Batch.objects.filter(order=order, handle_status=HandleStatus.BUILDING).exists():
        request_discard(order)
    return order


def discard_batches(run: Run[OrderPayload]) -> None:
    discard_unreleased(run, Batch.objects.filter(order_id=run.payload.order_id))


def _take_back_release(order: Order) -> None:
    """Puts the order back to before the end of its build, when nothing can be sent."""
    Batch.objects.filter(order=order).unfinished().update(handle_status=HandleStatus.BUILDING)
    order.push_status = PushStatus.NOT_PUSHED
    order.save(update_fields=["push_status"])


def _may_be_at_bank(batches: Sequence[Batch]) -> bool:
    if any(batch.count_in(DetailStatus.WAIT_PUSH, DetailStatus.CANCELLED) < batch.total_count for batch in batches):
        return True
    unsent = [batch for batch in batches if batch.count_in(DetailStatus.WAIT_PUSH)]
    return bool(unsent and hold_over(*unsent)) or Break.objects.unresolved().filter(batch__in=batches).exists()
