"""Tasks that need a person: for `verify`, and for the attention list."""

from collections.abc import Iterator
from datetime import timedelta

from django.conf import settings
from django.db.models import F, Q, QuerySet

from asynctasks.attention import MAX_ITEMS_PER_SOURCE, AttentionItem, Subject
from asynctasks.listing import find_tasks
from asynctasks.models import StoredFinding, Task
from asynctasks.states import TaskStatus
from asynctasks.verify import MAX_FINDINGS_PER_RULE, Finding
from core import clock
from core.access import Actor
from core.errors import Message


def _alert_age() -> timedelta:
    return timedelta(seconds=settings.TASK_WAIT_ALERT_SECONDS)


def _overdue(actor: Actor) -> QuerySet[Task]:
    """Tasks that a worker should long since have claimed or taken over."""
    long_ago = clock.now() - _alert_age()
    unclaimed = ~Q(task_status=TaskStatus.RUNNING.value) & Q(
        stop_requested=False, prepared=False, retry_count__lt=F("max_retry_count"), next_execute_time__lt=long_ago
    )
    return find_tasks(actor, unfinished=True).filter(unclaimed | Q(lease_expires_at__lt=long_ago))


def _last_message(task: Task) -> Message:
    return Message.from_stored(task.message) if task.message else Message("No reason was recorded.")


def no_task_is_exhausted(tenant_id: int) -> Iterator[Finding]:
    for task in find_tasks(Actor.system(tenant_id), exhausted=True)[:MAX_FINDINGS_PER_RULE]:
        yield Finding("task_exhausted", _exhausted(task), {"taskId": task.id, "taskCode": task.task_code})


def no_task_is_overdue(tenant_id: int) -> Iterator[Finding]:
    for task in _overdue(Actor.system(tenant_id))[:MAX_FINDINGS_PER_RULE]:
        message = Message("Task {task} is overdue: no worker has taken it.", task=task.id)
        yield Finding("task_overdue", message, {"taskId": task.id, "taskCode": task.task_code})


def _exhausted(task: Task) -> Message:
    return Message("Task {task} has failed for the last time: {cause}", task=task.id, cause=_last_message(task))


def exhausted_tasks(actor: Actor) -> Iterator[AttentionItem]:
    for task in find_tasks(actor, exhausted=True).filter(rerun_requested=False)[:MAX_ITEMS_PER_SOURCE]:
        yield AttentionItem(
            kind="exhausted_task",
            key=f"{task.id}:{task.running_attempt}",
            message=_exhausted(task),
            next_action=Message("Mend the cause, then retry the task."),
            since=task.claimed_at or task.created_at,
            subject=Subject.TASK,
            subject_id=task.id,
        )


def waiting_tasks(actor: Actor) -> Iterator[AttentionItem]:
    long_ago = clock.now() - _alert_age()
    waiting = Q(waiting_since__lt=long_ago) | Q(prepared=True, created_at__lt=long_ago)
    for task in find_tasks(actor, unfinished=True).filter(waiting, stop_requested=False)[:MAX_ITEMS_PER_SOURCE]:
        cause = Message("Its announced change has not been committed.") if task.prepared else _last_message(task)
        yield AttentionItem(
            kind="waiting_task",
            key=str(task.id),
            message=Message("Task {task} has been waiting for a long time: {cause}", task=task.id, cause=cause),
            next_action=Message("Remove what it waits for; it then goes on by itself."),
            since=task.waiting_since or task.created_at,
            subject=Subject.TASK,
            subject_id=task.id,
        )


def stopped_tasks(actor: Actor) -> Iterator[AttentionItem]:
    for task in find_tasks(actor, unfinished=True).filter(stop_requested=True)[:MAX_ITEMS_PER_SOURCE]:
        yield AttentionItem(
            kind="stopped_task",
            key=str(task.id),
            message=Message("Task {task} is stopped.", task=task.id),
            next_action=Message("Trigger the task when it may go on."),
            since=task.claimed_at or task.created_at,
            subject=Subject.TASK,
            subject_id=task.id,
            alert_after=None,
        )


def overdue_tasks(actor: Actor) -> Iterator[AttentionItem]:
    overdue = _overdue(actor)
    if oldest := overdue.order_by("next_execute_time").first():
        count = overdue.count()
        yield AttentionItem(
            kind="overdue_tasks",
            key="all",
            message=Message("Tasks that no worker has taken for a long time: {count}.", count=count),
            next_action=Message("Check that the workers of both queues and the scheduler are running."),
            since=oldest.next_execute_time,
            subject=Subject.TASK,
            subject_id=oldest.id,
            count=count,
        )


def verify_findings(actor: Actor) -> Iterator[AttentionItem]:
    if actor.partner_ids is not None:
        return
    # Exhausted and overdue tasks are on the list already, and leave it as soon as they are mended.
    for finding in StoredFinding.objects.filter(tenant_id=actor.tenant_id).exclude(rule__startswith="task_"):
        yield AttentionItem(
            kind="verify_finding",
            key=finding.rule,
            message=Message(
                "The daily check found a disagreement: {cause}", cause=Message.from_stored(finding.message)
            ),
            next_action=Message("Run verify for the rows involved. Once they are mended, run the verify job again."),
            since=finding.created_at,
            subject=Subject.INSTALLATION,
            count=finding.count,
        )
