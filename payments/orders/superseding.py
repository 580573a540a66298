"""Clears away work that a later attempt or a cancellation has made pointless."""

from asynctasks.models import Task
from asynctasks.signalling import cancel_tasks
from asynctasks.states import TaskStatus
from core.errors import Message
from payments.orders.models import Order, ReviewProgress
from payments.orders.tasks import APPLY_VERDICT, ASSEMBLE
from payments.rules.order_states import MainTaskStatus

SUPERSEDED = Message("A later attempt replaced this work, or the order was cancelled.")


def supersede_idle_work(order: Order) -> None:
    """The caller holds the order's lock, so nothing here may wait. Work in progress notices at its next step."""
    verdicts = ReviewProgress.objects.filter(order=order, main_task_status=MainTaskStatus.PROCESSING)
    idle = Task.objects.filter(
        order_id=order.id,
        task_type__in=[ASSEMBLE.name, APPLY_VERDICT.name],
        task_status__in=[TaskStatus.PENDING, TaskStatus.FAILED],
    )
    verdict_ids, task_ids = (
        list(rows.select_for_update(skip_locked=True, no_key=True).values_list("id", flat=True))
        for rows in (verdicts, idle)
    )
    verdicts.filter(id__in=verdict_ids).update(main_task_status=MainTaskStatus.SUPERSEDED)
    cancel_tasks(task_ids, SUPERSEDED)
