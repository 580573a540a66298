"""What the Kafka consumer does when it hears that an order's batches are built."""

from typing import Annotated

import msgspec
from django.db import transaction

from core import clock
from core.errors import InvalidInput, NotFound
from payments.orders.models import Order
from treasury.models import Batch
from treasury.paying.tasks import wake_pushes

BATCHES_BUILT_TOPIC = "resident_income_payment_create_push_batch_notify"


class _Parameters(msgspec.Struct, rename="camel"):
    source_payment_order_id: Annotated[int, msgspec.Meta(ge=1, le=2**63 - 1)]


class _BatchesBuilt(msgspec.Struct):
    requestparams: _Parameters


def batches_built_message(order_id: int) -> dict[str, object]:
    return msgspec.to_builtins(_BatchesBuilt(_Parameters(order_id)))


@transaction.atomic
def receive_batches_built(value: bytes) -> None:
    """Wakes the order's pushes. A message cuts no backoff short, and repeating it does nothing."""
    try:
        order_id = msgspec.json.decode(value, type=_BatchesBuilt, strict=False).requestparams.source_payment_order_id
    except (msgspec.DecodeError, UnicodeError) as error:
        raise InvalidInput("The message cannot be read: {cause}", code="message_unreadable", cause=error) from None
    order = Order.objects.filter(id=order_id).first()
    if order is None:
        raise NotFound("There is no payment order {order}.", code="order_missing", order=order_id)
    due = Batch.objects.sendable().filter(order=order).exclude(next_handle_time__gt=clock.now())
    wake_pushes(list(due.values_list("batch_no", flat=True)), order.tenant_id)
