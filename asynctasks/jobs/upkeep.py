"""The task table's own duties, as job actions."""

from datetime import timedelta

from django.conf import settings

from asynctasks.draining import take_over_expired
from asynctasks.jobs.definition import JobCall
from asynctasks.models import OutboxRecord, TaskAttempt
from core import clock


def take_over_expired_leases(call: JobCall) -> dict[str, int]:
    return {"takenOver": take_over_expired(call.actor.tenant_id)}


def prune_history(call: JobCall) -> dict[str, int]:
    """Drop old attempts and outbox records. Task rows stay, because their codes stop repeats."""
    before = clock.now() - timedelta(days=settings.TASK_ATTEMPT_RETENTION_DAYS)
    OutboxRecord.objects.filter(created_at__lt=before).delete()
    return {"attemptsPruned": TaskAttempt.objects.prune(call.actor.tenant_id, before)}
