"""Finding tasks, for the command and the API alike."""

from django.db.models import F, Q, QuerySet

from asynctasks.models import Task
from asynctasks.states import TaskStatus
from core.access import Actor


def find_tasks(
    actor: Actor,
    *,
    status: TaskStatus | None = None,
    task_type: str | None = None,
    search: str | None = None,
    order_id: int | None = None,
    exhausted: bool | None = None,
    unfinished: bool | None = None,
) -> QuerySet[Task]:
    """Newest first. `search` is the start of a task code or a business key."""
    tasks = actor.visible(Task.objects.unfinished() if unfinished else Task.objects.all())
    if status is not None:
        tasks = tasks.filter(task_status=status.value)
    if task_type:
        tasks = tasks.filter(task_type=task_type)
    if search:
        tasks = tasks.filter(Q(task_code__startswith=search) | Q(business_key__startswith=search))
    if order_id is not None:
        tasks = tasks.filter(order_id=order_id)
    if exhausted:
        tasks = tasks.filter(task_status=TaskStatus.FAILED.value, retry_count__gte=F("max_retry_count"))
    return tasks.order_by("-id")
