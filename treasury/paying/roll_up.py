"""Keeps an order's push status and pushed amount in step with its batches."""

from django.db.models import Sum

from asynctasks.run import Run
from payments.orders.models import Order
from payments.orders.tasks import OrderPayload
from payments.rules.order_states import PushStatus
from treasury.models import Batch
from treasury.models.batches import count_of
from treasury.rules.states import DetailStatus, order_push_status


def roll_up_pushes(run: Run[OrderPayload]) -> None:
    """Locks the order, or comes back later.

    Whoever moves details asks for this task while holding a batch, and a pause holds the order while it waits for
    that batch. Waiting here would close the circle.
    """
    with run.step() as step:
        order = Order.objects.lock(run.payload.order_id, wait=False)
        if order.push_status != PushStatus.NOT_PUSHED:
            sums = Batch.objects.filter(order=order).aggregate(
                amount=Sum("push_success_amount", default=0),
                taken=Sum("push_success_count", default=0),
                total=Sum("total_count", default=0),
                unsent=Sum(count_of([DetailStatus.WAIT_PUSH, DetailStatus.SENDING]), default=0),
                unknown=Sum("suspended_count", default=0),
            )
            order.pushed_amount = sums.pop("amount")
            order.push_status = order_push_status(**sums)
            order.save(update_fields=["push_status", "pushed_amount"])
        step.finish({"pushStatus": PushStatus(order.push_status).name})
