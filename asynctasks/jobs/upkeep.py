"""The task table's own duties, as job actions."""

from datetime import timedelta

import structlog
from django.conf import settings

from asynctasks.jobs.definition import JobCall
from asynctasks.models import OutboxRecord, Task, TaskAttempt
from core import clock

log = structlog.get_logger(__name__)


def take_over_expired_leases(call: JobCall) -> dict[str, int]:
    task_ids = Task.objects.take_over_expired(call.actor.tenant_id)
    if task_ids:
        log.warning("Took over tasks whose lease had expired.", tasks=task_ids)
    return {"takenOver": len(task_ids)}


def prune_history(call: JobCall) -> dict[str, int]:
    """Drop old attempts and outbox records. Task rows stay, because their codes stop repeats."""
    before = clock.now() - timedelta(days=settings.TASK_ATTEMPT_RETENTION_DAYS)
    OutboxRecord.objects.filter(created_at__lt=before).delete()
    return {"attemptsPruned": TaskAttempt.objects.prune(call.actor.tenant_id, before)}
