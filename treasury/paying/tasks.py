"""The durable tasks of paying. Their handlers are joined to them in config/handlers.py."""

from collections.abc import Sequence
from datetime import datetime

from asynctasks.enqueue import TaskRequest, enqueue, enqueue_many
from asynctasks.models import Task
from asynctasks.signalling import wake_tasks
from asynctasks.types import Payload, TaskType
from core.access import Actor
from core.errors import Message
from payments.orders.models import Order
from payments.orders.tasks import OrderPayload
from treasury.models import Batch


class BatchPayload(Payload, frozen=True):
    batch_id: int


class SelectionPayload(Payload, frozen=True):
    selection_id: int


# A batch counts its own pushes and queries; the task's failures are only those of our own side.
PUSH = TaskType(
    "RESIDENT_INCOME_PAYMENT_BATCH_PUSH",
    BatchPayload,
    cancel_instead=Message("Pause or cancel the unsent payments on the order instead."),
    max_failures=10,
)
QUERY = TaskType(
    "RESIDENT_INCOME_PAYMENT_BATCH_QUERY",
    BatchPayload,
    cancel_instead=Message("The bank may have paid these. Import its statement, or settle them by hand."),
    max_failures=10,
)
# It only lends the build another worker: the build fills whatever such tasks have not.
FILL_BATCHES = TaskType("RESIDENT_INCOME_PAYMENT_ORDER_BATCH_FILL", OrderPayload, budget_seconds=1)
ROLL_UP_PUSHES = TaskType(
    "RESIDENT_INCOME_PAYMENT_ORDER_PUSH_ROLL_UP",
    OrderPayload,
    cancel_instead=Message("It only brings an order's totals up to date. Stop it if it has to wait."),
    gives_way_seconds=1,
)
APPLY_SELECTION = TaskType(
    "RESIDENT_INCOME_PAYMENT_SELECTION_APPLY",
    SelectionPayload,
    cancel_instead=Message("The action was confirmed and is partly done. Stop it if it has to wait."),
)
DISCARD_BATCHES = TaskType(
    "RESIDENT_INCOME_PAYMENT_ORDER_BATCH_DISCARD",
    OrderPayload,
    cancel_instead=Message("The action was confirmed and is partly done. Stop it if it has to wait."),
)


def request_fillers(order: Order, count: int) -> None:
    codes = [f"ORDER_BATCH_FILL:{order.order_no}:{number}" for number in range(1, count + 1)]
    requests = [TaskRequest(OrderPayload(order.id), code, order.order_no, order.id, order.partner_id) for code in codes]
    enqueue_many(FILL_BATCHES, requests, actor=Actor.system(order.tenant_id))


def request_pushes(batches: Sequence[Batch], *, due_at: datetime | None = None) -> None:
    _request(PUSH, batches, due_at)


def request_queries(batches: Sequence[Batch]) -> None:
    _request(QUERY, batches, None)


def wake_pushes(batch_nos: Sequence[str], tenant_id: int) -> int:
    if not batch_nos:
        return 0
    codes = [_code(PUSH, batch_no) for batch_no in batch_nos]
    return wake_tasks(Task.objects.filter(tenant_id=tenant_id, task_code__in=codes))


def request_push_roll_up(batch: Batch) -> None:
    enqueue(
        ROLL_UP_PUSHES,
        OrderPayload(batch.order_id),
        code=f"ORDER_PUSH_ROLL_UP:{batch.order_id}",
        business_key=f"ORDER_PUSH_ROLL_UP:{batch.order_id}",
        actor=Actor.system(batch.tenant_id),
        order_id=batch.order_id,
        partner_id=batch.partner_id,
        rearm=True,
    )


def request_discard(order: Order) -> None:
    enqueue(
        DISCARD_BATCHES,
        OrderPayload(order.id),
        code=f"ORDER_BATCH_DISCARD:{order.order_no}",
        business_key=order.order_no,
        actor=Actor.system(order.tenant_id),
        order_id=order.id,
        partner_id=order.partner_id,
    )


def _code(task_type: TaskType[BatchPayload], batch_no: str) -> str:
    return f"{task_type.name.removeprefix('RESIDENT_INCOME_PAYMENT_')}:{batch_no}"


def _request(task_type: TaskType[BatchPayload], batches: Sequence[Batch], due_at: datetime | None) -> None:
    """A batch has one task of each type for good, so that two workers never push it, or query it, at once."""
    requests = [
        TaskRequest(
            BatchPayload(each.id),
            _code(task_type, each.batch_no),
            each.batch_no,
            each.order_id,
            each.partner_id,
            due_at,
        )
        for each in batches
    ]
    if requests:
        enqueue_many(task_type, requests, actor=Actor.system(batches[0].tenant_id), rearm=True)
