"""What the Kafka consumer does when it hears that an order's batches are built."""

from django.db import transaction

from core import clock
from treasury.models import Batch
from treasury.paying.tasks import wake_pushes


@transaction.atomic
def wake_order_pushes(order_id: int) -> int:
    """Returns how many pushes were woken. A message cuts no backoff short, and repeating it does nothing."""
    due = Batch.objects.sendable().filter(order_id=order_id).exclude(next_handle_time__gt=clock.now())
    batches = list(due.values_list("batch_no", "tenant_id"))
    return wake_pushes([batch_no for batch_no, _ in batches], batches[0][1]) if batches else 0
