"""What business code may do to other tasks, last in its own transaction. Operators use `controls`."""

from collections.abc import Collection
from typing import Any

from django.db.models import Case, F, QuerySet, When

from asynctasks import registry
from asynctasks.kicks import kick_after_commit
from asynctasks.models import Task
from asynctasks.states import TaskStatus
from core.clock import DbNow
from core.errors import Message


def cancel_tasks(task_ids: Collection[int], reason: Message) -> int:
    """Cancel idle tasks at once, and running ones at their next safe point. A finished task stays as it is."""
    running = {"task_status": TaskStatus.RUNNING.value}
    return (
        Task.objects.unfinished()
        .filter(id__in=task_ids)
        .update(
            cancel_reason=reason.stored(),
            task_status=Case(When(**running, then=TaskStatus.RUNNING.value), default=TaskStatus.CANCELLED.value),
            finished_at=Case(When(**running, then=F("finished_at")), default=DbNow()),
        )
    )


def activate_tasks(task_ids: Collection[int]) -> int:
    """Let PREPARED tasks run."""
    return release(Task.objects.unfinished().filter(id__in=task_ids, prepared=True), prepared=False)


def wake_tasks(tasks: QuerySet[Task]) -> int:
    """Make the waiting ones among these tasks due now. Never blocks: a locked task is busy anyway."""
    waiting = tasks.filter(task_status=TaskStatus.PENDING.value).select_for_update(skip_locked=True, no_key=True)
    return release(Task.objects.filter(id__in=list(waiting.values_list("id", flat=True))))


def release(tasks: QuerySet[Task], **changes: Any) -> int:
    """Apply the changes, make the tasks due now, and kick after the commit."""
    codes_by_type: dict[str, list[str]] = {}
    for type_name, code in tasks.values_list("task_type", "task_code"):
        codes_by_type.setdefault(type_name, []).append(code)
    changed = tasks.update(next_execute_time=DbNow(), **changes)
    for type_name, task_codes in codes_by_type.items():
        if task_type := registry.task_types().get(type_name):
            kick_after_commit(task_type, task_codes)
    return changed
