"""Keeps an order's push status and pushed amount in step with its batches."""

from asynctasks.run import Run
from core import records
from payments.orders.models import Order
from payments.orders.tasks import OrderPayload
from payments.rules.order_states import PushStatus
from treasury.models import Batch
from treasury.rules.states import order_push_status


def roll_up_pushes(run: Run[OrderPayload]) -> None:
    """Locks the order, or comes back later.

    Whoever moves details asks for this task while holding a batch, and a pause holds the order while it waits for
    that batch. Waiting here would close the circle.
    """
    with run.step() as step:
        order = Order.objects.lock(run.payload.order_id, wait=False)
        if order.push_status != PushStatus.NOT_PUSHED:
            order.pushed_amount, taken, total, unsent, unknown = Batch.objects.push_totals(order.id)
            order.push_status = order_push_status(total=total, taken=taken, unsent=unsent, unknown=unknown)
            records.update(order, ["push_status", "pushed_amount"])
        step.finish({"pushStatus": PushStatus(order.push_status).name})
