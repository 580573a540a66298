"""What an operator can do to one task. Each locks the task's row, so it never overwrites a result."""

from collections.abc import Callable
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from asynctasks import registry
from asynctasks.models import Task
from asynctasks.signalling import cancel_tasks, release
from asynctasks.states import TaskStatus
from core import audit
from core.access import Actor, Permission
from core.errors import Conflict, Message, NotFound


def why_not_rerun(task: Task) -> Message | None:
    if task.task_status == TaskStatus.SUCCESS:
        return Message("The task has succeeded, and is never run again.")
    if task.task_status == TaskStatus.CANCELLED:
        return Message("The task was cancelled.")
    if task.task_status == TaskStatus.RUNNING:
        return Message("The task is running on {worker}.", worker=task.worker)
    if task.prepared:
        return Message("The task is PREPARED, and waits for its change to be committed.")
    if task.stop_requested:
        return Message("The task is stopped; trigger or retry clears the stop.")
    return None


def _rerun(task: Task, row: QuerySet[Task], actor: Actor) -> None:
    """One more run, whatever the due time and the limit. No counter or cursor is reset."""
    if refusal := why_not_rerun(task):
        raise Conflict(refusal, code="task_not_rerun")
    release(row, rerun_requested=True)


def _stop(task: Task, row: QuerySet[Task], actor: Actor) -> None:
    """Pause at the next safe point, until a trigger or retry."""
    row.update(stop_requested=True)


def _trigger(task: Task, row: QuerySet[Task], actor: Actor) -> None:
    """Clear a stop and run now."""
    release(row, stop_requested=False, rerun_requested=task.is_exhausted)


def _retry(task: Task, row: QuerySet[Task], actor: Actor) -> None:
    """Clear the failures and a stop, and go on from the cursor."""
    row.filter(task_status=TaskStatus.FAILED.value).update(task_status=TaskStatus.PENDING.value)
    release(row, stop_requested=False, retry_count=0, **_adoption(task, actor))


def _cancel(task: Task, row: QuerySet[Task], actor: Actor) -> None:
    """Cancel at once, or at the next safe point if it is running."""
    task_type = registry.task_types().get(task.task_type)
    if task_type and task_type.cancel_instead:
        raise Conflict(
            "This task cannot be cancelled. {instead}", code="cancel_refused", instead=task_type.cancel_instead
        )
    cancel_tasks([task.id], Message("Cancelled by {name}.", name=actor.name))


def _adoption(task: Task, actor: Actor) -> dict[str, Any]:
    """A task that runs on its asker's rights goes on with those of whoever retries it, if they have them."""
    task_type = registry.task_types().get(task.task_type)
    if task_type and task_type.permission and actor.can(task_type.permission):
        return {"actor_user_id": actor.user_id, "actor_token_id": actor.token_id}
    return {}


CONTROLS: dict[str, Callable[[Task, QuerySet[Task], Actor], None]] = {
    "rerun": _rerun,
    "stop": _stop,
    "trigger": _trigger,
    "retry": _retry,
    "cancel": _cancel,
}


def control_task(control: str, task_id: int, *, actor: Actor, reason: str = "") -> Task:
    actor.require(Permission.CONTROL_TASKS)
    row = actor.visible(Task.objects.filter(id=task_id))
    Task.objects.take_over_expired(actor.tenant_id)
    with transaction.atomic():
        if (task := row.select_for_update(no_key=True).first()) is None:
            raise NotFound("There is no task {task}.", code="task_missing", task=task_id)
        if control == "cancel" and task.task_status == TaskStatus.CANCELLED:
            return task
        if task.is_finished:
            raise Conflict(why_not_rerun(task) or "", code="task_finished")
        CONTROLS[control](task, row, actor)
        changed = row.get()
        audit.record(
            f"task.{control}", actor=actor, target=task, before=_state(task), after=_state(changed), reason=reason
        )
        return changed


def _state(task: Task) -> dict[str, Any]:
    status = TaskStatus(task.task_status).name
    return {"status": status, "retryCount": task.retry_count, "stopRequested": task.stop_requested}
