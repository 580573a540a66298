"""When an order may be sent."""

from datetime import datetime

from django.db import transaction

from asynctasks.models import Task
from asynctasks.signalling import wake_tasks
from core import audit
from core.access import Actor, Permission
from core.errors import Conflict
from payments.orders.access import lock_order
from payments.orders.models import Order
from payments.rules.order_states import BEFORE_APPROVAL, OrderStatus


@transaction.atomic
def set_pay_not_before(order_id: int, moment: datetime | None, *, reason: str, actor: Actor) -> Order:
    """Holds back whatever is still unsent until then; None lets it go now. Locks the order."""
    order = lock_order(order_id, actor=actor, permission=Permission.ORDER)
    if order.status not in {*BEFORE_APPROVAL, OrderStatus.WAIT_PAY}:
        raise Conflict("Order {order_no} has nothing left to send.", code="order_finished", order_no=order.order_no)
    before, after = ({"payNotBefore": each and each.isoformat()} for each in (order.pay_not_before, moment))
    order.pay_not_before = moment
    order.save(update_fields=["pay_not_before"])
    audit.record("order.schedule", actor=actor, target=order, before=before, after=after, reason=reason)
    # Pushes that are waiting for the old time look again.
    wake_tasks(Task.objects.filter(order_id=order.id))
    return order
